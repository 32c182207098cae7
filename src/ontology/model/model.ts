import type { Schema } from "../documents/schemas.js";

/** What JSON Schema and SOX both load into. */
export interface Ontology {
  /** The file or address that it was read from. */
  readonly location: string;
  /** The entity of a source that names none. */
  readonly root: string;
  readonly entities: readonly Entity[];
  /** The whole ontology as JSON Schema, which has the last word on whether a record is valid. */
  readonly schema: Schema;
}

export interface Entity {
  readonly name: string;
  readonly description?: string | undefined;
  /** IS-A: the entities that it extends. Their members, choices and key are among its own. */
  readonly isA: readonly string[];
  /** The attributes that tell one record from another. */
  readonly key: readonly string[];
  /** In their sequence. */
  readonly members: readonly Member[];
  readonly choices: readonly Choice[];
  /** Where it stands in the ontology's schema, as a JSON pointer. */
  readonly pointer: string;
}

export type Member = Cardinality & { readonly name: string; readonly description?: string | undefined } & (
    | { readonly kind: "attribute"; readonly type: DataType }
    /** HAS-A */
    | { readonly kind: "entity"; readonly entity: string }
  );

export interface Cardinality {
  /** Whether the schema wants the member there, if only as `null` or `[]`. */
  readonly required: boolean;
  readonly list: boolean;
  readonly min: number;
  /** `null` is no limit. */
  readonly max: number | null;
}

/** A record has all the members of one alternative, or of at least one if the choice is not exclusive. */
export interface Choice {
  readonly exclusive: boolean;
  readonly alternatives: readonly (readonly string[])[];
}

export interface DataType {
  readonly name: TypeName;
  readonly enum?: readonly Scalar[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
}

/** The JSON type of each data type's values. */
export const jsonTypes = {
  string: "string",
  url: "string",
  date: "string",
  time: "string",
  "date-time": "string",
  currency: "string",
  number: "number",
  price: "number",
  percent: "number",
  integer: "integer",
  boolean: "boolean",
} as const;

export type TypeName = keyof typeof jsonTypes;
export type Scalar = string | number | boolean;
export type Value = Scalar | null | TypedValues | readonly Value[];

/** The members of one record. A missing one is `null`, and a missing list `[]`. */
export interface TypedValues {
  readonly [member: string]: Value;
}

export function entityOf(ontology: Ontology, name: string): Entity {
  return ontology.entities.find((entity) => entity.name === name)!;
}

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function isBlank(value: Value | undefined): boolean {
  return value === undefined || value === null || (isList(value) && value.length === 0);
}

export function isEntityValue(value: Value | undefined): value is TypedValues {
  return typeof value === "object" && value !== null && !isList(value);
}
