import { quote } from "../../escape.js";
import type { Schema } from "../documents/schemas.js";
import { dataTypeOf } from "./data-types.js";
import type { Choice, Entity, Member, Ontology } from "./model.js";
import { OntologyFault, Part, alternativesOf, keywordsOf } from "./schema-parts.js";

/** A name must do as an XML element, and as a step of a dotted path. `_source` and its like stay free. */
const NAME = /^(?!.*[ªµº])\p{L}[\p{L}\p{M}\p{Nd}_-]*$/u;
const CHOICE_KEYWORDS = ["oneOf", "anyOf"] as const;

/** Reads the model out of a valid JSON Schema. */
export function modelOf(schema: Schema): Pick<Ontology, "root" | "entities"> {
  const document = new Part(schema);
  const reader = new EntityReader();
  const defined = [...document.children("$defs"), ...document.children("definitions")].filter(([, part]) =>
    addsMembers(part),
  );
  for (const [name, part] of defined) reader.enter(part, name);
  const record = schema.type === "array" ? document.child("items") : document;
  const declared = isEntity(record) ? reader.enter(record, record.schema.title ?? schema.title ?? "Record") : undefined;
  const entities = reader.readAll();
  const held = new Set(entities.flatMap(({ members }) => members.map((one) => one.kind === "entity" && one.entity)));
  const root = declared ?? (entities.find(({ name }) => !held.has(name)) ?? entities[0])?.name;
  if (root === undefined) throw new OntologyFault('it has no entity. Describe one as an object with "properties".');
  return { root, entities };
}

function isEntity(part: Part): boolean {
  return part.withBases().some(addsMembers);
}

/** A part that only refers to an entity is another name for it, not a new one. */
function addsMembers(part: Part): boolean {
  const { properties, required, "x-key": key, oneOf, anyOf } = part.schema;
  if (properties || required || key) return true;
  if (oneOf || anyOf) return alternativesOf(part, oneOf ? "oneOf" : "anyOf").filter(isEntity).length > 1;
  return part.bases().filter(isEntity).length > 1;
}

/** The parts that describe a value, seen through `anyOf: [X, null]`. */
function partsOfValue(parts: readonly Part[]): { parts: Part[]; nullable: boolean } {
  const all = parts.flatMap((part) => part.withBases());
  const alternatives = all.flatMap((part) => CHOICE_KEYWORDS.flatMap((keyword) => alternativesOf(part, keyword)));
  const others = alternatives.filter(({ schema }) => schema.type !== "null");
  const { type, enum: options } = keywordsOf(all);
  const nullable = others.length < alternatives.length || [type].flat().includes("null") || !!options?.includes(null);
  return { parts: others.length === 1 ? [...all, ...others[0]!.withBases()] : all, nullable };
}

class EntityReader {
  /** By pointer. It grows while it is read, as members bring in entities. */
  readonly #entered = new Map<string, { name: string; part: Part }>();
  readonly #names = new Set<string>();

  /** Notes an entity for reading, and gives its name. */
  enter(reference: Part, wanted: string): string {
    const part = reference.withBases().findLast(addsMembers)!;
    if (!this.#entered.has(part.pointer)) {
      const joined = wanted.replace(/[^\p{L}\p{Nd}_-]+(.?)/gu, (_, next: string) => next.toUpperCase());
      const stem = NAME.test(joined) ? joined : "Record";
      let name = stem;
      for (let number = 2; this.#names.has(name); number++) name = `${stem}${number}`;
      this.#names.add(name);
      this.#entered.set(part.pointer, { name, part });
    }
    return this.#entered.get(part.pointer)!.name;
  }

  readAll(): Entity[] {
    const entities: Entity[] = [];
    for (const { name, part } of this.#entered.values()) entities.push(this.#entity(name, part));
    return entities;
  }

  #entity(name: string, part: Part): Entity {
    const parts = part.withBases();
    const choices: Choice[] = [];
    const properties = new Map<string, Part[]>();
    const addProperties = (holder: Part): void => {
      for (const [member, one] of holder.children("properties")) {
        properties.set(member, [...(properties.get(member) ?? []), one]);
      }
    };
    for (const one of parts) {
      addProperties(one);
      for (const keyword of CHOICE_KEYWORDS.filter((keyword) => keyword in one.schema)) {
        const alternatives = alternativesOf(one, keyword).map((alternative) => alternative.withBases());
        // What only one alternative demands of a member is no part of its type.
        const own = alternatives.flat().flatMap((holder) => holder.children("properties"));
        for (const [member, only] of own) if (!properties.has(member)) properties.set(member, [only]);
        choices.push({ exclusive: keyword === "oneOf", alternatives: alternatives.map(requiredBy) });
      }
    }
    const required = requiredBy(parts);
    const unknown = [...required, ...choices.flatMap(({ alternatives }) => alternatives.flat())].find(
      (member) => !properties.has(member),
    );
    if (unknown) throw new OntologyFault(`${name} requires ${quote(unknown)}, which is not among its properties.`);
    return {
      name,
      description: part.schema.description,
      isA: parts.flatMap((base) => (base === part ? [] : (this.#entered.get(base.pointer)?.name ?? []))).reverse(),
      key: [keywordsOf(parts)["x-key"] ?? []].flat().map(String),
      members: [...properties].map(([member, of]) => this.#member(member, of, required.includes(member))),
      choices,
      pointer: part.pointer,
    };
  }

  #member(name: string, declarations: readonly Part[], required: boolean): Member {
    if (!NAME.test(name)) {
      throw new OntologyFault(`${quote(name)} cannot name a member. Use a letter, then letters, digits, _ and -.`);
    }
    const outer = partsOfValue(declarations);
    const { type, items, minItems = 0, maxItems = null, description } = keywordsOf(outer.parts);
    const list = items !== undefined || [type].flat().includes("array");
    const itemParts = outer.parts.filter(({ schema }) => schema.items).map((part) => part.child("items"));
    const { parts } = list ? partsOfValue(itemParts) : outer;
    const min = required && !outer.nullable ? (list ? minItems : 1) : 0;
    const common = { name, description, required, list, min, max: list ? maxItems : 1 };
    const entity = parts.findLast(addsMembers);
    return entity
      ? { ...common, kind: "entity", entity: this.enter(entity, entity.schema.title ?? name) }
      : { ...common, kind: "attribute", type: dataTypeOf(keywordsOf(parts), declarations[0]!.pointer) };
  }
}

function requiredBy(parts: readonly Part[]): string[] {
  return parts.flatMap(({ schema }) => schema.required ?? []);
}
