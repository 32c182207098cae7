import { findTags } from "./find-tags.js";
import { type TagName, TagNames } from "./tag-names.js";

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
  /** For each mark, the tag that it was set at; for a mark on text, the tag or comment after it. */
  readonly markTags: number[] = [];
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

  mark(name: string, tag: number): void {
    this.marks.push(name);
    this.markTags.push(tag);
  }

  /** The source between a tag and the next. */
  sourceAfter(tag: number): string {
    const from = this.ends[tag]!;
    const to = this.startOf(tag + 1);
    return from === to ? "" : this.html.slice(from, to);
  }
}
