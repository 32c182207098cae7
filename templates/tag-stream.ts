import { type TagName, TagNames } from "./tag-names.js";

export function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 13 || code === 12;
}

export function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

/** Where the tag name that starts at `at` ends. */
export function endOfName(html: string, at: number): number {
  for (; at < html.length; at++) {
    const code = html.charCodeAt(at);
    if (code <= 62 && (code === 62 || code === 47 || isSpace(code))) break;
  }
  return at;
}

/**
 * What every back end hands to the builder: where each tag and comment lies, and where each mark
 * was set. Text is what lies between tags. Tag 0 is empty, and stands for the page itself.
 */
export class TagStream {
  readonly html: string;
  readonly dictionary = new TagNames();
  /** The name that comments go by. */
  readonly nameless = this.dictionary.get("");
  readonly starts = [0];
  readonly ends = [0];
  readonly names = [this.nameless];
  readonly marks: string[] = [];
  readonly markOffsets: number[] = [];

  readonly #shortNames = new Map<number, TagName>();

  constructor(html: string) {
    this.html = html;
  }

  /** Adds a tag or comment, unless a parser that backtracked has added it before. */
  add(start: number, end: number, name = this.nameAt(start)): void {
    if (start < this.ends[this.ends.length - 1]!) return;
    this.starts.push(start);
    this.ends.push(end);
    this.names.push(name);
  }

  mark(name: string, offset: number): void {
    this.marks.push(name);
    this.markOffsets.push(offset);
  }

  /** The name of the start or end tag at `start`. */
  nameAt(start: number): TagName {
    const { html } = this;
    const from = html.charCodeAt(start + 1) === 47 ? start + 2 : start + 1;
    if (!isLetter(html.charCodeAt(from))) return this.nameless;
    const end = endOfName(html, from + 1);
    // Most names are short enough to be looked up by a number, with no string made for them.
    let key = end - from <= 4 ? 0 : -1;
    for (let at = from; at < end && key >= 0; at++)
      key = html.charCodeAt(at) < 128 ? key * 128 + html.charCodeAt(at) : -1;
    let name = this.#shortNames.get(key);
    if (name === undefined) {
      name = this.dictionary.get(html.slice(from, end));
      if (key >= 0) this.#shortNames.set(key, name);
    }
    return name;
  }

  isEndTag(tag: number): boolean {
    return this.html.charCodeAt(this.starts[tag]! + 1) === 47;
  }

  /** The source between a tag and the next. */
  sourceAfter(tag: number): string {
    return this.html.slice(this.ends[tag], this.starts[tag + 1]);
  }
}
