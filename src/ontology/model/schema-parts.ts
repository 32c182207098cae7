import { isObject } from "../documents/parse.js";
import type { Schema } from "../documents/schemas.js";
import { quote } from "../../escape.js";

/** A fault in an ontology. Whoever knows the file's name turns it into an error for the user. */
export class OntologyFault extends Error {}

/** A part of a schema, with the JSON pointer that leads to it. */
export class Part {
  readonly schema: Schema;
  readonly pointer: string;
  readonly #document: Schema;

  constructor(document: Schema, schema: unknown = document, pointer = "#") {
    this.#document = document;
    this.schema = isObject(schema) ? schema : {};
    this.pointer = pointer;
  }

  child(name: string): Part {
    const step = encodeURIComponent(name.replaceAll("~", "~0").replaceAll("/", "~1"));
    return new Part(this.#document, this.schema[name] ?? {}, `${this.pointer}/${step}`);
  }

  /** The schemas in a keyword that holds several, by name or by number. */
  children(keyword: string): [name: string, part: Part][] {
    const holder = new Part(this.#document, { ...this.schema[keyword] }, this.child(keyword).pointer);
    const names = Object.keys(holder.schema).filter((name) => holder.schema[name] !== false);
    return names.map((name) => [name, holder.child(name)]);
  }

  /** The parts whose rules hold here too, by `$ref` or `allOf`. */
  bases(): Part[] {
    const listed = this.children("allOf").map(([, part]) => part);
    return this.schema.$ref === undefined ? listed : [this.#target(this.schema.$ref), ...listed];
  }

  /** This part and all its bases, the most basic first. */
  withBases(seen = new Set<string>(), path: readonly string[] = []): Part[] {
    if (path.includes(this.pointer)) throw new OntologyFault(`${this.pointer} extends itself. Break the circle.`);
    if (seen.has(this.pointer)) return [];
    seen.add(this.pointer);
    return [...this.bases().flatMap((base) => base.withBases(seen, [...path, this.pointer])), this];
  }

  #target(reference: string): Part {
    if (!/^#(?:\/|$)/.test(reference)) {
      throw new OntologyFault(`$ref ${quote(reference)} is not followed. Write it as "#/$defs/NAME", in this file.`);
    }
    const steps = decodeURIComponent(reference).split("/").slice(1);
    const names = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    const schema = names.reduce((holder: Schema | undefined, name) => holder?.[name], this.#document);
    if (schema === undefined) throw new OntologyFault(`$ref ${quote(reference)} leads nowhere. Check its spelling.`);
    return new Part(this.#document, schema, names.reduce((part, name) => part.child(name), new Part({})).pointer);
  }
}

/** The keywords of several parts in one object. A later part overrides an earlier one. */
export function keywordsOf(parts: readonly Part[]): Schema {
  return Object.assign({}, ...parts.map(({ schema }) => schema));
}

export function alternativesOf(part: Part, keyword: "oneOf" | "anyOf"): Part[] {
  return part.children(keyword).map(([, alternative]) => alternative);
}
