import { findAttribute } from "./attributes.js";
import { endOfSpaces } from "./characters.js";
import { Trait } from "./tag-names.js";
import { COMMENT, TagStream } from "./tag-stream.js";

export type ScanRule = (at: Scanner) => boolean;

/** The token tests of the core grammar, run along a page's tags. Each returns whether it matched. */
export class Scanner {
  readonly stream: TagStream;
  readonly #failures = new Map<string, Set<number>>();
  #at = 0;
  /** The first tag or comment that starts at `#at` or later. */
  #next = 1;
  /** The name of the tag at `#at`, or "" where there is none. */
  #name = "";
  #atEndTag = false;
  /** The source of the tag at `#at`, once a test has needed it. */
  #source = "";
  /** For each kind of tag, 1 if `skipTo` stops there. */
  #stops: Uint8Array | undefined;

  constructor(html: string) {
    this.stream = new TagStream(html);
    this.#moveTo(0, 1);
  }

  /** Takes the tag that a test has just seen, with the raw text that it opens. */
  tag(): boolean {
    const { stream } = this;
    const tag = this.#next;
    const opensRawText = stream.name(tag).traits & Trait.rawText && !this.#atEndTag;
    return opensRawText ? this.#moveToTag(tag + 1) : this.#moveTo(stream.ends[tag]!, tag + 1);
  }

  /** All text and comments up to the next tag; there may be none. */
  text(): boolean {
    const { kinds, length } = this.stream;
    let tag = this.#next;
    while (tag < length && kinds[tag] === COMMENT) tag++;
    return this.#moveToTag(tag);
  }

  /** The same, but only if there is nothing but white space and comments; else it takes none. */
  blank(): boolean {
    const { html, ends, kinds, length } = this.stream;
    for (let tag = this.#next, at = this.#at; endOfSpaces(html, at) === this.stream.startOf(tag); at = ends[tag++]!) {
      if (tag === length || kinds[tag] !== COMMENT) return this.#moveToTag(tag);
    }
    return true;
  }

  /** Takes everything up to the next start tag with one of the names, which are the same in each call. */
  skipTo(names: readonly string[]): boolean {
    const { kinds, length } = this.stream;
    const stops = (this.#stops ??= this.#stopsAt(names));
    let tag = this.#next;
    while (tag < length && stops[kinds[tag]!] === 0) tag++;
    return this.#moveToTag(tag);
  }

  atTag(): boolean {
    return this.#name !== "";
  }

  atText(): boolean {
    return this.#name === "" && this.#at < this.stream.html.length;
  }

  atStartTag(name: string): boolean {
    return this.#name === name && !this.#atEndTag;
  }

  atEndTag(name: string): boolean {
    return this.#name === name && this.#atEndTag;
  }

  /** Whether the source of the tag here holds a text. It turns most tags down without reading their attributes. */
  mentions(text: string): boolean {
    this.#source ||= this.stream.html.slice(this.#at, this.stream.ends[this.#next]);
    return this.#source.includes(text);
  }

  /** Whether the start tag here has the attribute, with a value that fits. */
  has(attribute: string, pattern?: RegExp): boolean {
    const value = findAttribute(this.stream.html, this.#at, attribute);
    return value !== null && (pattern?.test(value) ?? true);
  }

  mark(name: string): boolean {
    this.stream.mark(name, this.#at);
    return true;
  }

  /** Runs a rule, and gives back what it took if it fails. */
  attempt(rule: ScanRule): boolean {
    const at = this.#at;
    const next = this.#next;
    const { marks, markOffsets } = this.stream;
    const marked = marks.length;
    if (rule(this)) return true;
    if (marks.length > marked) marks.length = markOffsets.length = marked;
    if (this.#at !== at) this.#moveTo(at, next);
    return false;
  }

  /** Like `attempt`, but never fails twice at one place, which keeps backtracking linear. */
  attemptOnce(name: string, rule: ScanRule): boolean {
    let failures = this.#failures.get(name);
    if (!failures) this.#failures.set(name, (failures = new Set()));
    if (!failures.has(this.#at) && this.attempt(rule)) return true;
    failures.add(this.#at);
    return false;
  }

  /** Whether a rule would match here. */
  sees(rule: ScanRule): boolean {
    let seen = false;
    this.attempt(() => {
      seen = rule(this);
      return false;
    });
    return seen;
  }

  optional(_matched: boolean): boolean {
    return true;
  }

  repeat(rule: ScanRule): boolean {
    while (rule(this));
    return true;
  }

  #stopsAt(names: readonly string[]): Uint8Array {
    const kinds = names.map((name) => this.stream.startKind(name));
    const stops = new Uint8Array(this.stream.dictionary.byId.length * 2);
    for (const kind of kinds) stops[kind] = 1;
    return stops;
  }

  #moveToTag(tag: number): boolean {
    return this.#moveTo(this.stream.startOf(tag), tag);
  }

  #moveTo(at: number, next: number): boolean {
    const { stream } = this;
    const isAtTag = next < stream.length && stream.starts[next] === at;
    this.#at = at;
    this.#next = next;
    this.#name = isAtTag ? stream.name(next).text : "";
    this.#atEndTag = isAtTag && stream.isEndTag(next);
    this.#source = "";
    return true;
  }
}

export function scan(html: string, start: ScanRule): TagStream {
  const scanner = new Scanner(html);
  start(scanner);
  return scanner.stream;
}
