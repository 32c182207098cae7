/** A record whose values are any JSON. */
export type Row = Readonly<Record<string, unknown>>;

/** How a format lays out records that come a few at a time. */
export interface Layout {
  readonly head?: string;
  rows(records: readonly Row[]): string;
  /** Stands between two runs of rows. */
  readonly between?: string;
  tail?(isEmpty: boolean): string;
}

/** A value as text. Where a format has no nesting, an object is its JSON. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The texts of a list, or of one value, or of none. */
export function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.map(textOf) : value === null || value === undefined ? [] : [textOf(value)];
}
