import { decodeHTML } from "./entities.js";
import { NONE, type Outline } from "./outline.js";
import { Trait } from "./tag-names.js";

// Text comes out of this file with "\n" where a reader sees a line break, so that cuts can use it.
// Until then a break is a character that is no white space and that no entity decodes to.
const BREAK = "\0";

/** A label is looked for this many tags away at most, which keeps deep pages linear. */
const LABEL_REACH = 64;

function tidy(text: string): string {
  const spaced = text.replace(/\s{2,}|[^\S ]/g, " ");
  return (spaced.includes(BREAK) ? spaced.replace(/ ?\0[\0 ]*/g, "\n") : spaced).trim();
}

function isHidden({ stream, owners }: Outline, tag: number): boolean {
  return (stream.names[owners[tag]!]!.traits & Trait.hidden) !== 0;
}

function breakAt({ stream }: Outline, tag: number): string {
  return stream.names[tag]!.traits & Trait.breaksLine ? BREAK : "";
}

/** What a reader sees between a tag and the next, with its white space as written. */
export function pieceAfter(outline: Outline, tag: number): string {
  const { starts, ends } = outline.stream;
  return ends[tag] === starts[tag + 1] || isHidden(outline, tag) ? "" : decodeHTML(outline.stream.sourceAfter(tag));
}

/** The text after tag `from` and before tag `to`. */
export function textBetween(outline: Outline, from: number, to: number): string {
  let text = "";
  for (let tag = from; tag < to; tag++) text += (tag > from ? breakAt(outline, tag) : "") + pieceAfter(outline, tag);
  return tidy(text);
}

/** The same, but only what stands directly in `owner`. */
export function ownTextBetween(outline: Outline, owner: number, from: number, to: number): string {
  let text = "";
  for (let tag = from; tag < to;) {
    if (tag > from && outline.parents[tag] !== NONE) text += breakAt(outline, tag) || " ";
    if (outline.owners[tag] === owner) text += pieceAfter(outline, tag++);
    else tag = outline.tagAfter(tag);
  }
  return tidy(text);
}

/** The first line after an element. It stops at another element of that name: the next label. */
export function textAfter(outline: Outline, element: number, to: number): string {
  const { names } = outline.stream;
  let text = "";
  let begun = false;
  for (let tag = outline.closers[element]!; tag < to; tag++) {
    const another = tag !== element && names[tag] === names[element] && outline.parents[tag] !== NONE;
    if (another || (begun && breakAt(outline, tag))) break;
    const piece = pieceAfter(outline, tag);
    begun ||= /\S/.test(piece);
    text += piece;
  }
  return tidy(text);
}

/** The start of an element's text: at least `length` characters, if it has as many. */
export function openingText(outline: Outline, element: number, length: number): string {
  const to = Math.min(outline.closers[element]!, element + LABEL_REACH);
  let text = "";
  for (let tag = element, seen = 0; tag < to && seen < length; tag++) {
    const piece = pieceAfter(outline, tag);
    seen += piece.trim().length;
    text += breakAt(outline, tag) + piece;
  }
  return tidy(text);
}

/** The end of the text before an element: at least `length` characters, if there are as many. */
export function precedingText(outline: Outline, element: number, length: number): string {
  let text = "";
  for (let tag = element - 1; tag >= Math.max(0, element - LABEL_REACH); tag--) {
    const piece = pieceAfter(outline, tag);
    text = breakAt(outline, tag) + piece + text;
    if (/\S/.test(piece) && tidy(text).length >= length) break;
  }
  return tidy(text);
}
