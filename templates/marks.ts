import { USUAL_TAGS } from "./tag-lists.js";

/** Pages are marked one at a time, so nearly all can use this one list. */
const usualMarks = new Int32Array(USUAL_TAGS * 2);

/** The marks that a grammar has set on a page, in order. They hold until the next page is marked. */
export class Marks {
  /** To lower it takes the last marks back. */
  length = 0;
  readonly #names: string[] = [];
  /** For each mark, the place of its name and then its tag. Plain lists would take as much memory as a huge page. */
  #pairs = usualMarks;

  /** A mark on text is set at the tag or comment after it. */
  add(name: string, tag: number): void {
    const names = this.#names;
    let id = 0;
    while (id < names.length && names[id] !== name) id++;
    if (id === names.length) names.push(name);
    const at = this.length++ * 2;
    if (at === this.#pairs.length) this.#grow();
    this.#pairs[at] = id;
    this.#pairs[at + 1] = tag;
  }

  nameAt(index: number): string {
    return this.#names[this.#pairs[index * 2]!]!;
  }

  tagAt(index: number): number {
    return this.#pairs[index * 2 + 1]!;
  }

  /** For each name, those of its tags that `counts` takes. */
  byName(counts: (tag: number) => boolean): Map<string, number[]> {
    const pairs = this.#pairs;
    const end = this.length * 2;
    // A list that grew would leave twice its size behind, so each is measured first, and filled from its end.
    const sizes = this.#names.map(() => 0);
    for (let at = 0; at < end; at += 2) if (counts(pairs[at + 1]!)) sizes[pairs[at]!]!++;
    const lists = sizes.map((size) => Array<number>(size));
    for (let at = end - 2; at >= 0; at -= 2) {
      if (counts(pairs[at + 1]!)) lists[pairs[at]!]![--sizes[pairs[at]!]!] = pairs[at + 1]!;
    }
    const byName = new Map<string, number[]>();
    this.#names.forEach((name, id) => byName.set(name, lists[id]!));
    return byName;
  }

  #grow(): void {
    const pairs = new Int32Array(this.#pairs.length * 8);
    pairs.set(this.#pairs);
    this.#pairs = pairs;
  }
}
