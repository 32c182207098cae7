import { parse as parsePath } from "node:path";
import type { Parser } from "../../backends/backend.js";
import { load } from "../../compile.js";
import { quote } from "../../escape.js";
import type { Grammar } from "../../grammar/grammar.js";
import { isWebAddress } from "../../io/address.js";
import { type Attribute, attributesOf, findKey } from "../model/attributes.js";
import type { Entity, Ontology } from "../model/model.js";
import { type RecordCheck, recordCheck } from "../model/validate.js";
import type { Query } from "../query/query.js";
import { Address } from "./address.js";
import { type SourceDescription, badSource, checkedDescription } from "./description.js";
import { type Mapping, mappingsOf } from "./mappings.js";
import { queryCompiler } from "./queries.js";
import { TimeLimit } from "./time-limit.js";

/** A description with all that it names, checked and ready to read pages. Load it once, and keep it. */
export interface Source {
  readonly name: string;
  readonly location: string;
  /** The origin that the description came from, if that is on the web and not trusted. */
  readonly stranger?: string | undefined;
  readonly description: SourceDescription;
  readonly address: Address;
  readonly ontology: Ontology;
  readonly entity: Entity;
  readonly attributes: readonly Attribute[];
  /** The paths of the attributes that identify a record. There may be none. */
  readonly key: readonly string[];
  readonly mappings: readonly Mapping[];
  readonly check: RecordCheck;
  readonly grammar?: (Grammar & { readonly parser: Parser }) | undefined;
  readonly records?: Query | undefined;
  readonly next?: Query | undefined;
}

export interface SourceParts extends Pick<Source, "stranger"> {
  /** The description's own file or address, which its paths are relative to. */
  readonly location: string;
  readonly ontology: Ontology;
  readonly grammar?: Grammar | undefined;
}

/** Makes a source from parts that are at hand. It reads no file. */
export async function createSource(
  described: SourceDescription,
  { location, ontology, grammar, stranger }: SourceParts,
): Promise<Source> {
  const refuse = (why: string) => badSource(location, why);
  const description = checkedDescription(described, location);
  const { entity: entityName = ontology.root, records, paging } = description;
  const entity = namedEntity(ontology, entityName, refuse);
  if (grammar && records) throw refuse("a grammar and records both say what a record is. Keep one.");
  const hasNextRule = grammar?.kind === "general" && grammar.next.length > 0;
  if (paging && (paging.next ? paging.parameter : !paging.parameter && !hasNextRule)) {
    throw refuse("paging needs either next or parameter, or else a grammar with a next rule.");
  }
  if (paging && description.file !== undefined)
    throw refuse("paging follows pages on the web. Give a url, or leave it out.");
  const attributes = attributesOf(ontology, entity);
  const queryOf = queryCompiler(location, TimeLimit.of(location, stranger));
  const mappings = await mappingsOf(description, { attributes, grammar, location, queryOf });
  return {
    name: description.name ?? parsePath(isWebAddress(location) ? new URL(location).pathname : location).name,
    location,
    stranger,
    description,
    address: new Address(description, mappings, location),
    ontology,
    entity,
    attributes,
    key: findKey(attributes, [description.key ?? entity.key].flat(), refuse),
    mappings,
    check: recordCheck(ontology, entity),
    grammar: grammar && { ...grammar, parser: await load(grammar) },
    records: records && (await queryOf(records, "records")),
    next: paging?.next && (await queryOf(paging.next, "paging")),
  };
}

export function namedEntity({ entities, location }: Ontology, name: string, refuse: (why: string) => Error): Entity {
  const entity = entities.find((one) => one.name === name);
  if (entity) return entity;
  throw refuse(`${location} has no entity ${quote(name)}. Use one of: ${entities.map((one) => one.name).join(", ")}.`);
}

/** The attributes that every record needs, and that the source gives no value. */
export function unmapped({ attributes, mappings }: Source): string[] {
  const isMapped = (attribute: Attribute): boolean => mappings.some((mapping) => mapping.attribute === attribute);
  return attributes.filter((attribute) => attribute.required && !isMapped(attribute)).map(({ path }) => path);
}
