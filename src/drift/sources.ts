import { addCutValues } from "../../templates/cuts.js";
import type { Take } from "../../templates/rules.js";
import { firstAtLeast } from "../../templates/sorted.js";
import { type Field, type Grammar, type Reading, tokensOf } from "../grammar/grammar.js";
import { coreOf } from "../induce/generalise/fields/cores.js";
import type { Item } from "../induce/sample-page.js";

/** A field's values in one item, and the element that the first came from. */
export interface Cell {
  readonly values: readonly string[];
  readonly source: number;
}

export function cellOf(readings: readonly Reading[], item: Item, list: boolean): Cell | undefined {
  const choice = item.page.choose(readings, item, list);
  return choice && { values: choice.values, source: sourceOf(choice.reading, item) };
}

function sourceOf(reading: Reading, item: Item): number {
  const { page } = item;
  if (reading.from === "run") return item.start;
  const scope = reading.from === "item" ? item : page.whole;
  const sources = page.sources(reading, scope);
  if (reading.from === "above") return sources[firstAtLeast(sources, item.start) - 1]!;
  return sources.find((source) => valuesAt(page, source, reading, scope.end).length > 0)!;
}

/** What a reading makes of one of its elements, reading no further than the tag `limit`. */
export function valuesAt(page: Item["page"], element: number, { take, cuts }: Reading, limit: number): string[] {
  const values: string[] = [];
  addCutValues(page.take(element, take, limit), cuts, values);
  return values;
}

/** The tag whose attribute is the cell's value, or that its text follows. The source, if there is none. */
export function tagOfValue(item: Item, { source, values }: Cell, take: Take): number {
  const { stretch } = coreOf({ item, element: source, elements: [source], take, text: values[0]!, values });
  // A stretch counts tags and texts by turns.
  return Math.floor(stretch[0] / 2);
}

/** A field with its readings. All that a strict one has of a reading is what it takes. */
export function fieldOf(grammar: Grammar, name: string): Field {
  if (grammar.kind === "general") return grammar.fields.find((field) => field.name === name)!;
  const captures = grammar.item.flatMap(tokensOf).flatMap((token) => (token.kind === "start" ? token.captures : []));
  const attribute = captures.find(({ field }) => field === name)?.attribute;
  const reading: Reading = { from: "item", path: [], take: attribute ? `@${attribute}` : "text", cuts: [] };
  return { ...grammar.fields.find((field) => field.name === name)!, readings: [reading] };
}
