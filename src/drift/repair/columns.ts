import { figuresOf } from "../../grammar/baseline.js";
import type { Field, Grammar, Reading } from "../../grammar/grammar.js";
import { uniqueBy } from "../../collections.js";
import { pathCues } from "../cues.js";
import { tokenAt } from "../item-tokens.js";
import { type Cell, cellOf, tagOfValue } from "../sources.js";
import { columnFeatures } from "./column-features.js";
import type { List, Origin } from "./lists.js";
import type { Features } from "./model.js";
import { type Place, candidateReadings } from "./readings.js";

/** What one way to read a field gives on a list's sample. */
export interface Column {
  readonly origin: Origin;
  readonly readings: readonly Reading[];
  readonly cells: readonly (Cell | undefined)[];
  /** The token of its item that each value stands at, and the one that the field had in the old item. */
  readonly tokens: readonly number[];
  readonly oldToken: number | undefined;
  /** Equal for columns with the same values. */
  readonly key: string;
}

export interface DescribedColumn extends Column {
  readonly features: Features;
}

/** If the field `isMisread`, the values that its old rule gives are known to be wrong, however they are read. */
export function candidateColumns(
  grammar: Grammar,
  field: Field,
  list: List,
  places: readonly Place[],
  isMisread = false,
): DescribedColumn[] {
  const figures = figuresOf(grammar, field.name);
  const found = candidateReadings(field, figures, list.sample, places).flatMap(([origin, readings]) => {
    if (grammar.kind === "strict" && origin !== "new") return [];
    const cells = list.sample.map((item) => cellOf(readings, item, field.count === "list"));
    return cells.some(Boolean)
      ? { origin, readings, cells, key: JSON.stringify(cells.map((cell) => cell?.values)) }
      : [];
  });
  const wrong = isMisread && found.find(({ origin }) => origin === "kept")?.key;
  const distinct = uniqueBy(
    found.filter(({ key }) => key !== wrong),
    ({ origin, readings, key, cells }) => {
      const rank =
        origin === "transposed" ? pathCues(list.sample[0]!.page, cells.find(Boolean)!.source, readings[0]!.path) : [];
      return [key, cells.map((cell) => cell?.source), rank].join();
    },
  ).map((column): Column => {
    const tokens = list.sample.map((item, row) => {
      const cell = column.cells[row];
      return cell ? tokenAt(item.tokens, tagOfValue(item, cell, column.readings[0]!.take)) : -1;
    });
    return { ...column, tokens, oldToken: figures?.at && figures.at - 1 };
  });
  const features = columnFeatures(distinct, field, figures, list, grammar.baseline!);
  return distinct.map((column, at) => ({ ...column, features: features[at]! }));
}
