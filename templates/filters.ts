import { NONE, type Outline } from "./outline.js";
import { patternSource } from "./patterns.js";
import { openingText, precedingText } from "./text.js";

/** A column's header is looked for in this many rows, since a title or a spanning row may come first. */
const HEADER_ROWS = 3;

/** The elements that come at `position` among those of the list that share their parent. */
export function nthOfParent({ parents }: Outline, elements: readonly number[], position: number): number[] {
  // Parents nest, so their counts form a stack: a later one is done with once an earlier one comes up.
  const counts = [{ parent: NONE, count: 0 }];
  const kept: number[] = [];
  for (let index = 0; index < elements.length; index++) {
    const element = elements[position > 0 ? index : elements.length - 1 - index]!;
    const parent = parents[element]!;
    while (counts[counts.length - 1]!.parent > parent) counts.pop();
    if (counts[counts.length - 1]!.parent < parent) counts.push({ parent, count: 0 });
    if (++counts[counts.length - 1]!.count === Math.abs(position)) kept.push(element);
  }
  if (position < 0) kept.reverse();
  return kept;
}

export function saying(outline: Outline, label: string): (element: number) => boolean {
  const pattern = new RegExp(`^${patternSource(label)}`, "u");
  const first = literalOrNothing(label.slice(0, 1));
  return (element) => pattern.test(openingText(outline, element, label.length + 1, first));
}

export function following(outline: Outline, label: string): (element: number) => boolean {
  const pattern = new RegExp(`${patternSource(label)}$`, "u");
  const last = literalOrNothing(label.slice(-1));
  return (element) => pattern.test(precedingText(outline, element, label.length + 1, last));
}

/** A brace may belong to a placeholder, which stands for other characters. */
function literalOrNothing(character: string): string {
  return character === "{" || character === "}" ? "" : character;
}

export function tableOfRow({ stream, parents }: Outline, row: number): number {
  const holder = Math.max(0, parents[row]!);
  return holder === 0 || stream.name(holder).text === "table" ? holder : parents[holder]!;
}

const pageColumns = new WeakMap<Outline, Float64Array>();

/** For each cell of the page, the number of the column that it starts in; NaN for other tags. */
function columnsOf(outline: Outline): Float64Array {
  let columns = pageColumns.get(outline);
  if (columns) return columns;
  const { stream, parents } = outline;
  const [td, th] = [stream.startKind("td"), stream.startKind("th")];
  const rowWidths = new Float64Array(stream.length);
  pageColumns.set(outline, (columns = new Float64Array(stream.length).fill(NaN)));
  for (let cell = 1; cell < stream.length; cell++) {
    const row = parents[cell]!;
    if ((stream.kinds[cell] !== td && stream.kinds[cell] !== th) || row === NONE) continue;
    columns[cell] = rowWidths[row]!;
    rowWidths[row]! += Number(outline.attribute(cell, "colspan")) || 1;
  }
  return columns;
}

/** A row's cells, each with the number of the column that it starts in. */
export function columnsOfRow(outline: Outline, row: number): Map<number, number> {
  const columns = columnsOf(outline);
  const cells = new Map<number, number>();
  for (let cell = outline.firstChild(row); cell !== NONE; cell = outline.nextSibling(cell)) {
    if (!Number.isNaN(columns[cell])) cells.set(cell, columns[cell]!);
  }
  return cells;
}

export function headerRows(outline: Outline, table: number): number[] {
  const rows: number[] = [];
  for (let tag = table + 1; tag < outline.closers[table]! && rows.length < HEADER_ROWS;) {
    const name = outline.parents[tag] === NONE ? "" : outline.stream.name(tag).text;
    if (name === "tr") rows.push(tag);
    tag = name === "tr" || name === "table" ? outline.tagAfter(tag) : tag + 1;
  }
  return rows;
}

/** Tests cells, in page order, for standing below the header that says `label`. */
export function standingUnder(outline: Outline, label: string): (cell: number) => boolean {
  const says = saying(outline, label);
  const columns = columnsOf(outline);
  const headerOf = (table: number): number => {
    let near = NONE;
    for (const row of headerRows(outline, table)) {
      for (const cell of columnsOfRow(outline, row).keys()) {
        if (openingText(outline, cell, label.length + 1, label[0]) === label) return cell;
        if (near === NONE && says(cell)) near = cell;
      }
    }
    return near;
  };
  const headers = new Map<number, number>();
  return (cell) => {
    const table = tableOfRow(outline, outline.parents[cell]!);
    let header = headers.get(table);
    if (header === undefined) headers.set(table, (header = headerOf(table)));
    return header !== NONE && cell > header && columns[cell] === columns[header];
  };
}
