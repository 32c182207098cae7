import type { SamplePage } from "../induce/sample-page.js";
import { holds } from "./picks.js";
import type { Row } from "./protocol.js";

/** A value that the user vouches for. One that was typed has no element. */
export interface Pinned {
  readonly value: string;
  readonly element?: number;
}

/** What is known of one item. */
export interface Mark {
  readonly page: SamplePage;
  /** An element in the item, by which it is known again when the rule for items changes. */
  readonly anchor: number;
  /** No values say that the item lacks the field. */
  readonly values: ReadonlyMap<string, readonly Pinned[]>;
}

/** All that the user has said. It is never changed in place, so undo only has to keep the earlier ones. */
export interface Labels {
  readonly fields: readonly { readonly name: string; readonly list: boolean }[];
  readonly marks: readonly Mark[];
  /** Records that must not come out. */
  readonly rejects: readonly Mark[];
}

export const noLabels: Labels = { fields: [], marks: [], rejects: [] };

/** A row's first values are enough to tell which item is meant, and the user has not checked the rest. */
const IDENTIFYING_FIELDS = 2;

export function isMarkOf(page: SamplePage, row: Row): (mark: Mark) => boolean {
  return (mark) => mark.page === page && holds(row, mark.anchor);
}

/** Says what a field is in a row. */
export function withCell(labels: Labels, page: SamplePage, row: Row, field: string, values: readonly Pinned[]): Labels {
  const earlier = labels.marks.find(isMarkOf(page, row));
  const others = Object.entries(row.cells).filter(
    ([name, cell]) => name !== field && cell.some(({ element }) => holds(row, element)),
  );
  const known = earlier?.values ?? others.slice(0, IDENTIFYING_FIELDS);
  const anchor = earlier?.anchor ?? others[0]?.[1][0]!.element ?? values[0]?.element ?? row.start;
  const mark = { page, anchor, values: new Map<string, readonly Pinned[]>([...known, [field, values]]) };
  return earlier
    ? { ...labels, marks: labels.marks.map((one) => (one === earlier ? mark : one)) }
    : { ...labels, marks: [...labels.marks, mark] };
}

/** Gives a field another name in all marks and rejects, or with no name takes it out of them. */
export function withValuesMoved(labels: Labels, from: string, to?: string): Labels {
  const moved = (mark: Mark): Mark => {
    const values = new Map(mark.values);
    if (to !== undefined && values.has(from)) values.set(to, values.get(from)!);
    values.delete(from);
    return { ...mark, values };
  };
  const [marks, rejects] = [labels.marks, labels.rejects].map((some) => some.map(moved).filter(showsAValue));
  return { ...labels, marks: marks!, rejects: rejects! };
}

export function showsAValue({ values }: Mark): boolean {
  return [...values.values()].some(({ length }) => length > 0);
}

/** The learner needs a value for each field. Where no mark has one, the fullest of the rows lends its own. */
export function withEveryFieldShown(labels: Labels, page: SamplePage, rows: readonly Row[]): Labels {
  return labels.fields.reduce((shown, { name }) => {
    if (shown.marks.some(({ values }) => values.get(name)?.length)) return shown;
    const cellOf = (row: Row): readonly Pinned[] => row.cells[name] ?? [];
    const worth = (row: Row): number =>
      Object.values(row.cells).filter(({ length }) => length > 0).length + Math.min(cellOf(row).length, 2);
    const able = rows.filter(
      (row) => cellOf(row).length > 0 && !shown.marks.find(isMarkOf(page, row))?.values.has(name),
    );
    const best = able.reduce((a, b) => (worth(b) > worth(a!) ? b : a), able[0]);
    return best ? withCell(shown, page, best, name, cellOf(best)) : shown;
  }, labels);
}
