import type { Element } from "slimdom";
import { quote } from "../../escape.js";
import type { Schema } from "../documents/schemas.js";
import { OntologyFault } from "./schema-parts.js";
import { DERIVATIONS, attributeOf, builtInTypes, childrenOf, derivedType } from "./sox-data-types.js";

const PARTICLES = ["element", "sequence", "choice"];
/** Schemas in print also spell `elementtype` with one t. */
const DEFINITIONS = ["elementtype", "elementype", "datatype"];

/** Translates a SOX schema to JSON Schema. */
export function soxToJsonSchema(root: Element): Schema {
  if (root.localName !== "schema") throw new OntologyFault(`its root is <${root.localName}>, but SOX has <schema>.`);
  return new SoxReader(childrenOf(root, ...DEFINITIONS)).schema();
}

/** The members of an entity, while they are gathered. */
type Properties = Map<string, Schema>;

class SoxReader {
  readonly #definitions = new Map<string, Element>();

  constructor(definitions: readonly Element[]) {
    for (const definition of definitions) {
      const name = attributeOf(definition, "name");
      if (this.#definitions.has(name)) throw new OntologyFault(`${quote(name)} is defined twice. Rename one.`);
      this.#definitions.set(name, definition);
    }
  }

  schema(): Schema {
    const translated = [...this.#definitions].map(([name, definition]) => [
      name,
      definition.localName === "datatype" ? this.#dataType(name) : this.#elementType(definition),
    ]);
    return { $defs: Object.fromEntries(translated) };
  }

  #dataType(name: string, through: readonly string[] = []): Schema {
    const definition = this.#definitions.get(name);
    const builtIn = builtInTypes.get(name.toLowerCase());
    if (definition?.localName !== "datatype" || through.includes(name)) {
      if (builtIn) return builtIn;
      throw new OntologyFault(`there is no datatype ${quote(name)}. Define it, in terms of another.`);
    }
    const [derivation] = childrenOf(definition, ...DERIVATIONS);
    if (!derivation) throw new OntologyFault(`the datatype ${quote(name)} needs one of: ${DERIVATIONS.join(", ")}.`);
    return derivedType(derivation, (base) => this.#dataType(base, [...through, name]));
  }

  #elementType(definition: Element): Schema {
    const children = childrenOf(definition, "empty", "model", "extends", "attdef");
    const base = children.find(({ localName }) => localName === "extends");
    const inner = [...children, ...(base ? childrenOf(base, "append", "attdef") : [])];
    const attdefs = inner.filter(({ localName }) => localName === "attdef");
    const content = inner
      .filter(({ localName }) => localName === "model" || localName === "append")
      .flatMap((model) => childrenOf(model, "string", ...PARTICLES));
    const text = content.find(({ localName }) => localName === "string");
    const value = text && this.#dataType(text.getAttribute("datatype") ?? "string");
    // An empty element says one thing: that it is there.
    if (!base && attdefs.length === 0 && (value || content.length === 0)) return value ?? { const: true };

    const properties: Properties = new Map(value ? [["value", value]] : []);
    const rules = [
      ...(base ? [this.#reference(attributeOf(base, "type"))] : []),
      ...(value ? [{ required: ["value"] }] : content.map((particle) => this.#particle(particle, properties, false))),
      ...attdefs.map((attdef) => this.#attdef(attdef, properties)),
    ];
    const extended = base && this.#definitions.get(attributeOf(base, "type"));
    if (extended && this.#elementType(extended).type !== "object") {
      if (properties.size === 0) return rules[0]!;
      throw new OntologyFault(
        `${attributeOf(definition, "name")} adds members to a type that is only text. Give it a model.`,
      );
    }
    return { type: "object", allOf: rules, properties: Object.fromEntries(properties) };
  }

  #reference(type: string): Schema {
    if (this.#definitions.has(type)) return { $ref: `#/$defs/${encodeURIComponent(type)}` };
    if (builtInTypes.has(type.toLowerCase())) return this.#dataType(type);
    throw new OntologyFault(`there is no elementtype or datatype ${quote(type)}. Define it in this file.`);
  }

  #attdef(attdef: Element, properties: Properties): Schema {
    const name = attributeOf(attdef, "name");
    const children = childrenOf(attdef, ...DERIVATIONS, "required", "implied");
    const derivation = children.find(({ localName }) => DERIVATIONS.includes(localName));
    const typeOf = (type: string): Schema => this.#dataType(type);
    add(
      properties,
      name,
      derivation ? derivedType(derivation, typeOf) : typeOf(attdef.getAttribute("datatype") ?? "string"),
    );
    return children.some(({ localName }) => localName === "required") ? { required: [name] } : {};
  }

  /** Adds a particle's members, and gives the rule for which of them must be there. */
  #particle(particle: Element, properties: Properties, repeats: boolean): Schema {
    const { min, max } = occurrences(particle);
    if (particle.localName === "element") {
      const type = attributeOf(particle, "type");
      const name = particle.getAttribute("name") ?? type;
      // An abridged schema leaves out types that no record needs.
      if (min === 0 && !this.#definitions.has(type) && !builtInTypes.has(type.toLowerCase())) return {};
      const items = this.#reference(type);
      const limit = repeats || max === Infinity ? {} : { maxItems: max };
      add(properties, name, repeats || max > 1 ? { type: "array", items, minItems: min, ...limit } : items);
      return min > 0 ? { required: [name] } : {};
    }
    const isChoice = particle.localName === "choice";
    if (max > 1 && (!isChoice || max < Infinity || min > 1)) {
      throw new OntologyFault(
        `<${particle.localName} occurs=${quote(particle.getAttribute("occurs"))}> is not read. Give the group an elementtype of its own, and repeat that.`,
      );
    }
    const parts = childrenOf(particle, ...PARTICLES).map((child) => {
      const before = properties.size;
      const rule = this.#particle(child, properties, repeats || max > 1);
      return { rule, members: [...properties.keys()].slice(before) };
    });
    const members = parts.flatMap((part) => part.members);
    const without = (names: readonly string[]) => ({
      properties: Object.fromEntries(names.map((one) => [one, false])),
    });
    const rules = parts.map(({ rule }) => rule);
    if (max > 1) return min > 0 ? { anyOf: rules } : {};
    if (!isChoice && min > 0) return { allOf: rules };
    const alternatives = isChoice
      ? parts.map((part) => ({ allOf: [part.rule, without(members.filter((one) => !part.members.includes(one)))] }))
      : [{ allOf: rules }];
    // Alternatives forbid each other's members, so only where one may be empty can two hold at once.
    const mayBeEmpty = min === 0 || rules.some((rule) => !("required" in rule));
    return { [mayBeEmpty ? "anyOf" : "oneOf"]: min === 0 ? [...alternatives, without(members)] : alternatives };
  }
}

function add(properties: Properties, name: string, schema: Schema): void {
  if (properties.has(name)) throw new OntologyFault(`${quote(name)} is twice in one model. Give one another name.`);
  properties.set(name, schema);
}

function occurrences(particle: Element): { min: number; max: number } {
  const occurs = particle.getAttribute("occurs")?.replace(/\s/g, "") ?? "1,1";
  const range = occurs.replace(/^\?$/, "0,1").replace(/^\*$/, "0,*").replace(/^\+$/, "1,*");
  const [, min, max] = /^(\d+),([1-9]\d*|\*)$/.exec(range) ?? [];
  if (!min) throw new OntologyFault(`occurs is ${quote(occurs)}, but must be ?, *, +, "n,m" or "n,*".`);
  return { min: Number(min), max: max === "*" ? Infinity : Number(max) };
}
