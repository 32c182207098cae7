import { checked } from "./drift.js";
import { isLink, linkResolver } from "./links.js";
import { markedPage } from "./marked-page.js";
import type { Page, Scope } from "./page.js";
import { Records, topSkipMissing } from "./records.js";
import type { Options, Result } from "./result-types.js";
import type { Values } from "./results.js";
import { firstAtLeast } from "./sorted.js";
import type { Reading } from "./rules.js";
import type { Table } from "./table.js";
import type { TagStream } from "./tag-stream.js";

/** Makes the records from a stream whose marks are the table's landmarks. */
export function build(stream: TagStream, table: Table<string>, options?: Options): Result<Values> {
  return readPage(markedPage(stream), table, options);
}

export function readPage<L>(page: Page<L>, table: Table<L>, options?: Options): Result<Values> {
  const { result, items } = readItems(page, table, options);
  return checked(result, page.outline, items, table);
}

/** What the rules alone make of a page, with the scope of each record. */
export function readItems<L>(
  page: Page<L>,
  table: Table<L>,
  options?: Options,
): { result: Result<Values>; items: Scope[] } {
  const resolve = linkResolver(page.outline, options?.baseUrl);
  const valuesOf = (readings: readonly Reading<L>[], item: Scope, list: boolean): string[] => {
    const choice = page.choose(readings, item, list);
    if (choice === undefined) return [];
    return options?.baseUrl !== undefined && isLink(choice.reading) ? choice.values.map(resolve) : choice.values;
  };
  // A heading or a page-level value alone makes no record.
  const inItem = table.fields.map(({ readings }) => readings.some(({ from }) => from === "item" || from === "run"));
  const items = findItems(page, table);
  const records = new Records(table.fields);
  const { fields } = table;
  const found: string[][] = [];
  for (const item of items ?? []) {
    let isRecord = false;
    for (let index = 0; index < fields.length; index++) {
      found[index] = valuesOf(fields[index]!.readings, item, fields[index]!.count === "list");
      isRecord ||= found[index]!.length > 0 && (inItem[index]! || !inItem.includes(true));
    }
    if (isRecord) records.add(found, item);
  }
  const result = {
    records: records.kept,
    next: valuesOf(table.next, page.whole, false)[0] ?? null,
    problems: items ? records.problems() : [topSkipMissing()],
  };
  return { result, items: records.scopes };
}

/** The items of a page, or nothing if it lacks the top-skip. */
export function findItems<L>(page: Page<L>, table: Pick<Table<L>, "topSkip" | "item" | "trash">): Scope[] | undefined {
  const [top] = page.select(table.topSkip, page.whole);
  if (top === undefined) return undefined;
  if (table.item.path.length === 0) return [{ start: 0, end: page.whole.end }];
  const starts = page.select(table.item.path, page.whole);
  let items = page.scopes(starts.slice(firstAtLeast(starts, top)), table.item.run);
  for (const path of table.trash) {
    const trash = page.sources({ from: "page", path, take: "text" }, page.whole);
    // An item in trash goes, and a run stops where trash begins.
    items = items.flatMap(({ start, end }) => {
      const next = firstAtLeast(trash, start + 1);
      if (next > 0 && start < page.outline.tagAfter(trash[next - 1]!)) return [];
      const after = trash[firstAtLeast(trash, page.outline.tagAfter(start))] ?? end;
      return { start, end: Math.min(end, after) };
    });
  }
  return items;
}
