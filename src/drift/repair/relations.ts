import { mean, most } from "../../collections.js";
import type { Column } from "./columns.js";
import type { Features } from "./model.js";

/** A shorter value stands inside others by chance. */
const MIN_TELLING_LENGTH = 5;
/** Values this many tokens apart belong together, as a link and its text do. */
const NEAR = 2;

/** Describes how a column sits with those that other fields have taken. */
export function relationFeatures(column: Column, others: readonly Column[]): Features {
  const share = (other: Column, test: (row: number) => boolean): number =>
    mean(
      [...column.cells.keys()].filter((row) => column.cells[row] && other.cells[row]),
      test,
    );
  const holds = (outer: Column, inner: Column) => (row: number) => {
    const value = inner.cells[row]!.values[0]!;
    return value.length >= MIN_TELLING_LENGTH && outer.cells[row]!.values[0]!.includes(value);
  };
  const step = (other: Column, row: number): number => column.tokens[row]! - other.tokens[row]!;
  const oldStep = (other: Column): number => column.oldToken! - other.oldToken!;
  const located = others.filter(({ oldToken }) => oldToken !== undefined && column.oldToken !== undefined);
  const near = located.filter((other) => Math.abs(oldStep(other)) <= NEAR);
  const far = located.filter((other) => !near.includes(other));
  const texts = others.filter(({ readings }) => readings[0]!.take.endsWith("text"));
  return {
    holdsOther: most(texts, (other) => share(other, holds(column, other))),
    inOther: most(texts, (other) => share(other, holds(other, column))),
    orderBroken: mean(located, (other) =>
      share(other, (row) => Math.sign(step(other, row)) !== Math.sign(oldStep(other))),
    ),
    stillNear: mean(near, (other) => share(other, (row) => Math.abs(step(other, row)) <= NEAR)),
    parted: mean(near, (other) => share(other, (row) => Math.abs(step(other, row)) > NEAR)),
    joined: most(far, (other) => share(other, (row) => step(other, row) === 0)),
  };
}
