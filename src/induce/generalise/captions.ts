import { columnsOfRow, headerRows, tableOfRow } from "../../../templates/filters.js";
import { NONE } from "../../../templates/outline.js";
import type { SamplePage } from "../sample-page.js";
import type { Features } from "./model.js";
import { patternOf, tokenise } from "./shapes.js";

// Texts that may be the same in every item, such as "Price:", and so can serve as landmarks.

const MAX_CAPTION_LENGTH = 40;
/** A caption stands at most this many tags from what it names. */
const CAPTION_REACH = 12;

function asCaption(text: string): string | undefined {
  return /\p{L}/u.test(text) && text.length <= MAX_CAPTION_LENGTH ? patternOf(tokenise(text)) : undefined;
}

/** The tag whose text is the first in an element. */
export function openingPiece(page: SamplePage, element: number): number {
  const end = Math.min(page.outline.closers[element]!, element + CAPTION_REACH);
  for (let tag = element; tag < end; tag++) if (page.piece(tag) !== "") return tag;
  return NONE;
}

/** What an element opens with, up to a colon or a number, if that comes before the tag `before`. */
export function openingCaption(page: SamplePage, element: number, before = Infinity): string | undefined {
  const tag = openingPiece(page, element);
  return tag === NONE || tag >= before ? undefined : asCaption(/^[^:：\d]*[:：]?/.exec(page.piece(tag))![0].trim());
}

/** The number and unit that an element opens with, such as "{number} rooms". */
export function measureCaption(page: SamplePage, element: number): string | undefined {
  return asCaption(/^\d[\d.,]* ?\p{L}{1,20}/u.exec(page.text(element))?.[0] ?? "");
}

/** The tag whose text is the last before an element. */
export function precedingPiece(page: SamplePage, element: number, from = 0): number {
  for (let tag = element - 1; tag >= Math.max(from, element - CAPTION_REACH); tag--)
    if (page.piece(tag) !== "") return tag;
  return NONE;
}

export function precedingCaption(page: SamplePage, element: number, from = 0): string | undefined {
  const tag = precedingPiece(page, element, from);
  if (tag === NONE) return undefined;
  const piece = page.piece(tag);
  return asCaption(piece) ?? asCaption(/[^ ]+$/.exec(piece)![0]);
}

/** The headers above a table cell. */
export function columnCaptions(page: SamplePage, cell: number): string[] {
  if (!/^t[dh]$/.test(page.nameOf(cell))) return [];
  const { outline } = page;
  const row = page.parentOf(cell);
  const column = columnsOfRow(outline, row).get(cell);
  const cells = headerRows(outline, tableOfRow(outline, row))
    .filter((header) => header < row)
    .flatMap((header, rank) =>
      [...columnsOfRow(outline, header)].filter(([one]) => rank === 0 || page.nameOf(one) === "th"),
    );
  return cells.flatMap(([header, at]) => (at === column && asCaption(page.text(header).replaceAll("\n", " "))) || []);
}

/** A caption such as "Authors:" that also fits where the list after it has one value. */
export function inEitherNumber(caption: string): string {
  return caption.replace(/(?<=[A-Za-z][a-z]{2})(?:ie|(?<!s))s:$/, "{any}");
}

export function captionFeatures(caption: string): Features {
  return {
    colon: /[:：]$/.test(caption),
    numbered: caption.includes("{number}"),
    length: Math.min(caption.length, MAX_CAPTION_LENGTH) / MAX_CAPTION_LENGTH,
    manyWords: caption.split(" ").length > 3,
  };
}
