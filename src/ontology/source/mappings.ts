import { quote } from "../../escape.js";
import type { Grammar } from "../../grammar/grammar.js";
import { type Attribute, findAttribute } from "../model/attributes.js";
import type { Scalar } from "../model/model.js";
import type { Query } from "../query/query.js";
import type { Conventions } from "../values/conventions.js";
import { type AttributeDescription, type SourceDescription, badSource } from "./description.js";
import type { QueryCompiler } from "./queries.js";
import { type Transformer, transformer } from "./transforms.js";

/** How a source fills one attribute. */
export interface Mapping {
  readonly attribute: Attribute;
  readonly origin: Origin;
  readonly transform: Transformer;
  readonly default: Scalar | undefined;
  readonly conventions: Conventions;
}

export type Origin =
  | { readonly kind: "field" | "parameter"; readonly name: string }
  | { readonly kind: "query"; readonly query: Query }
  | { readonly kind: "constant"; readonly values: readonly Scalar[] };

const ORIGIN_KEYS = ["field", "xpath", "xql", "constant", "parameter"] as const;

interface MappingParts {
  readonly attributes: readonly Attribute[];
  readonly grammar: Grammar | undefined;
  readonly location: string;
  readonly queryOf: QueryCompiler;
}

export async function mappingsOf(
  description: SourceDescription,
  { attributes, grammar, location, queryOf }: MappingParts,
): Promise<Mapping[]> {
  const refuse = (why: string) => badSource(location, why);
  const fields = grammar?.fields.map(({ name }) => name) ?? [];
  const namesakes = fields.filter((field) => attributes.some(({ path }) => `.${path}`.endsWith(`.${field}`)));
  const described = Object.entries(description.attributes ?? Object.fromEntries(namesakes.map((one) => [one, one])));

  const originOf = async (name: string, from: AttributeDescription): Promise<Origin> => {
    if (ORIGIN_KEYS.filter((key) => from[key] !== undefined).length !== 1) {
      throw refuse(`the attribute ${name} needs exactly one of: ${ORIGIN_KEYS.join(", ")}.`);
    }
    if (from.constant !== undefined) return { kind: "constant", values: [from.constant].flat() };
    if (from.parameter !== undefined) return { kind: "parameter", name: from.parameter };
    if (from.field === undefined) return { kind: "query", query: await queryOf(from, name) };
    if (fields.includes(from.field)) return { kind: "field", name: from.field };
    const advice = grammar ? `The grammar has: ${fields.join(", ")}.` : "Name a grammar, or write { xpath: … }.";
    throw refuse(`there is no field ${quote(from.field)} for the attribute ${name}. ${advice}`);
  };

  const mappings: Mapping[] = [];
  for (const [name, written] of described) {
    const from = typeof written === "string" ? { field: written } : written;
    const attribute = findAttribute(attributes, name, refuse);
    if (mappings.some((earlier) => earlier.attribute === attribute))
      throw refuse(`${attribute.path} is mapped twice. Keep one.`);
    mappings.push({
      attribute,
      origin: await originOf(name, from),
      transform: transformer(from.transform ?? []),
      default: from.default,
      conventions: checkedConventions(from.locale ?? description.locale, description.timeZone, location),
    });
  }
  if (!mappings.some(({ origin }) => origin.kind === "field" || origin.kind === "query")) {
    throw refuse("no attribute is read from the page. Give one a field or a query, under attributes.");
  }
  return mappings;
}

function checkedConventions(written: string | undefined, timeZone: string | undefined, location: string): Conventions {
  const works = (make: () => unknown): boolean => {
    try {
      return Boolean(make());
    } catch {
      return false;
    }
  };
  const locale = written?.replaceAll("_", "-");
  // Intl would fall back on the machine's own locale.
  if (locale && !works(() => Intl.NumberFormat.supportedLocalesOf(locale)[0])) {
    throw badSource(location, `there is no locale ${quote(written)}. Write a language and a region, as in de-CH.`);
  }
  if (timeZone && !works(() => new Intl.DateTimeFormat("en", { timeZone }))) {
    throw badSource(location, `there is no time zone ${quote(timeZone)}. Write it as in Europe/Zurich.`);
  }
  return { locale: locale && Intl.getCanonicalLocales(locale)[0], timeZone };
}
