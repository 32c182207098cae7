import { type Frame, type ItemSize, MAX_MARKUP } from "../../templates/baseline.js";
import { refusalMarks } from "../../templates/refusals.js";
import type { Values } from "../../templates/results.js";
import { kindOfTag, shortHash, survey } from "../../templates/survey.js";
import { ruleOf } from "../grammar/baseline.js";
import type { Baseline, Grammar } from "../grammar/grammar.js";
import { most, sortBy, spread, sum } from "../collections.js";
import { type Item, SamplePage } from "../induce/sample-page.js";
import { commonCues, elementCues, itemCues, pathCues, valueCues } from "./cues.js";
import { columnOf, commonestFirst, figuresOfColumn, quantile } from "./figures.js";
import { tokenAt, tokensOfItem } from "./item-tokens.js";
import { nextCaption } from "./next-link.js";
import { type Observation, observe } from "./observe.js";
import { type Cell, cellOf, fieldOf, tagOfValue } from "./sources.js";

/** This many items say enough of the markup, and this many records of the values, however long the list is. */
const SAMPLED_ITEMS = 24;
const CUED_ITEMS = 8;
const SAMPLED_RECORDS = 400;
/** Enough hashes to know a frame again, and few enough for one line of the file. */
const FRAME_MARKS = 24;

/** The grammar with a baseline: what drift checks need to know of pages that it reads well. */
export async function profiled<G extends Grammar>(grammar: G, pages: readonly (string | SamplePage)[]): Promise<G> {
  const samples = pages.map((page) => (typeof page === "string" ? new SamplePage(page, "page") : page));
  const seen = await Promise.all(samples.map((page) => observe(grammar, page)));
  return seen.some(({ items }) => items.length > 0) ? { ...grammar, baseline: baselineOf(grammar, seen) } : grammar;
}

interface Entry {
  readonly item: Item;
  readonly record: Values;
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
  const next = grammar.kind === "general" && seen.map(({ page }) => nextCaption(grammar.next, page)).find(Boolean);
  return {
    items: all.length,
    size,
    item: tokens.symbols,
    cues: commonCues(
      spread(items, CUED_ITEMS).map((item) => itemCues(item, grammar.kind === "general" ? grammar.item.path : [])),
    ),
    markup: markupOf(items),
    frame: frameOf(seen, size),
    ...(next && { next }),
    fields: grammar.fields.map(({ name }) => {
      const place = placeOf(grammar, name, usual!);
      const at = place ? tokenAt(tokens, place.tag) + 1 : 0;
      const cues = spread(sample, CUED_ITEMS).flatMap((entry) => {
        const cell = placeOf(grammar, name, entry);
        if (!cell) return [];
        const ofPath = pathCues(entry.item.page, cell.source, fieldOf(grammar, name).readings[0]!.path);
        return [[...elementCues(entry.item, cell.source), ...valueCues(cell.values), ...ofPath]];
      });
      const rule = shortHash(ruleOf(grammar, name));
      return { name, ...figuresOfColumn(columnOf(records, name)), ...(at > 0 && { at }), rule, cues: commonCues(cues) };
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
  const ownRefusals = listing.flatMap(({ page }) => refusalMarks(page.outline));
  return {
    marks: [...new Set([...marks.map(([mark]) => mark), ...ownRefusals])].sort(),
    lookalikes: most(frames, ({ lookalikes }) => lookalikes),
    text: most(frames, ({ text }) => text),
    signs: [...signs].sort(),
  };
}

/** Where a field's value stands in an item. A strict grammar does not say, so there it is looked for. */
function placeOf(grammar: Grammar, name: string, { item, record }: Entry): (Cell & { tag: number }) | undefined {
  const values = [record[name] ?? []].flat();
  if (values.length === 0) return undefined;
  const { readings } = fieldOf(grammar, name);
  if (grammar.kind === "general") {
    const cell = cellOf(readings, item, values.length > 1)!;
    return { ...cell, tag: tagOfValue(item, cell, readings[0]!.take) };
  }
  const { page, start, end } = item;
  const { take } = readings[0]!;
  if (take === "text") {
    const tag = tagOfValue(item, { values, source: start }, take);
    return { values, tag, source: page.outline.owners[tag]! };
  }
  const tag = tagsOf(item).find((one) => page.isElement(one) && page.take(one, take, end) === values[0]) ?? start;
  return { values, tag, source: tag };
}
