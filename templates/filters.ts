import { NONE, type Outline } from "./outline.js";
import { patternSource } from "./patterns.js";
import { openingText, precedingText } from "./text.js";

/** A column's header is looked for in this many rows, since a title or a spanning row may come first. */
export const HEADER_ROWS = 3;

/** The elements that come at `position` among those of the list that share their parent. */
export function nthOfParent({ parents }: Outline, elements: readonly number[], position: number): number[] {
  const counts = new Map<number, number>();
  const kept: number[] = [];
  for (let index = 0; index < elements.length; index++) {
    const element = elements[position > 0 ? index : elements.length - 1 - index]!;
    const count = (counts.get(parents[element]!) ?? 0) + 1;
    counts.set(parents[element]!, count);
    if (count === Math.abs(position)) kept.push(element);
  }
  if (position < 0) kept.reverse();
  return kept;
}

export function saying(outline: Outline, label: string): (element: number) => boolean {
  const pattern = new RegExp(`^${patternSource(label)}`, "u");
  return (element) => pattern.test(openingText(outline, element, label.length + 1));
}

export function following(outline: Outline, label: string): (element: number) => boolean {
  const pattern = new RegExp(`${patternSource(label)}$`, "u");
  return (element) => pattern.test(precedingText(outline, element, label.length + 1));
}

export function tableOfRow({ stream, parents }: Outline, row: number): number {
  const holder = Math.max(0, parents[row]!);
  return holder === 0 || stream.names[holder]!.text === "table" ? holder : parents[holder]!;
}

/** A row's cells, each with the number of the column that it starts in. */
export function columnsOfRow(outline: Outline, row: number): Map<number, number> {
  const columns = new Map<number, number>();
  let column = 0;
  for (let cell = outline.firstChild(row); cell !== NONE; cell = outline.nextSibling(cell)) {
    const { text } = outline.stream.names[cell]!;
    if (text !== "td" && text !== "th") continue;
    columns.set(cell, column);
    column += Number(outline.attribute(cell, "colspan")) || 1;
  }
  return columns;
}

export function headerRows(outline: Outline, table: number): number[] {
  const rows: number[] = [];
  for (let tag = table + 1; tag < outline.closers[table]! && rows.length < HEADER_ROWS;) {
    const name = outline.parents[tag] === NONE ? "" : outline.stream.names[tag]!.text;
    if (name === "tr") rows.push(tag);
    tag = name === "tr" || name === "table" ? outline.tagAfter(tag) : tag + 1;
  }
  return rows;
}

/** Tests cells, in page order, for standing below the header that says `label`. */
export function standingUnder(outline: Outline, label: string): (cell: number) => boolean {
  const says = saying(outline, label);
  const headers = new Map<number, [cell: number, column: number] | undefined>();
  const rows = new Map<number, Map<number, number>>();
  return (cell) => {
    const row = outline.parents[cell]!;
    const table = tableOfRow(outline, row);
    if (!headers.has(table)) {
      const cells = headerRows(outline, table).flatMap((header) => [...columnsOfRow(outline, header)]);
      const exact = cells.find(([header]) => openingText(outline, header, label.length + 1) === label);
      headers.set(table, exact ?? cells.find(([header]) => says(header)));
    }
    const header = headers.get(table);
    if (header === undefined || cell <= header[0]) return false;
    if (!rows.has(row)) rows.set(row, columnsOfRow(outline, row));
    return rows.get(row)!.get(cell) === header[1];
  };
}
