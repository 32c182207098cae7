import type { ErrorCode } from "../../errors.js";
import { type Scalar, type TypedValues, type Value, isEntityValue, isList } from "../model/model.js";
import type { PageProblem } from "../source/read-page.js";

export interface CollectedRecord<T = TypedValues> {
  /** The name of the source that gave it. Of a merged record, the one that ranked it highest. Of a total, none. */
  readonly source: string;
  readonly entity: string;
  readonly values: T;
  /** Of a merged record: its rank, from 1, in each source that has it. */
  readonly ranks?: Readonly<Record<string, number>>;
  /** Of a merged record: its fused rank. Higher is better. */
  readonly score?: number;
}

export interface SourceProblem {
  readonly source: string;
  readonly code: ErrorCode | PageProblem["code"] | "invalid-record" | "duplicate-key" | "paging-stopped";
  /** It names the source and the page. */
  readonly message: string;
}

/** The value at a dotted path. Through a list, the list of the values in each entry. */
export function valueAt(values: Value | undefined, steps: readonly string[]): Value {
  if (steps.length === 0) return values ?? null;
  if (isList(values)) return values.flatMap((entry) => valueAt(entry, steps) ?? []);
  return isEntityValue(values) && Object.hasOwn(values, steps[0]!) ? valueAt(values[steps[0]!], steps.slice(1)) : null;
}

/** The values of a key's attributes, or nothing if the record lacks one. */
export function keyOf(values: TypedValues, key: readonly string[]): Scalar[] | undefined {
  const parts = key.map((path) => valueAt(values, path.split(".")) as Scalar | null);
  return parts.every((part) => part !== null) ? parts : undefined;
}
