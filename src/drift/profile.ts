import { type Frame, type ItemSize, MAX_MARKUP } from "../../templates/baseline.js";
import type { Values } from "../../templates/results.js";
import { kindOfTag, shortHash, survey } from "../../templates/survey.js";
import { ruleOf } from "../grammar/baseline.js";
import type { Baseline, Grammar } from "../grammar/grammar.js";
import { most, sortBy, spread, sum } from "../induce/collections.js";
import { type Item, SamplePage } from "../induce/sample-page.js";
import { columnOf, commonestFirst, figuresOfColumn, quantile } from "./figures.js";
import { type ItemTokens, tokensOfItem } from "./item-tokens.js";
import { type Observation, observe } from "./observe.js";

/** This many items say enough of the markup, and this many records of the values, however long the list is. */
const SAMPLED_ITEMS = 24;
const SAMPLED_RECORDS = 400;
/** Enough hashes to know a frame again, and few enough for one line of the file. */
const FRAME_MARKS = 24;

/** The grammar with a baseline: what drift checks need to know of pages that it reads well. */
export async function profiled<G extends Grammar>(grammar: G, pages: readonly (string | SamplePage)[]): Promise<G> {
  const samples = pages.map((page) => (typeof page === "string" ? new SamplePage(page, "page") : page));
  const seen = await Promise.all(samples.map((page) => observe(grammar, page)));
  return seen.some(({ items }) => items.length > 0) ? { ...grammar, baseline: baselineOf(grammar, seen) } : grammar;
}

function baselineOf(grammar: Grammar, seen: readonly Observation[]): Baseline {
  const all = seen.flatMap(({ items, result }) => items.map((item, at) => ({ item, record: result.records[at]! })));
  const sample = spread(all, SAMPLED_ITEMS);
  const items = sample.map(({ item }) => item);
  const size = sizeOf(items);
  // The usual item shows as many fields as any, and is of middling size.
  const [usual] = sortBy(sample, ({ item, record }) => {
    const offSize = Math.abs(item.end - item.start - size.tags);
    return offSize / (offSize + 1) - fieldsShown(record);
  });
  const tokens = tokensOfItem(usual!.item);
  const records = spread(all, SAMPLED_RECORDS).map(({ record }) => record);
  return {
    items: all.length,
    size,
    item: tokens.symbols,
    markup: markupOf(items),
    frame: frameOf(seen, size),
    fields: grammar.fields.map(({ name }) => {
      const at = placeOf(grammar, name, usual!.item, usual!.record, tokens);
      const rule = shortHash(ruleOf(grammar, name));
      return { name, ...figuresOfColumn(columnOf(records, name)), ...(at > 0 && { at }), rule };
    }),
  };
}

function fieldsShown(record: Values): number {
  return sum(Object.values(record), (value) => Boolean(value?.length));
}

function tagsOf({ start, end }: Item): number[] {
  return Array.from({ length: end - start }, (_, index) => start + index);
}

export function sizeOf(items: readonly Item[]): ItemSize {
  const median = (measure: (item: Item) => number): number => quantile(items.map(measure), 0.5);
  return {
    tags: median(({ start, end }) => end - start + 1),
    text: median((item) => sum(tagsOf(item), (tag) => item.page.piece(tag).length)),
  };
}

function markupOf(items: readonly Item[]): string[] {
  const kinds = items.flatMap(({ page, ...scope }) =>
    tagsOf({ page, ...scope }).flatMap((tag) => (tag > 0 && page.isElement(tag) ? kindOfTag(page.outline, tag) : [])),
  );
  const commonest = commonestFirst(kinds).slice(0, MAX_MARKUP);
  return commonest.map(([kind]) => shortHash(kind)).sort();
}

/** The marks that most pages share come first. Among equals, the lowest hashes are a fair and a stable sample. */
function frameOf(seen: readonly Observation[], size: ItemSize): Frame {
  const listing = seen.filter(({ items }) => items.length > 0);
  const frames = listing.map(({ page, items }) => survey(page.outline, items, size));
  const marks = commonestFirst(frames.flatMap((frame) => frame.marks).sort()).slice(0, FRAME_MARKS);
  const signs = new Set(frames.flatMap((frame) => frame.signs));
  if (frames.some((frame) => !frame.signs.includes("closed"))) signs.delete("closed");
  return {
    marks: marks.map(([mark]) => mark).sort(),
    lookalikes: most(frames, ({ lookalikes }) => lookalikes),
    text: most(frames, ({ text }) => text),
    signs: [...signs].sort(),
  };
}

/** The number of the token that a field's value comes from, or 0 if it is not in the item. */
function placeOf(grammar: Grammar, name: string, item: Item, record: Values, { tags }: ItemTokens): number {
  if (grammar.kind === "strict" || !record[name]?.length) return 0;
  const { page } = item;
  const { readings } = grammar.fields.find((field) => field.name === name)!;
  const reading = readings.find((one) => page.read(one, item, false).length > 0)!;
  return reading.from === "item" ? tags.indexOf(page.sources(reading, item)[0]!) + 1 : 0;
}
