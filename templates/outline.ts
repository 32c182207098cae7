import { findAttribute } from "./attributes.js";
import { SLASH, codeAt } from "./characters.js";
import { COMMENT } from "./find-tags.js";
import { USUAL_TAGS } from "./tag-lists.js";
import { type TagName, Trait } from "./tag-names.js";
import type { TagStream } from "./tag-stream.js";

/** Stands for no element. An element goes by the number of its start tag; the page is element 0. */
export const NONE = -1;

/** How far a mis-nested end tag looks for its start tag. The HTML standard stops at 8 too. */
const MAX_MISNESTING = 8;

const usualOutline = new Int32Array(USUAL_TAGS * 2);

/** How a page's elements nest. Element `e` holds the tags after `e` and before `closers[e]`. */
export class Outline {
  readonly stream: TagStream;
  /** `NONE` for a tag that starts no element. */
  readonly parents: Int32Array;
  /** The tag that ends each element, be it its own end tag or not. For any other tag, minus its owner. */
  readonly closers: Int32Array;
  #owners: Int32Array | undefined;

  constructor(stream: TagStream) {
    const size = stream.length;
    const room = stream.borrows ? usualOutline : new Int32Array(size * 2);
    this.stream = stream;
    this.parents = room.subarray(0, size).fill(NONE);
    this.closers = room.subarray(size, size * 2);
    new OpenElements(this).readAll();
  }

  /** The owners of all tags. They are listed on first use, which `owner` spares a parser. */
  get owners(): Int32Array {
    return (this.#owners ??= this.closers.map((_, tag) => this.owner(tag)));
  }

  /** The element that holds the text after a tag. */
  owner(tag: number): number {
    const closer = this.closers[tag]!;
    return closer > tag ? tag : closer > 0 ? this.parents[tag]! : 0 - closer;
  }

  /** The first tag after an element and all that it holds; that may be its end tag. */
  tagAfter(element: number): number {
    return Math.max(this.closers[element]!, element + 1);
  }

  firstChild(element: number): number {
    return this.#elementBetween(element + 1, this.closers[element]!);
  }

  nextSibling(element: number): number {
    return this.#elementBetween(this.tagAfter(element), this.closers[this.parents[element]!] ?? 0);
  }

  attribute(element: number, name: string): string | null {
    return element === 0 ? null : findAttribute(this.stream.html, this.stream.starts[element]!, name);
  }

  #elementBetween(from: number, to: number): number {
    for (let tag = from; tag < to; tag++) if (this.parents[tag] !== NONE) return tag;
    return NONE;
  }
}

/** An open special element, and the innermost of some kinds at or around it, or 0. */
interface Special {
  readonly element: number;
  readonly scope: number;
  readonly heading: number;
  /** Past this one, a list item does not close an earlier one. */
  readonly listFence: number;
  readonly outer: Special | null;
}

/** The standard's stack of open elements, cut down to what decides where an element ends. */
class OpenElements {
  readonly #outline: Outline;
  readonly #stream: TagStream;
  /** Answers each "is it in scope?" at once, however deep the page nests. */
  #special: Special = { element: 0, scope: 0, heading: 0, listFence: 0, outer: null };
  readonly #paragraph: TagName;
  readonly #button: TagName;
  readonly #svg: TagName;
  readonly #math: TagName;
  readonly #table: TagName;
  readonly #row: TagName;
  readonly #rowGroups: TagName[];
  readonly #quirks: boolean;
  #current = 0;
  #tag = 0;

  constructor(outline: Outline) {
    const { dictionary, html } = outline.stream;
    this.#outline = outline;
    this.#stream = outline.stream;
    this.#paragraph = dictionary.get("p");
    this.#button = dictionary.get("button");
    this.#svg = dictionary.get("svg");
    this.#math = dictionary.get("math");
    this.#table = dictionary.get("table");
    this.#row = dictionary.get("tr");
    this.#rowGroups = ["tbody", "thead", "tfoot"].map((name) => dictionary.get(name));
    this.#quirks = !/<!doctype html\s*(?:>|[^>]*(?:http|about):)/i.test(html.slice(0, 1024));
  }

  readAll(): void {
    const { kinds, dictionary, length } = this.#stream;
    const { parents, closers } = this.#outline;
    const template = dictionary.get("template");
    for (const name of dictionary.byId) name.innermost = 0;
    for (let tag = 1; tag < length; tag++) {
      const kind = kinds[tag]!;
      const name = dictionary.byId[kind >> 1]!;
      this.#tag = tag;
      if (kind === kinds[this.#current]! + 1) this.#closeCurrent(name);
      else if (kind !== COMMENT && (template.innermost === 0 || name === template)) {
        if (kind & 1) this.#endTag(name);
        else this.#startTag(name);
      }
      if (parents[tag] === NONE) closers[tag] = 0 - this.#current;
    }
    this.#tag = length;
    this.#closeInside(0);
    closers[0] = length;
  }

  #startTag(name: TagName): void {
    const tag = this.#tag;
    const { starts, ends } = this.#stream;
    this.#closeImplied(name);
    // Browsers insert a bare tbody, so a page must mean the same with one and without.
    if (name.text === "tbody" && ends[tag]! - starts[tag]! === "<tbody>".length) return;
    this.#outline.parents[tag] = this.#current;
    if (name.traits & Trait.void || this.#closesItself(name)) {
      this.#outline.closers[tag] = tag;
      return;
    }
    this.#current = tag;
    // Until it closes, an element's closer holds the open element of the same name around it.
    this.#outline.closers[tag] = name.innermost;
    name.innermost = tag;
    if (!(name.traits & Trait.special)) return;
    const outer = this.#special;
    this.#special = {
      element: tag,
      scope: name.traits & Trait.scope ? tag : outer.scope,
      heading: name.traits & Trait.heading ? tag : outer.heading,
      listFence: name.text === "div" || name.text === "p" || name.text === "address" ? outer.listFence : tag,
      outer,
    };
  }

