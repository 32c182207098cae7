import { textBetween } from "../../../templates/text.js";
import { groupBy } from "../../collections.js";
import type { SamplePage } from "../sample-page.js";
import type { List } from "./lists.js";
import type { Part } from "./parts.js";

/** The parts that play one role in the sampled items of a list. */
export interface Column {
  readonly kind: Part["kind"];
  /** The words, such as "Price:", that stand before each value. */
  readonly caption: string | undefined;
  /** Whether an item has any number of them. */
  readonly isList: boolean;
  /** For each sampled item. Captions are cut off. */
  readonly cells: readonly (readonly Part[])[];
}

/** A column or a caption must show in this share of the items, or it is an ornament of a few. */
const MIN_FILL = 0.5;
/** A role that comes equally often in this share of the items is so many columns, and otherwise one list. */
const MIN_STEADINESS = 0.8;
const MAX_GAP_LENGTH = ", and".length;

/** The columns of a list whose values differ from item to item. */
export function columnsOf({ items, sample }: List): Column[] {
  const { page } = items[0]!;
  const isCommon = (rows: readonly unknown[]): boolean => rows.length >= Math.max(2, MIN_FILL * sample.length);
  const guessed = sample.map((parts) => parts.map((part, at) => withCaption(page, part, parts[at - 1], parts[at - 2])));
  const uses = groupBy(guessed.flat(), ({ caption }) => caption);
  const entries = guessed.flatMap((row, index) =>
    row.map((entry, at) =>
      entry.caption !== undefined && isCommon(uses.get(entry.caption)!)
        ? { ...entry, index }
        : { part: sample[index]![at]!, caption: undefined, index },
    ),
  );
  return [...groupBy(entries, ({ part, caption }) => `${part.role} ${caption}`).values()]
    .flatMap((group): Column[] => {
      const byItem = groupBy(group, ({ index }) => index);
      const cells = sample.map((_, index) => byItem.get(index)?.map(({ part }) => part) ?? []);
      return split(page, cells).map((column) => ({ kind: group[0]!.part.kind, caption: group[0]!.caption, ...column }));
    })
    .filter((column) => isCommon(column.cells.filter(({ length }) => length > 0)) && varietyOf(column) > 1);
}

/** How many different values a column has. */
export function varietyOf({ cells }: Column): number {
  return new Set(cells.flatMap((cell) => (cell.length > 0 ? cell.map(({ value }) => value).join() : []))).size;
}

function split(page: SamplePage, cells: Column["cells"]): Pick<Column, "cells" | "isList">[] {
  const filled = cells.filter(({ length }) => length > 0);
  const counts = [...groupBy(filled, ({ length }) => length)];
  const steady = counts.find(([, some]) => some.length >= MIN_STEADINESS * filled.length)?.[0];
  if (steady === undefined && filled.every((cell) => isEnumeration(page, cell))) return [{ cells, isList: true }];
  return Array.from({ length: steady ?? 1 }, (_, at) => ({
    cells: cells.map((cell) => cell.slice(at, at + 1)),
    isList: false,
  }));
}

/** Whether parts are elements of their own, in a row, with at most a word such as "and" between them. */
function isEnumeration(page: SamplePage, parts: readonly Part[]): boolean {
  return parts.every(({ holder, value }, at) => {
    const gap = at === 0 ? "" : textBetween(page.outline, page.outline.closers[parts[at - 1]!.holder]!, holder);
    return page.text(holder) === value && gap.length <= MAX_GAP_LENGTH;
  });
}

/** Guesses at a caption: the words up to a colon, or the text before, if that ends in one or is a term. */
function withCaption(page: SamplePage, part: Part, ...earlier: (Part | undefined)[]): { part: Part; caption?: string } {
  if (part.kind !== "text") return { part };
  const [, caption, value] = /^([^\d:：]{2,30})[:：]\s*(?!\/\/)(.+)$/.exec(part.value) ?? [];
  if (caption && value) return { part: { ...part, value }, caption };
  const before = earlier.find((one) => one?.kind === "text");
  const names = before && (/[:：]$/.test(before.value) || /^(?:dt|label)$/.test(page.nameOf(before.holder)));
  return names ? { part, caption: before.value } : { part };
}
