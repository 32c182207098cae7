import { firstAtLeast } from "../../templates/sorted.js";
import { observe } from "../drift/observe.js";
import { valuesAt } from "../drift/sources.js";
import type { Field, Grammar, Reading } from "../grammar/grammar.js";
import { remember } from "../collections.js";
import { findSpots, spotsWithin } from "../induce/labels/spots.js";
import type { Item, SamplePage } from "../induce/sample-page.js";
import type { Row } from "./protocol.js";

/** The records that a grammar reads from a page, with the place of each value, which a parser does not tell. */
export async function locate(grammar: Grammar, page: SamplePage): Promise<Row[]> {
  const { result, items } = await observe(grammar, page);
  const outside = new Map<Reading, number[]>();
  const elementsOf = ({ readings }: Field, item: Item): number[] => {
    const reading = page.choose(readings, item, false)?.reading;
    if (!reading || reading.from === "run") return [];
    if (reading.from === "item") return giving(reading, item);
    const all = remember(outside, reading, () => giving(reading, { ...page.whole, page }));
    return reading.from === "page" ? all : [all[firstAtLeast(all, item.start) - 1]!];
  };
  return items.map((item, index) => {
    const record = result.records[index]!;
    const cells = grammar.fields.map((field) => {
      const values = [record[field.name] ?? []].flat();
      // A strict grammar has no paths, so its values are looked for.
      const elements =
        "readings" in field
          ? elementsOf(field, item)
          : values.map((value) => spotsWithin(findSpots(page, value), item)[0]?.holder);
      return [
        field.name,
        values.map((value, at) => ({ value, element: elements[at] ?? elements[0] ?? item.start })),
      ] as const;
    });
    return { start: item.start, end: item.end, cells: Object.fromEntries(cells) };
  });
}

/** The element of each value that a reading gives. */
function giving(reading: Reading, { page, ...scope }: Item): number[] {
  return page
    .sources(reading, scope)
    .flatMap((element) => valuesAt(page, element, reading, scope.end).map(() => element));
}
