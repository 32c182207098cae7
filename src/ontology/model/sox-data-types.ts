import type { Element } from "slimdom";
import { quote } from "../../escape.js";
import type { Schema } from "../documents/schemas.js";
import { OntologyFault } from "./schema-parts.js";

const NOTES = ["explain", "intro", "comment"];
const whole = (bits: number): Schema => ({
  type: "integer",
  minimum: -(2 ** (bits - 1)),
  maximum: 2 ** (bits - 1) - 1,
});

/** By their names in lower case. */
export const builtInTypes = new Map<string, Schema>([
  ["string", { type: "string" }],
  ["nmtoken", { type: "string", pattern: "^[\\p{L}\\p{N}._:-]+$" }],
  ["boolean", { type: "boolean" }],
  ["uri", { type: "string", format: "uri" }],
  ["number", { type: "number" }],
  ["float", { type: "number" }],
  ["double", { type: "number" }],
  ["byte", whole(8)],
  ["int", whole(32)],
  ["long", { type: "integer" }],
  ["date", { type: "string", format: "date" }],
  ["time", { type: "string", format: "time" }],
  ["datetime", { type: "string", format: "date-time" }],
]);

/** The children that carry meaning. Any but those `expected` is refused by name. */
export function childrenOf(parent: Element, ...expected: string[]): Element[] {
  const children = parent.children.filter(({ localName }) => !NOTES.includes(localName));
  const other = children.find(({ localName }) => !expected.includes(localName));
  if (!other) return children;
  const allowed = expected.length > 0 ? `It can hold: ${expected.join(", ")}.` : "It must be empty.";
  throw new OntologyFault(`<${other.localName}> in <${parent.localName}> is not read. ${allowed}`);
}

export function attributeOf(element: Element, name: string): string {
  const value = element.getAttribute(name)?.trim();
  if (!value) throw new OntologyFault(`a <${element.localName}> needs the attribute ${name}.`);
  return value;
}

export const DERIVATIONS = ["enumeration", "varchar", "scalar"];

/** The schema of an `enumeration`, a `varchar` or a `scalar`. */
export function derivedType(element: Element, typeOf: (name: string) => Schema): Schema {
  const kind = element.localName;
  const baseName = element.getAttribute("datatype") ?? (kind === "scalar" ? "number" : "string");
  const base = typeOf(baseName);
  const number = (name: string): number | undefined =>
    element.hasAttribute(name) ? numberIn(attributeOf(element, name), name) : undefined;
  if (kind === "varchar") return { ...base, maxLength: number("maxlength") };
  if (kind === "enumeration") {
    const options = childrenOf(element, "option").map((option) => option.textContent!.trim());
    const typed = (option: string) =>
      base.type === "string" ? option : base.type === "boolean" ? option === "true" : numberIn(option, "an option");
    return { ...base, enum: options.map(typed) };
  }
  const [digits, decimals] = [number("digits"), number("decimals")];
  const isExclusive = (name: string): boolean => element.getAttribute(name) === "true";
  const limits = {
    ...(digits !== undefined && { allOf: [{ exclusiveMinimum: -(10 ** digits), exclusiveMaximum: 10 ** digits }] }),
    [isExclusive("minexclusive") ? "exclusiveMinimum" : "minimum"]: number("minvalue"),
    [isExclusive("maxexclusive") ? "exclusiveMaximum" : "maximum"]: number("maxvalue"),
    multipleOf: decimals === undefined ? undefined : Number(`1e-${decimals}`),
  };
  return { ...base, ...Object.fromEntries(Object.entries(limits).filter(([, limit]) => limit !== undefined)) };
}

function numberIn(text: string, what: string): number {
  if (!Number.isFinite(Number(text))) throw new OntologyFault(`${what} is ${quote(text)}, but must be a number.`);
  return Number(text);
}
