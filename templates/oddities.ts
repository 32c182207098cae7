import type { FieldBaseline } from "./baseline.js";
import type { Values } from "./results.js";
import { type Shape, valueShape } from "./value-shapes.js";

/** Something that is unlike the baseline in every record of a page. */
export interface Oddity {
  readonly field: FieldBaseline;
  readonly kind: "lost" | "shape" | "length" | "constant";
  /** How likely that is by mere chance. */
  readonly chance: number;
}

/** A value is of another sort if it is this many times shorter, or longer, than most were. */
const LENGTH_FACTOR = 3;
/** A field in which this percentage of values were no repeat tells items apart. */
const TELLING = 90;
/** The chance that such a field repeats the item before all the same, as in a sorted list. */
const REPEAT = 0.3;

/** The shapes that one site may use for one thing, as in "5 May" and "2024-05-05", and the chance that it does. */
const kin: Partial<Record<Shape, Shape[]>> = {
  number: ["mixed", "date"],
  date: ["mixed", "number"],
  mixed: ["number", "date", "words", "money"],
  money: ["mixed"],
  words: ["mixed"],
};
const KIN = 0.05;

/** The chance of `count` misses in a row after `hits` in `tries`, by the rule of succession. */
function chanceOfMisses(count: number, hits: number, tries: number): number {
  let chance = 1;
  for (let miss = 0; miss < count; miss++) chance *= (tries - hits + 1 + miss) / (tries + 2 + miss);
  return chance;
}

/** On a healthy page this looks at two records. */
export function oddityOf(records: readonly Values[], field: FieldBaseline, items: number): Oddity | undefined {
  const { name, filled, values: usual } = field;
  const seen = new Set<string>();
  let count = 0;
  let hasShape = !usual;
  let hasLength = !usual;
  for (const record of records) {
    const found = record[name];
    const value = typeof found === "string" ? found : found?.[0];
    if (value === undefined) continue;
    if (!usual) return undefined;
    count++;
    seen.add(value);
    hasShape ||= valueShape(value) in usual.shapes;
    hasLength ||= value.length * LENGTH_FACTOR >= usual.length[0] && value.length <= usual.length[1] * LENGTH_FACTOR;
    if (hasShape && hasLength && (seen.size > 1 || usual.distinct < TELLING)) return undefined;
  }
  const hits = (items * filled) / 100;
  if (!usual || count === 0) return { field, kind: "lost", chance: chanceOfMisses(records.length, hits, items) };
  // Repeats of one value are one piece of evidence.
  const kinds = (hits * usual.distinct) / 100;
  const shapes = Array.from(seen, valueShape);
  if (hasShape && hasLength) {
    // A page's items may well share a date or a count, but hardly a name.
    return count > 1 && shapes[0] === "words" ? { field, kind: "constant", chance: REPEAT ** (count - 1) } : undefined;
  }
  const chance = chanceOfMisses(seen.size, kinds, kinds);
  const isKin = shapes.some((shape) => kin[shape]?.some((other) => other in usual.shapes));
  return { field, kind: hasShape ? "length" : "shape", chance: isKin ? Math.max(chance, KIN) : chance };
}
