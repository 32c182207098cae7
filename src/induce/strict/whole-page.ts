import { type Part, type StrictGrammar, type Token, fieldsOf, isGroup, symbolOf } from "../../grammar/grammar.js";
import { least } from "../../collections.js";
import type { Task } from "../labels/task.js";
import { type Stretch, occursAt } from "./find-next-item.js";
import { incorporateItem } from "./incorporate-item.js";
import { generaliseRepetitions } from "./repetitions.js";

/** Step 5: from the item grammar and the items that were found, a grammar for the whole page. */
export function grammarWholePage(
  page: readonly Token[],
  itemGrammar: readonly Part[],
  found: readonly Stretch[],
  fields: Task["fields"],
): StrictGrammar {
  const { before, after } = extension(page, found);
  const items = found.map(({ begin, end }) => ({ begin: begin - before, end: end + after }));
  const first = found[0]!;
  const extended = [
    ...page.slice(first.begin - before, first.begin),
    ...itemGrammar,
    ...page.slice(first.end, first.end + after),
  ];
  const lists = new Set(fields.flatMap(({ name, list }) => (list ? name : [])));
  const item = generaliseRepetitions(extended, lists);
  const isRequired = (name: string): boolean =>
    item.some((part) => !isGroup(part) && part.kind === "text" && fieldsOf(part).includes(name));
  return {
    kind: "strict",
    topSkip: topSkip(page, items[0]!.begin),
    item,
    fields: fields.map(({ name, list }) => ({ name, count: list ? "list" : isRequired(name) ? "one" : "optional" })),
    trash: generaliseRepetitions(trashGrammar(page, items), lists),
  };
}

/** A label may be narrower than its item. What all items have just before or just after them is theirs too. */
function extension(page: readonly Token[], items: readonly Stretch[]): { before: number; after: number } {
  if (items.length < 2) return { before: 0, after: 0 };
  const room = least(
    items.slice(1).map(({ begin }, at) => begin - items[at]!.end),
    (gap) => gap,
  );
  const allShare = (placeOf: (item: Stretch) => number): boolean =>
    items.every(
      (item) => page[placeOf(item)] && symbolOf(page[placeOf(item)]!) === symbolOf(page[placeOf(items[0]!)]!),
    );
  let [before, after] = [0, 0];
  // End tags close this item and start tags open the next, so each side takes its own kind first.
  while (after < room && allShare(({ end }) => end + after) && page[items[0]!.end + after]!.kind !== "start") after++;
  while (before + after < room && allShare(({ begin }) => begin - before - 1)) before++;
  while (before + after < room && allShare(({ end }) => end + after)) after++;
  return { before, after };
}

/** The shortest stretch just above the first item that occurs nowhere higher on the page. */
function topSkip(page: readonly Token[], begin: number): Token[] {
  let ends = Array.from({ length: begin }, (_, end) => end);
  let length = 0;
  while (ends.length > 0 && length < begin) {
    length++;
    ends = ends.filter((end) => occursAt(page, [page[begin - length]!], end - length));
  }
  return page.slice(begin - length, begin);
}

/** What lies between the items is gathered in the same way as the items themselves. */
function trashGrammar(page: readonly Token[], items: readonly Stretch[]): Part[] {
  const [first = [], ...later] = items.slice(1).map(({ begin }, at) => page.slice(items[at]!.end, begin));
  return later.reduce<Part[]>(incorporateItem, first);
}
