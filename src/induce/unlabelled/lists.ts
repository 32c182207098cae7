import { firstAtLeast } from "../../../templates/sorted.js";
import { groupBy, mean, most, remember, sortBy, spread, sum, uniqueBy } from "../../collections.js";
import type { Item, SamplePage } from "../sample-page.js";
import { isHeading } from "./names.js";
import { type Layout, type Part, layoutOf } from "./parts.js";

/** Stretches of a page that repeat one pattern. */
export interface List {
  /** In page order. */
  readonly items: readonly Item[];
  /** The parts of some of the items, spread evenly over the list. */
  readonly sample: readonly (readonly Part[])[];
  /** How much it looks like what the page is about. Only the order of scores means anything. */
  readonly score: number;
}

/** Fewer values than two items of two, or four of one, are no pattern. */
const MIN_VALUES = 4;
/** A list is judged by this many of its items, and an item by this many of its parts, which keeps the work linear. */
const SAMPLED_ITEMS = 30;
const MAX_PARTS = 150;
/** A longer text says no more about being content. */
const FULL_LENGTH = 300;
/** Class names mislead at times, so a list that is marked as no content keeps this much of its score. */
const ASIDE_WEIGHT = 0.1;
/** Items with fewer full columns than this are bare links or paragraphs, which pages have many of besides. */
const MIN_RECORD_WIDTH = 1.5;
const BARE_WEIGHT = 0.3;
/** A run of siblings repeats just as well from its middle, so one that opens with no heading or link counts less. */
const MID_RUN_WEIGHT = 0.75;
/** What an item holds counts for less than how many there are, or two halves of the page would win. */
const DAMPING = 0.7;

/** The lists of a page, the one most likely to be its main list first. Menus and the like are left out. */
export function findLists(page: SamplePage): List[] {
  const layout = layoutOf(page);
  const tags = layout.parts.map(({ tag }) => tag);
  const partsOf = ({ start, end }: Item): Part[] => {
    const first = firstAtLeast(tags, start);
    return layout.parts.slice(first, Math.min(first + MAX_PARTS, firstAtLeast(tags, end)));
  };
  const lists = candidateStarts(layout, partsOf).flatMap((starts) =>
    [false, true].map((isRun) => {
      const items = page.scopes(starts, isRun).map((scope) => ({ ...scope, page }));
      const sample = spread(items, SAMPLED_ITEMS).map(partsOf);
      return {
        items,
        sample,
        score: scoreOf(sample, items.length) * (isRun && !opensWithTitle(page, sample) ? MID_RUN_WEIGHT : 1),
      };
    }),
  );
  return sortBy(
    lists.filter(({ score }) => score > 0),
    ({ score }) => -score,
  );
}

function opensWithTitle(page: SamplePage, sample: List["sample"]): boolean {
  return mean(sample, ([part]) => part !== undefined && (part.kind === "link" || isHeading(page, part.holder))) > 0.5;
}

/** Each family of elements, and those of it that share a parent, a class, or the role of their first text. */
function candidateStarts({ page, families }: Layout, partsOf: (item: Item) => Part[]): number[][] {
  const groups = new Map<string, number[]>();
  for (let element = 1; element < families.length; element++) {
    const opening = page.isElement(element) && partsOf(page.scopeOf(element)).find(({ kind }) => kind === "text");
    if (!opening) continue;
    const classes = page.classes(element).map((name) => `.${name}`);
    for (const trait of ["", `in ${page.parentOf(element)}`, opening.role, ...classes])
      remember(groups, `${families[element]} ${trait}`, () => []).push(element);
  }
  return uniqueBy(
    [...groups.values()].filter(({ length }) => length > 1),
    (starts) => starts.join(),
  );
}

/**
 * Seen as a table with a column for each role, a main list has many rows and many full columns, its text is long
 * and differs from row to row, each row links somewhere else, and no role comes twice in a row.
 */
function scoreOf(sample: List["sample"], count: number): number {
  const cells = sample.flatMap((parts) => [...groupBy(parts, ({ role }) => role).values()]);
  const columns = [...groupBy(cells, ([part]) => part!.role).values()].map((column) => {
    const values = [...new Set(column.map((cell) => cell.map(({ value }) => value).join(" ")))];
    const variety = (values.length - 1) / (sample.length - 1);
    return { kind: column[0]![0]!.kind, fill: column.length / sample.length, values, variety };
  });
  const texts = columns.filter(({ kind }) => kind === "text");
  const width = sum(columns, ({ fill, kind }) => (kind === "link" ? 0 : fill ** 3));
  if (width * count < MIN_VALUES || !texts.some(({ variety }) => variety > 0)) return 0;

  const lengths = (values: string[]): number => sum(values, ({ length }) => Math.sqrt(Math.min(length, FULL_LENGTH)));
  const text = sum(texts, ({ fill, values }) => fill ** 2 * lengths(values)) / sample.length;
  const linking = 1 + most(columns, ({ kind, variety }) => (kind === "link" ? variety : 0));
  const repeats = mean(cells, ({ length }) => length);
  const content = mean(sample.flat(), ({ isAside }) => !isAside);
  const isBare = width < MIN_RECORD_WIDTH;
  if (isBare && content === 0) return 0;
  const kind = (content + ASIDE_WEIGHT) * (isBare ? BARE_WEIGHT : 1);
  return count * linking * kind * ((text * width) / repeats) ** DAMPING;
}
