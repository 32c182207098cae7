import type { ValueBaseline } from "../../templates/baseline.js";
import type { Values } from "../../templates/results.js";
import { type Shape, valueShape } from "../../templates/value-shapes.js";
import type { FieldBaseline } from "../grammar/grammar.js";
import { groupBy, sortBy, sum } from "../collections.js";

/** What is measured of one field's values. */
export type Figures = Pick<FieldBaseline, "filled" | "values" | "form">;

/** This share of the values, at each end, is too unusual to count for the range of lengths. */
const OUTLIERS = 0.1;
/** A form keeps this many signs, which is enough for a date with its time. */
const FORM_LENGTH = 12;

/** The first value that each record has for a field, or nothing. */
export function columnOf(records: readonly Values[], name: string): (string | undefined)[] {
  return records.map((record) => [record[name] ?? []].flat()[0]);
}

export function figuresOfColumn(column: readonly (string | undefined)[]): Figures {
  const found = column.filter((value) => value !== undefined);
  if (found.length === 0) return { filled: 0 };
  const lengths = found.map(({ length }) => length);
  const shapes = commonestFirst(found.map(valueShape)).map(([shape, count]) => [
    shape,
    percentage(count, found.length),
  ]);
  const values: ValueBaseline = {
    distinct: percentage(new Set(found).size, found.length),
    length: [quantile(lengths, OUTLIERS), quantile(lengths, 1 - OUTLIERS)],
    shapes: Object.fromEntries(shapes),
  };
  const [form, count] = commonestFirst(found.map(formOf))[0]!;
  return { filled: percentage(found.length, column.length), values, ...(count > found.length / 2 && { form }) };
}

/** A value's signs, with `9` for each number and `a` for each run of words. */
export function formOf(value: string): string {
  return value
    .slice(0, 8 * FORM_LENGTH)
    .replace(/[\p{L}\p{M}]+(?: [\p{L}\p{M}]+)*/gu, "a")
    .replace(/\p{N}+(?:,\d{3}(?!\d))*/gu, "9")
    .replace(/[^\p{P}\p{Sc}\p{Sm}a9 ]/gu, "*")
    .slice(0, FORM_LENGTH);
}

/** It is 0 only for none, and 100 only for all. */
function percentage(count: number, total: number): number {
  return count === 0 ? 0 : count === total ? 100 : Math.min(99, Math.max(1, Math.round((100 * count) / total)));
}

export function quantile(numbers: readonly number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.round(share * (numbers.length - 1))] ?? 0;
}

export function commonestFirst<T>(things: readonly T[]): [thing: T, count: number][] {
  const counts = [...groupBy(things, (thing) => thing)].map(([thing, all]): [T, number] => [thing, all.length]);
  return sortBy(counts, ([, count]) => -count);
}

/** The percentage of values whose shapes two fields have in common. */
export function shapeOverlap(a: ValueBaseline, b: ValueBaseline): number {
  return sum(Object.entries(a.shapes), ([shape, share]) => Math.min(share, b.shapes[shape as Shape] ?? 0));
}

export function describeShapes({ values }: Figures): string {
  return Object.entries(values?.shapes ?? {})
    .map(([shape, share]) => `${shape} ${share}%`)
    .join(", ");
}

export function describeFigures(figures: Figures): string {
  return [`filled ${figures.filled}%`, describeShapes(figures)].filter(Boolean).join(", ");
}
