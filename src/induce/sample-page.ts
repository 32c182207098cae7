import { findAttribute } from "../../templates/attributes.js";
import { NONE } from "../../templates/outline.js";
import { Page, type Scope } from "../../templates/page.js";
import type { Take } from "../../templates/rules.js";
import { asciiLowerCase } from "../../templates/tag-names.js";
import { pieceAfter } from "../../templates/text.js";
import type { Step } from "../grammar/grammar.js";
import { printFilter, printTagTest } from "../grammar/print.js";
import { outlineOf } from "../html/scan.js";
import { type TagTest, passes } from "../html/tag-test.js";
import { remember } from "../collections.js";

/** A stretch of one of the pages that the learner was shown. */
export interface Item extends Scope {
  readonly page: SamplePage;
}

const testKeys = new WeakMap<TagTest, string>();

/** A page that remembers its answers, since the learner asks it much the same thousands of times. */
export class SamplePage extends Page<TagTest> {
  readonly name: string;
  readonly #byName = new Map<string, number[]>();
  readonly #matches = new Map<string | Step, readonly number[]>();
  readonly #attributes: Map<string, string>[];
  readonly #classes: string[][];
  readonly #pieces: string[];
  readonly #taken = new Map<Take, Map<number, string>>();
  /** Each element's place among its parent's children of that name, from 1. */
  readonly positions: Int32Array;
  readonly previousSiblings: Int32Array;

  constructor(html: string, name: string) {
    super(outlineOf(html), (test) => this.#passing(test));
    this.name = name;
    const { parents } = this.outline;
    // At full length from the start, since an array with wide gaps turns into a slow dictionary.
    this.#attributes = Array(parents.length);
    this.#classes = Array(parents.length);
    this.#pieces = Array(parents.length);
    this.positions = new Int32Array(parents.length);
    this.previousSiblings = new Int32Array(parents.length).fill(NONE);
    const lastChildren = new Int32Array(parents.length).fill(NONE);
    for (let element = 1; element < parents.length; element++) {
      const parent = parents[element]!;
      if (parent === NONE) continue;
      remember(this.#byName, this.nameOf(element), () => []).push(element);
      this.previousSiblings[element] = lastChildren[parent]!;
      lastChildren[parent] = element;
    }
    for (const elements of this.#byName.values()) {
      const counts = new Map<number, number>();
      for (const element of elements) {
        this.positions[element] = (counts.get(parents[element]!) ?? 0) + 1;
        counts.set(parents[element]!, this.positions[element]!);
      }
    }
  }

  override matching(step: Step): readonly number[] {
    return remember(this.#matches, step, () => {
      let key = remember(testKeys, step.landmark, () => printTagTest(step.landmark));
      let elements = remember(this.#matches, key, () => this.#passing(step.landmark));
      for (const filter of step.filters) {
        key += printFilter(filter);
        elements = remember(this.#matches, key, () => this.filtered(elements, filter));
      }
      return elements;
    });
  }

  override take(element: number, take: Take, limit: number): string {
    if (take === "next text" || limit < this.outline.closers[element]!) return super.take(element, take, limit);
    const taken = remember(this.#taken, take, () => new Map<number, string>());
    return remember(taken, element, () => super.take(element, take, limit));
  }

  text(element: number): string {
    return this.take(element, "text", this.whole.end);
  }

  /** The text between a tag and the next, tidied. */
  piece(tag: number): string {
    return (this.#pieces[tag] ??= pieceAfter(this.outline, tag).replace(/\s+/g, " ").trim());
  }

  nameOf(element: number): string {
    return this.outline.stream.names[element]!.text;
  }

  named(name: string): readonly number[] {
    return this.#byName.get(name) ?? [];
  }

  parentOf(element: number): number {
    return this.outline.parents[element]!;
  }

  isElement(tag: number): boolean {
    return this.outline.parents[tag] !== NONE;
  }

  /** The element and those around it, innermost first, down to the element `outermost`. The page is left out. */
  lineage(element: number, outermost = 1): number[] {
    const lineage: number[] = [];
    for (let at = element; at >= Math.max(1, outermost); at = this.parentOf(at)) lineage.push(at);
    return lineage;
  }

  scopeOf(element: number): Item {
    return { page: this, start: element, end: this.outline.closers[element]! };
  }

  /** As written in the source. */
  attributes(element: number): ReadonlyMap<string, string> {
    if (this.#attributes[element]) return this.#attributes[element];
    const attributes = new Map<string, string>();
    const { html, starts } = this.outline.stream;
    if (element > 0) {
      findAttribute(html, starts[element]!, (name, value) => {
        remember(attributes, asciiLowerCase(name), () => value);
        return false;
      });
    }
    return (this.#attributes[element] = attributes);
  }

  classes(element: number): readonly string[] {
    return (this.#classes[element] ??= [
      ...new Set(
        this.attributes(element)
          .get("class")
          ?.match(/[^\t\n\f\r ]+/g),
      ),
    ]);
  }

  #passing({ name, attributes }: TagTest): readonly number[] {
    return attributes.reduce(
      (elements, test) => elements.filter((element) => passes(this.attributes(element).get(test.attribute), test)),
      this.named(name),
    );
  }
}
