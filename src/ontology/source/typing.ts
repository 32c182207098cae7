// Turns what was found for each attribute into a typed record of the source's entity.
import type { Node } from "slimdom";
import { excerpt } from "../excerpt.js";
import {
  type Entity,
  type Member,
  type Scalar,
  type TypedValues,
  type Value,
  entityOf,
  jsonTypes,
} from "../model/model.js";
import type { Fault } from "../model/validate.js";
import { joinByPlace } from "../query/join.js";
import { Refusal } from "../values/conventions.js";
import { readValue } from "../values/read-value.js";
import type { Mapping } from "./mappings.js";
import type { Source } from "./source.js";

export interface Found {
  readonly value: Scalar;
  readonly node?: Node | undefined;
}

/** One record of a page. It is valid if it has no faults; a value that could not be read is `null`. */
export interface TypedRow {
  readonly values: TypedValues;
  readonly faults: readonly Fault[];
}

/** By the index of the source's mappings. */
type Cells = readonly (readonly Found[])[];

/** A member, with the mappings that fill it: one for an attribute, and those of all its attributes for an entity. */
interface Slot {
  readonly member: Member;
  readonly path: string;
  readonly columns: readonly number[];
  readonly inner: readonly Slot[];
}

/** Types the rows of one page. `base` is the address that its links are relative to. */
export function rowTyper(source: Source, base: string | undefined): (cells: Cells) => TypedRow {
  const { mappings } = source;
  const slots = slotsOf(source, source.entity, "");
  const missing = new Set<Scalar>(["", ...[source.description.missing ?? []].flat()]);
  const readers = mappings.map((mapping) => valueReader(mapping, base));
  const isFromPage = (column: number): boolean => ["field", "query"].includes(mappings[column]!.origin.kind);
  let faults: Fault[];

  const cleaned = (cell: readonly Found[], column: number): Found[] => {
    const kept: Found[] = [];
    for (const { value, node } of cell) {
      if (missing.has(value)) continue;
      for (const one of mappings[column]!.transform(value)) if (!missing.has(one)) kept.push({ value: one, node });
    }
    return kept;
  };

  const attributeValues = ({ member, path, columns: [column] }: Slot, cells: Cells): Scalar[] => {
    const usual = mappings[column!]!.default;
    const cell = cells[column!]!.length === 0 && usual !== undefined ? [{ value: usual }] : cells[column!]!;
    const values: Scalar[] = [];
    for (const { value } of member.list ? cell : cell.slice(0, 1)) {
      const typed = readers[column!]!(value);
      if (typed instanceof Refusal) faults.push({ attribute: path, message: `${path} ${excerpt(value)} ${typed.why}` });
      else values.push(typed);
    }
    return values;
  };

  /** The cells of each entity in a member. Constants alone make no entity where the page could have given more. */
  const partsOf = ({ member, path, columns, inner }: Slot, cells: Cells): Cells[] => {
    const own = columns.filter(isFromPage);
    const filled = own.filter((column) => cells[column]!.length > 0);
    if (own.length > 0 && filled.length === 0 && (member.list || member.min === 0)) return [];
    if (!member.list || own.length === 0) return [cells];
    const withOwn = (part: Cells): Cells => cells.map((cell, column) => part[filled.indexOf(column)] ?? cell);
    if (filled.every((column) => cells[column]!.every(({ node }) => node))) {
      const placed = filled.map((column) => ({
        matches: cells[column] as Required<Found & { node: Node }>[],
        list: isInList(inner, column),
      }));
      return joinByPlace(placed).map(withOwn);
    }
    const [count, other] = new Set(filled.map((column) => cells[column]!.length));
    if (other === undefined)
      return Array.from({ length: count! }, (_, at) => withOwn(filled.map((column) => [cells[column]![at]!])));
    faults.push({
      message: `the fields of ${path} have ${count} and ${other} values, which cannot be paired. Use queries`,
    });
    return [];
  };

  const entityValues = (members: readonly Slot[], cells: Cells): TypedValues => {
    const values: Record<string, Value> = {};
    for (const slot of members) {
      const { member, columns, inner } = slot;
      const found =
        columns.length === 0
          ? []
          : member.kind === "attribute"
            ? attributeValues(slot, cells)
            : partsOf(slot, cells).map((part) => entityValues(inner, part));
      values[member.name] = member.list ? found : (found[0] ?? null);
    }
    return values;
  };

  return (cells) => {
    faults = [];
    const values = entityValues(slots, cells.map(cleaned));
    const fault = faults.length === 0 ? source.check(values) : undefined;
    return { values, faults: fault ? [fault] : faults };
  };
}

function slotsOf(source: Source, entity: Entity, prefix: string): Slot[] {
  return entity.members.map((member) => {
    const path = prefix + member.name;
    const columns = source.mappings.flatMap(({ attribute }, column) =>
      `${attribute.path}.`.startsWith(`${path}.`) ? column : [],
    );
    const isFilled = member.kind === "entity" && columns.length > 0;
    return {
      member,
      path,
      columns,
      inner: isFilled ? slotsOf(source, entityOf(source.ontology, member.entity), `${path}.`) : [],
    };
  });
}

function isInList(slots: readonly Slot[], column: number): boolean {
  return slots.some(
    ({ member, columns, inner }) => columns.includes(column) && (member.list || isInList(inner, column)),
  );
}

function valueReader(
  { attribute: { type }, conventions }: Mapping,
  base: string | undefined,
): (value: Scalar) => Scalar | Refusal {
  const jsonType = jsonTypes[type.name].replace("integer", "number");
  // An accent may be a character of its own, on the page or in the ontology.
  const options = new Map(type.enum?.map((option) => [String(option).normalize(), String(option)]));
  const spelled = (text: string): string => (options.size > 0 ? (options.get(text.normalize()) ?? text) : text);
  // A page's date is on each of its records, and need be read only once.
  let last: { value: Scalar; typed: Scalar | Refusal } | undefined;
  return (value) => {
    if (typeof value !== "string" && typeof value === jsonType && !Number.isNaN(value)) return value;
    if (value !== last?.value) last = { value, typed: readValue(spelled(String(value)), type.name, conventions, base) };
    return last.typed;
  };
}