  #closesItself(name: TagName): boolean {
    const { html, ends } = this.#stream;
    const isForeign = name === this.#svg || this.#svg.innermost > 0 || this.#math.innermost > 0;
    return isForeign && !(name.traits & Trait.rawText) && codeAt(html, ends[this.#tag]! - 2) === SLASH;
  }

  #closeImplied(name: TagName): void {
    const { text, traits } = name;
    if (traits & Trait.tablePart) return this.#closeTableParts(text);
    if (traits & Trait.closesLike) this.#closeLike(name);
    const paragraph = this.#paragraph.innermost;
    if (paragraph > this.#button.innermost && (traits & Trait.closesParagraph || (text === "table" && !this.#quirks))) {
      this.#closeInScope(paragraph);
    }
    if (traits & Trait.heading && this.#stream.name(this.#current).traits & Trait.heading) this.#close(this.#current);
  }

  #closeLike({ text, innermost }: TagName): void {
    const stream = this.#stream;
    if (text === "li" || text === "dd" || text === "dt") {
      const fence = this.#special.listFence;
      const earlier = stream.name(fence).text;
      if (text === "li" ? earlier === "li" : earlier === "dd" || earlier === "dt") this.#close(fence);
    } else if (text === "a") this.#closeFormatting(innermost);
    else if (text === "button") this.#closeInScope(innermost);
    else if (text === "option" || text === "optgroup") {
      if (stream.name(this.#current).text === "option") this.#close(this.#current);
    } else if (text === "table" && innermost === this.#special.scope) this.#close(innermost);
  }

  #closeTableParts(name: string): void {
    const isCell = name === "td" || name === "th";
    let holder = Math.max(this.#table.innermost, isCell ? this.#row.innermost : 0);
    if (isCell || name === "tr") for (const { innermost } of this.#rowGroups) holder = Math.max(holder, innermost);
    // Rows with no table are kept, since a server may send only the rows.
    if (holder === 0) this.#close(this.#innermost(name));
    else this.#closeInside(holder);
  }

  #endTag({ text, traits, innermost }: TagName): void {
    const element = traits & Trait.heading ? this.#special.heading : innermost;
    if (element === this.#current || text === "table") this.#close(element);
    else if (traits & Trait.tablePart) {
      if (element > this.#table.innermost) this.#close(element);
      else if (text === "tbody" && this.#table.innermost > 0) this.#closeInside(this.#table.innermost);
    } else if (traits & Trait.formatting) this.#closeFormatting(element);
    else if (text === "li") {
      if (element > Math.max(this.#innermost("ul"), this.#innermost("ol"))) this.#closeInScope(element);
    } else if (element > this.#special.element) this.#close(element);
    else if (traits & Trait.special && text !== "form") this.#closeInScope(element);
  }

  /** In `<b><p>…</b>` the paragraph stays open: it moves out of the `b`, which ends where it began. */
  #closeFormatting(element: number): void {
    if (element <= this.#special.scope) return;
    if (element > this.#special.element) return this.#close(element);
    const { parents, closers } = this.#outline;
    let block = NONE;
    for (let inner = this.#current, steps = 0; inner !== element; inner = parents[inner]!) {
      if (++steps > MAX_MISNESTING) return;
      if (this.#stream.name(inner).traits & Trait.special) block = inner;
    }
    this.#closeInside(this.#special.element);
    for (let outer = parents[block]!; outer >= element; outer = parents[outer]!) {
      this.#forget(outer);
      closers[outer] = block;
    }
    parents[block] = parents[element]!;
  }

  /** Takes an element out of the chain of open elements with its name. */
  #forget(element: number): void {
    const { closers } = this.#outline;
    const name = this.#stream.name(element);
    let inner = name.innermost;
    if (inner === element) name.innermost = closers[element]!;
    else {
      while (closers[inner] !== element) inner = closers[inner]!;
      closers[inner] = closers[element]!;
    }
  }

  #innermost(name: string): number {
    return this.#stream.dictionary.get(name).innermost;
  }

  #closeInScope(element: number): void {
    if (element >= this.#special.scope) this.#close(element);
  }

  #close(element: number): void {
    if (element > 0) this.#closeInside(this.#outline.parents[element]!);
  }

  #closeInside(holder: number): void {
    while (this.#current !== holder) this.#closeCurrent(this.#stream.name(this.#current));
  }

  #closeCurrent(name: TagName): void {
    const { parents, closers } = this.#outline;
    const element = this.#current;
    name.innermost = closers[element]!;
    closers[element] = this.#tag;
    this.#current = parents[element]!;
    if (name.traits & Trait.special) this.#special = this.#special.outer!;
  }
}
