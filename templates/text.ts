import { AMPERSAND, codeAt, endOfSpaces } from "./characters.js";
import { decodeHTML, decodeHTMLAttribute } from "./entities.js";
import { NONE, type Outline } from "./outline.js";
import { Trait } from "./tag-names.js";

// Text comes out of this file with "\n" where a reader sees a line break, so that cuts can use it.

/** A label is looked for this many tags away at most, which keeps deep pages linear. */
const LABEL_REACH = 64;

/** Text is tidy while no two neighbours weigh more than 1: it has single spaces, no other white space and no entity. */
const untidiness = new Uint8Array(0x10000).fill(2, 0x2000, 0x200b);
for (const other of "&\0\t\n\v\f\r\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff") untidiness[other.charCodeAt(0)] = 2;
untidiness[" ".charCodeAt(0)] = 1;

/** The end of the tidy words from `at` on, without a space after them. */
function endOfTidy(text: string, at: number, to: number): number {
  let before = 0;
  for (; at < to; at++) {
    const weight = untidiness[text.charCodeAt(at)]!;
    if (before + weight > 1) break;
    before = weight;
  }
  return at - before;
}

/** Joins pieces of source as a reader sees them. It takes tidy stretches whole, which is far quicker than replacing. */
class TextJoiner {
  text = "";
  /** What comes before the next word, if there is one. */
  #gap: "" | " " | "\n" = "";

  addGap(gap: " " | "\n"): void {
    if (this.#gap !== "\n") this.#gap = gap;
  }

  addPieceAfter(outline: Outline, tag: number): void {
    const { stream } = outline;
    const start = stream.ends[tag]!;
    const end = stream.startOf(tag + 1);
    if (start < end && !isHidden(outline, tag)) this.#add(stream.html, start, end, true);
  }

  #add(text: string, at: number, to: number, hasEntities: boolean): void {
    while (at < to) {
      const code = text.charCodeAt(at);
      if (untidiness[code] !== 0 && code !== AMPERSAND) {
        // A NUL shows nothing, and parts words as a line break does.
        this.addGap(code === 0 ? "\n" : " ");
        at = endOfSpaces(text, at + 1);
        continue;
      }
      const end = endOfTidy(text, at + 1, to);
      if (hasEntities && (code === AMPERSAND || codeAt(text, endOfSpaces(text, end)) === AMPERSAND)) {
        const decoded = decodeHTML(text.slice(at, to));
        return this.#add(decoded, 0, decoded.length, false);
      }
      const words = text.slice(at, end);
      this.text = this.text === "" ? words : this.text + this.#gap + words;
      this.#gap = "";
      at = end;
    }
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

function isHidden(outline: Outline, tag: number): boolean {
  return (outline.stream.name(outline.owner(tag)).traits & Trait.hidden) !== 0;
}

/** What a reader sees between a tag and the next, with its white space as written. */
export function pieceAfter(outline: Outline, tag: number): string {
  const source = outline.stream.sourceAfter(tag);
  return source === "" || isHidden(outline, tag) ? "" : decodeHTML(source);
}

/** The same, trimmed. Most pieces are only indentation, and get no string. */
function wordsAfter(outline: Outline, tag: number): string {
  const { stream } = outline;
  const from = endOfSpaces(stream.html, stream.ends[tag]!);
  const to = stream.startOf(tag + 1);
  if (from === to || isHidden(outline, tag)) return "";
  const source = stream.html.slice(from, to);
  return (source.includes("&") ? decodeHTML(source) : source).trim();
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
    if (outline.owner(tag) === owner) joiner.addPieceAfter(outline, tag++);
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
