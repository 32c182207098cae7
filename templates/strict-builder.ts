import type { Knowledge } from "./baseline.js";
import { checked } from "./drift.js";
import { isLink, linkResolver } from "./links.js";
import { Outline } from "./outline.js";
import { Page, type Scope } from "./page.js";
import { Records, topSkipMissing } from "./records.js";
import type { Options, Result } from "./result-types.js";
import type { Values } from "./results.js";
import type { Field, Take } from "./rules.js";
import type { TagStream } from "./tag-stream.js";
import { textBetween } from "./text.js";

/** A strict grammar finds the fields itself: it sets a field's mark before each token that the field takes. */
export interface StrictTable extends Knowledge {
  readonly fields: readonly Pick<Field<unknown>, "name" | "count">[];
  readonly marks: readonly StrictMark[];
}

export interface StrictMark {
  readonly mark: string;
  /** An index into the fields. */
  readonly field: number;
  readonly take: Take;
}

export interface StrictOptions extends Options {
  /** Is told where each record stands, with the trash before it. pagegram measures a baseline by this. */
  onItems?: (items: Scope[]) => void;
}

export const StrictSign = { listStart: "list_start", itemEnd: "item_end" } as const;

export function buildStrict(stream: TagStream, table: StrictTable, options?: StrictOptions): Result<Values> {
  const outline = new Outline(stream);
  const page = new Page<never>(outline, () => []);
  const resolve = linkResolver(outline, options?.baseUrl);
  const marks = new Map(table.marks.map((mark) => [mark.mark, mark]));
  const records = new Records(table.fields);
  let found: string[][] = table.fields.map(() => []);
  let textStarts: (number | undefined)[] = [];
  let itemStart = 0;
  let hasList = false;

  for (let index = 0; index < stream.marks.length; index++) {
    const name = stream.marks.nameAt(index);
    let tag = stream.marks.tagAt(index);
    if (name === StrictSign.listStart) {
      hasList = true;
      itemStart = tag;
    }
    if (name === StrictSign.itemEnd) {
      records.add(found, { start: itemStart, end: tag });
      itemStart = tag;
      found = table.fields.map(() => []);
      textStarts = [];
    }
    const mark = marks.get(name);
    if (mark === undefined) continue;
    const { field, take } = mark;
    const values = found[field]!;
    if (take !== "text") {
      const value = page.take(tag, take, tag);
      if (value !== "") values.push(isLink({ take, cuts: [] }) ? resolve(value) : value);
      continue;
    }
    // Several texts of a single field are one value with markup inside; it is read when its last one comes.
    const start = table.fields[field]!.count === "list" ? tag - 1 : (textStarts[field] ??= tag - 1);
    if (table.fields[field]!.count !== "list" && continues(stream, index)) continue;
    while (tag < stream.length && stream.name(tag) === stream.nameless) tag++;
    const text = textBetween(outline, start, tag).replaceAll("\n", " ");
    if (text !== "") values.push(text);
  }
  const problems = hasList ? records.problems() : [topSkipMissing()];
  options?.onItems?.(records.scopes);
  return checked({ records: records.kept, next: null, problems }, outline, records.scopes, table);
}

/** Whether the mark at `index` is set again in the same item. */
function continues({ marks }: TagStream, index: number): boolean {
  for (let later = index + 1; later < marks.length && marks.nameAt(later) !== StrictSign.itemEnd; later++) {
    if (marks.nameAt(later) === marks.nameAt(index)) return true;
  }
  return false;
}
