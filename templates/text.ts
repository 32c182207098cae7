import { endOfSpaces, isSpace } from "./characters.js";
import { decodeHTML, decodeHTMLAttribute } from "./entities.js";
import { NONE, type Outline } from "./outline.js";
import { Trait } from "./tag-names.js";

// Text comes out of this file with "\n" where a reader sees a line break, so that cuts can use it.

/** A label is looked for this many tags away at most, which keeps deep pages linear. */
const LABEL_REACH = 64;

const untidyPattern = /[^\S ]|[&\0]| {2}/;

/** Joins pieces of source as a reader sees them. Most need only trimming, which is far quicker than replacing. */
class TextJoiner {
  text = "";
  /** What comes before the next word, if there is one. */
  #gap: "" | " " | "\n" = "";

  addGap(gap: string): void {
    if (gap === "\n" || (gap === " " && this.#gap === "")) this.#gap = gap;
  }

  addPieceAfter(outline: Outline, tag: number): void {
    const { stream } = outline;
    const { html } = stream;
    const start = stream.ends[tag]!;
    const end = stream.startOf(tag + 1);
    if (start === end || isHidden(outline, tag)) return;
    const from = endOfSpaces(html, start);
    if (from > start) this.addGap(" ");
    if (from === end) return;
    let to = end;
    while (isSpace(html.charCodeAt(to - 1))) to--;
    const words = html.slice(from, to);
    if (untidyPattern.test(words)) this.#addUntidy(decodeHTML(words));
    else this.#addWords(words);
    if (to < end) this.addGap(" ");
  }

  #addUntidy(text: string): void {
    let spaced = text.replace(/\s{2,}|[^\S ]/g, " ");
    // A NUL shows nothing, and parts words as a line break does.
    if (spaced.includes("\0")) spaced = spaced.replace(/ ?\0[\0 ]*/g, "\n");
    this.addGap(spaced.charAt(0));
    this.#addWords(spaced.trim());
    this.addGap(spaced.charAt(spaced.length - 1));
  }

  #addWords(words: string): void {
    if (words === "") return;
    this.text = this.text === "" ? words : this.text + this.#gap + words;
    this.#gap = "";
  }
}

export function tidyAttribute(source: string): string {
  return decodeHTMLAttribute(source)
    .replace(/[\t\n\f\r ]{2,}|[\t\n\f\r]/g, " ")
    .trim();
}

function breaksLine({ stream }: Outline, tag: number): boolean {
  return (stream.name(tag).traits & Trait.breaksLine) !== 0;
}

function isHidden({ stream, owners }: Outline, tag: number): boolean {
  return (stream.name(owners[tag]!).traits & Trait.hidden) !== 0;
}

/** What a reader sees between a tag and the next, with its white space as written. */
export function pieceAfter(outline: Outline, tag: number): string {
  const source = outline.stream.sourceAfter(tag);
  return source === "" || isHidden(outline, tag) ? "" : decodeHTML(source);
}

/** The same, trimmed. Most pieces are only indentation, and get no string. */
function wordsAfter(outline: Outline, tag: number): string {
  const { stream } = outline;
  return endOfSpaces(stream.html, stream.ends[tag]!) === stream.startOf(tag + 1) ? "" : pieceAfter(outline, tag).trim();
}

/** The text after tag `from` and before tag `to`. */
export function textBetween(outline: Outline, from: number, to: number): string {
  const joiner = new TextJoiner();
  for (let tag = from; tag < to; tag++) {
    if (breaksLine(outline, tag)) joiner.addGap("\n");
    joiner.addPieceAfter(outline, tag);
  }
  return joiner.text;
}

/** The same, but only what stands directly in `owner`. */
export function ownTextBetween(outline: Outline, owner: number, from: number, to: number): string {
  const joiner = new TextJoiner();
  for (let tag = from; tag < to;) {
    if (outline.parents[tag] !== NONE) joiner.addGap(breaksLine(outline, tag) ? "\n" : " ");
    if (outline.owners[tag] === owner) joiner.addPieceAfter(outline, tag++);
    else tag = outline.tagAfter(tag);
  }
  return joiner.text;
}

/** The first line after an element. It stops at another element of that name: the next label. */
export function textAfter(outline: Outline, element: number, to: number): string {
  const { kinds } = outline.stream;
  const joiner = new TextJoiner();
  let begun = false;
  for (let tag = outline.closers[element]!; tag < to; tag++) {
    const another = tag !== element && kinds[tag] === kinds[element] && outline.parents[tag] !== NONE;
    if (another || (begun && breaksLine(outline, tag))) break;
    begun ||= wordsAfter(outline, tag) !== "";
    joiner.addPieceAfter(outline, tag);
  }
  return joiner.text;
}

/**
 * The start of an element's text: at least `length` characters, if it has as many.
 * It is "" if it cannot start with the character `first`, which is quicker to see.
 */
export function openingText(outline: Outline, element: number, length: number, first = ""): string {
  const to = Math.min(outline.closers[element]!, element + LABEL_REACH);
  let tag = element;
  for (let seen = 0; tag < to && seen < length; tag++) {
    const words = wordsAfter(outline, tag);
    if (seen === 0 && words !== "" && differs(words[0]!, first)) return "";
    seen += words.length;
  }
  return textBetween(outline, element, tag);
}

/** The same for the end of the text before an element, and its `last` character. */
export function precedingText(outline: Outline, element: number, length: number, last = ""): string {
  let text = "";
  for (let tag = element - 1; tag >= Math.max(0, element - LABEL_REACH) && text.length < length; tag--) {
    const words = wordsAfter(outline, tag);
    if (words === "") continue;
    if (text === "" && differs(words[words.length - 1]!, last)) return "";
    text = textBetween(outline, tag, element);
  }
  return text;
}

function differs(character: string, wanted: string): boolean {
  return character !== wanted && wanted !== "" && character !== "\0";
}
