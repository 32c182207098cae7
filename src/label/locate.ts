import { findItems } from "../../templates/builder.js";
import { addCutValues } from "../../templates/cuts.js";
import type { Scope } from "../../templates/page.js";
import { firstAtLeast } from "../../templates/sorted.js";
import type { Field, GeneralGrammar, Reading } from "../grammar/grammar.js";
import { remember } from "../induce/collections.js";
import type { SamplePage } from "../induce/sample-page.js";

/** A value, and the element that it was taken from. */
export interface Found {
  readonly value: string;
  readonly element: number;
}

export interface LocatedItem extends Scope {
  /** The values of each field, in the order of the grammar's fields. */
  readonly cells: readonly (readonly Found[])[];
}

/** The items that a grammar reads from a page, with the place of each value, which a parser does not tell. */
export function locate(grammar: GeneralGrammar, page: SamplePage): LocatedItem[] {
  const outside = new Map<Reading, number[]>();
  const giving = (reading: Reading, scope: Scope): Found[] =>
    page.sources(reading, scope).flatMap((element) => {
      const values: string[] = [];
      addCutValues(page.take(element, reading.take, scope.end), reading.cuts, values);
      return values.map((value) => ({ value, element }));
    });
  const read = (reading: Reading, item: Scope, isList: boolean): Found[] => {
    if (reading.from === "item") return giving(reading, item);
    let element = item.start;
    if (reading.from !== "run") {
      const all = remember(outside, reading, () => giving(reading, page.whole).map((found) => found.element));
      element = all[reading.from === "page" ? 0 : firstAtLeast(all, item.start) - 1]!;
    }
    return page.read(reading, item, isList).map((value) => ({ value, element }));
  };
  const cellOf = ({ readings, count }: Field, item: Scope): Found[] => {
    const found = readings.map((reading) => read(reading, item, count === "list")).find(({ length }) => length > 0);
    return found?.slice(0, count === "list" ? undefined : 1) ?? [];
  };
  const inItem = grammar.fields.map(({ readings }) => readings.some(({ from }) => from === "item" || from === "run"));
  return (findItems(page, grammar) ?? [])
    .map((item) => ({ ...item, cells: grammar.fields.map((field) => cellOf(field, item)) }))
    .filter(({ cells }) => cells.some(({ length }, at) => length > 0 && (inItem[at] || !inItem.includes(true))));
}
