import { findTags } from "./find-tags.js";
import { Marks } from "./marks.js";
import { USUAL_TAGS, copied } from "./tag-lists.js";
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
  readonly borrows: boolean;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** Twice the id of each tag's name, and one more for an end tag. */
  readonly kinds: Int32Array;
  readonly marks = new Marks();
  #names: TagName[] | undefined;

  /** A `passing` stream is done with before the next is made. So it borrows its lists, and so does its outline. */
  constructor(html: string, use: "kept" | "passing") {
    const lists = findTags(html, this.dictionary);
    this.html = html;
    this.length = lists[0].length;
    const isUsual = this.length <= USUAL_TAGS;
    this.borrows = isUsual && use === "passing";
    [this.starts, this.ends, this.kinds] = isUsual && use === "kept" ? copied(lists, this.length) : lists;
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

  /** The source between a tag and the next. */
  sourceAfter(tag: number): string {
    const from = this.ends[tag]!;
    const to = this.startOf(tag + 1);
    return from === to ? "" : this.html.slice(from, to);
  }
}
