import { LESS_THAN, SLASH, codeAt, isLetter } from "./characters.js";
import { type TagName, TagNames, Trait } from "./tag-names.js";
import { endOfComment, endOfRawText, endOfTag } from "./tokens.js";

/** The kind of a comment, and of the page itself. */
export const COMMENT = 0;

/** Room is made for one tag in this many characters, which is enough for most pages. */
const CHARACTERS_PER_TAG = 24;

/**
 * What every back end hands to the builder: where each tag and comment lies, and where the grammar
 * set its marks. Text is what lies between tags. Tag 0 is empty, and stands for the page itself.
 */
export class TagStream {
  readonly html: string;
  readonly dictionary = TagNames.forPage();
  /** The name that comments go by. */
  readonly nameless = this.dictionary.nameless;
  readonly length: number;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** Twice the id of each tag's name, and one more for an end tag. */
  readonly kinds: Int32Array;
  readonly marks: string[] = [];
  readonly markOffsets: number[] = [];
  #names: TagName[] | undefined;

  constructor(html: string) {
    this.html = html;
    [this.starts, this.ends, this.kinds] = findTags(html, this.dictionary);
    this.length = this.kinds.length;
  }

  /** The names of all tags. They are listed on first use, which `name` spares a parser. */
  get names(): readonly TagName[] {
    return (this.#names ??= Array.from({ length: this.length }, (_, tag) => this.name(tag)));
  }

  name(tag: number): TagName {
    return this.dictionary.byId[this.kinds[tag]! >> 1]!;
  }

  startKind(name: string): number {
    return this.dictionary.get(name).id * 2;
  }

  /** Where a tag starts; past the last tag, where the page ends. */
  startOf(tag: number): number {
    return tag < this.length ? this.starts[tag]! : this.html.length;
  }

  isEndTag(tag: number): boolean {
    return (this.kinds[tag]! & 1) === 1;
  }

  mark(name: string, offset: number): void {
    this.marks.push(name);
    this.markOffsets.push(offset);
  }

  /** The source between a tag and the next. */
  sourceAfter(tag: number): string {
    const from = this.ends[tag]!;
    const to = this.startOf(tag + 1);
    return from === to ? "" : this.html.slice(from, to);
  }
}

function findTags(html: string, dictionary: TagNames): [starts: Int32Array, ends: Int32Array, kinds: Int32Array] {
  const room = Math.ceil(html.length / CHARACTERS_PER_TAG) + 1;
  let starts: Int32Array = new Int32Array(room);
  let ends: Int32Array = new Int32Array(room);
  let kinds: Int32Array = new Int32Array(room);
  let count = 1;
  for (let at = 0; codeAt(html, at) === LESS_THAN || (at = html.indexOf("<", at)) >= 0;) {
    if (count === kinds.length) [starts, ends, kinds] = [doubled(starts), doubled(ends), doubled(kinds)];
    const second = codeAt(html, at + 1);
    const nameStart = second === SLASH ? at + 2 : at + 1;
    starts[count] = at;
    if (isLetter(second === SLASH ? codeAt(html, nameStart) : second)) {
      const { id, text, traits } = dictionary.at(html, nameStart);
      kinds[count] = second === SLASH ? id * 2 + 1 : id * 2;
      ends[count++] = at = endOfTag(html, nameStart + text.length);
      if (traits & Trait.rawText && second !== SLASH) at = endOfRawText(html, at, text);
    } else if (second === 33 || second === 63 || second === SLASH) ends[count++] = at = endOfComment(html, at);
    else at++;
  }
  return [starts.subarray(0, count), ends.subarray(0, count), kinds.subarray(0, count)];
}

function doubled(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(numbers.length * 2);
  larger.set(numbers);
  return larger;
}
