import { findAttribute } from "./attributes.js";
import { endOfSpaces } from "./characters.js";
import { COMMENT } from "./find-tags.js";
import { Sieve } from "./sieve.js";
import { type TagName, Trait } from "./tag-names.js";
import { TagStream } from "./tag-stream.js";
import { type ValueMatch, valueFits } from "./value-tests.js";

export type ScanRule = (at: Scanner) => boolean;

/** Asks for an attribute whose value, as written, fits a text. */
export interface AttributeTest {
  readonly attribute: string;
  readonly match: ValueMatch;
  readonly value: string;
  /** The scanner makes it on first use. */
  sieve?: Sieve;
}

/** A 1 for each kind of tag that `skipTo` stops at. Scanners run one at a time, so they share it. */
let stopKinds = new Uint8Array(0);

/** The token tests of the core grammar, run along a page's tags. Each returns whether it matched. */
export class Scanner {
  readonly stream: TagStream;
  readonly #failures = new Map<string, Set<number>>();
  #at = 0;
  /** The first tag or comment that starts at `#at` or later. */
  #next = 1;
  /** The kind of the tag at `#at`; that of a comment where there is none. */
  #kind = COMMENT;
  /** Its name if it is a start tag, else "". */
  #startName = "";
  // The attribute that was read last, since several rules may test it.
  #readAt = -1;
  #readAttribute = "";
  #readValue: string | null = null;
  readonly #names: readonly TagName[];
  /** The names that `skipTo` was last given. */
  #stopNames: readonly string[] | undefined;

  constructor(html: string) {
    this.stream = new TagStream(html, "passing");
    this.#names = this.stream.dictionary.byId;
    this.#moveTo(0, 1);
  }

  /** Takes the tag that a test has just seen, with the raw text that it opens. */
  tag(): boolean {
    const { stream } = this;
    const tag = this.#next;
    const opensRawText = this.#names[this.#kind >> 1]!.traits & Trait.rawText && !(this.#kind & 1);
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

  /** Takes everything up to the next start tag with one of the names. */
  skipTo(names: readonly string[]): boolean {
    const { kinds, length } = this.stream;
    if (names !== this.#stopNames) this.#stopAt(names);
    const stops = stopKinds;
    let tag = this.#next;
    while (tag < length && stops[kinds[tag]!] === 0) tag++;
    return this.#moveToTag(tag);
  }

  atTag(): boolean {
    return this.#kind !== COMMENT;
  }

  atText(): boolean {
    return this.#kind === COMMENT && this.#at < this.stream.html.length;
  }

  atStartTag(name: string): boolean {
    return this.#startName === name;
  }

  atEndTag(name: string): boolean {
    return this.#names[this.#kind >> 1]!.text === name && (this.#kind & 1) === 1;
  }

  /** Whether the start tag here passes the test. */
  has(test: AttributeTest): boolean {
    const { html, ends } = this.stream;
    const { attribute, match, value } = test;
    // Most tags are turned down without reading their attributes.
    const earliest = this.#at + this.#startName.length + attribute.length + "< =".length;
    if (!(test.sieve ??= new Sieve(value)).mayBeIn(html, earliest, ends[this.#next]!)) return false;
    if (this.#readAt !== this.#at || this.#readAttribute !== attribute) {
      this.#readAt = this.#at;
      this.#readAttribute = attribute;
      this.#readValue = findAttribute(html, this.#at, attribute);
    }
    return this.#readValue !== null && valueFits(this.#readValue, match, value);
  }

  mark(name: string): boolean {
    this.stream.marks.add(name, this.#next);
    return true;
  }

  /** Runs a rule, and gives back what it took if it fails. */
  attempt(rule: ScanRule): boolean {
    const at = this.#at;
    const next = this.#next;
    const { marks } = this.stream;
    const marked = marks.length;
    if (rule(this)) return true;
    marks.length = marked;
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

  #stopAt(names: readonly string[]): void {
    const kinds = names.map((name) => this.stream.startKind(name));
    this.#stopNames = names;
    const count = this.#names.length * 2;
    if (stopKinds.length === count) stopKinds.fill(0);
    else stopKinds = new Uint8Array(count);
    for (const kind of kinds) stopKinds[kind] = 1;
  }

  #moveToTag(tag: number): boolean {
    return this.#moveTo(this.stream.startOf(tag), tag);
  }

  #moveTo(at: number, next: number): boolean {
    const { stream } = this;
    this.#at = at;
    this.#next = next;
    const kind = (this.#kind = next < stream.length && stream.starts[next] === at ? stream.kinds[next]! : COMMENT);
    this.#startName = kind & 1 ? "" : this.#names[kind >> 1]!.text;
    return true;
  }
}

export function scan(html: string, start: ScanRule): TagStream {
  const scanner = new Scanner(html);
  start(scanner);
  return scanner.stream;
}
