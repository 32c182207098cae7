import { attributeAt } from "./attributes.js";
import { type TagName, Trait } from "./tag-names.js";
import type { TagStream } from "./tag-stream.js";

/** Stands for no element. An element goes by the number of its start tag; the page is element 0. */
export const NONE = -1;

/** How far a mis-nested end tag looks for its start tag. The HTML standard stops at 8 too. */
const MAX_MISNESTING = 8;

/** How a page's elements nest. Element `e` holds the tags after `e` and before `closers[e]`. */
export class Outline {
  readonly stream: TagStream;
  /** `NONE` for a tag that starts no element. */
  readonly parents: Int32Array;
  /** The tag that ends each element, be it its own end tag or not. */
  readonly closers: Int32Array;
  /** The element that holds the text after each tag. */
  readonly owners: Int32Array;

  constructor(stream: TagStream) {
    const size = stream.starts.length;
    this.stream = stream;
    this.parents = new Int32Array(size).fill(NONE);
    this.closers = new Int32Array(size);
    this.owners = new Int32Array(size);
    new OpenElements(this).readAll();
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
    return element === 0 ? null : attributeAt(this.stream.html, this.stream.starts[element]!, name);
  }

  #elementBetween(from: number, to: number): number {
    for (let tag = from; tag < to; tag++) if (this.parents[tag] !== NONE) return tag;
    return NONE;
  }
}

function topOf(stack: readonly number[]): number {
  return stack.length === 0 ? 0 : stack[stack.length - 1]!;
}

/** The standard's stack of open elements, cut down to what decides where an element ends. */
class OpenElements {
  readonly #outline: Outline;
  readonly #stream: TagStream;
  // Side stacks answer each "is it in scope?" at once, however deep the page nests.
  readonly #specials: number[] = [];
  readonly #scopes: number[] = [];
  readonly #headings: number[] = [];
  /** The special elements past which a list item does not close an earlier one. */
  readonly #listFences: number[] = [];
  readonly #paragraphs: number[];
  readonly #tables: number[];
  readonly #templates: number[];
  readonly #rows: number[];
  readonly #rowGroups: number[][];
  readonly #quirks: boolean;
  #current = 0;
  #tag = 0;

  constructor(outline: Outline) {
    const { dictionary, html } = outline.stream;
    this.#outline = outline;
    this.#stream = outline.stream;
    this.#paragraphs = dictionary.get("p").open;
    this.#tables = dictionary.get("table").open;
    this.#templates = dictionary.get("template").open;
    this.#rows = dictionary.get("tr").open;
    this.#rowGroups = ["tbody", "thead", "tfoot"].map((name) => dictionary.get(name).open);
    this.#quirks = !/<!doctype html\s*(?:>|[^>]*(?:http|about):)/i.test(html.slice(0, 1024));
  }

  readAll(): void {
    const stream = this.#stream;
    const size = stream.names.length;
    for (this.#tag = 1; this.#tag < size; this.#tag++) {
      const name = stream.names[this.#tag]!;
      const inert = name === stream.nameless || (this.#templates.length > 0 && name.text !== "template");
      if (!inert && stream.isEndTag(this.#tag)) this.#endTag(name);
      else if (!inert) this.#startTag(name);
      this.#outline.owners[this.#tag] = this.#current;
    }
    this.#closeInside(0);
    this.#outline.closers[0] = size;
  }

  #startTag(name: TagName): void {
    const tag = this.#tag;
    const { starts, ends, html } = this.#stream;
    if (name.traits !== 0) this.#closeImplied(name);
    // Browsers insert a bare tbody, so a page must mean the same with one and without.
    if (name.text === "tbody" && ends[tag]! - starts[tag]! === "<tbody>".length) return;
    this.#outline.parents[tag] = this.#current;
    if (name.traits & Trait.void || (html.charCodeAt(ends[tag]! - 2) === 47 && this.#closesItself(name))) {
      this.#outline.closers[tag] = tag;
      return;
    }
    this.#current = tag;
    name.open.push(tag);
    if (!(name.traits & Trait.special)) return;
    this.#specials.push(tag);
    if (name.traits & Trait.scope) this.#scopes.push(tag);
    if (name.traits & Trait.heading) this.#headings.push(tag);
    if (name.text !== "div" && name.text !== "p" && name.text !== "address") this.#listFences.push(tag);
  }

  #closesItself(name: TagName): boolean {
    const foreign = name.text === "svg" || this.#innermost("svg") + this.#innermost("math") > 0;
    return foreign && !(name.traits & Trait.rawText);
  }

  #closeImplied({ text, traits, open }: TagName): void {
    const { names } = this.#stream;
    if (traits & Trait.tablePart) return this.#closeTableParts(text);
    if (text === "li" || text === "dd" || text === "dt") {
      const fence = topOf(this.#listFences);
      const earlier = names[fence]!.text;
      if (text === "li" ? earlier === "li" : earlier === "dd" || earlier === "dt") this.#close(fence);
    } else if (text === "a") this.#closeFormatting(topOf(open));
    else if (text === "button") this.#closeInScope(topOf(open));
    else if (text === "option" || text === "optgroup") {
      if (names[this.#current]!.text === "option") this.#close(this.#current);
    } else if (text === "table" && topOf(open) === topOf(this.#scopes)) this.#close(topOf(open));

    if (traits & Trait.closesParagraph || (text === "table" && !this.#quirks)) {
      if (this.#paragraphs.length > 0 && topOf(this.#paragraphs) > this.#innermost("button")) {
        this.#closeInScope(topOf(this.#paragraphs));
      }
    }
    if (traits & names[this.#current]!.traits & Trait.heading) this.#close(this.#current);
  }

  #closeTableParts(name: string): void {
    const isCell = name === "td" || name === "th";
    let holder = Math.max(topOf(this.#tables), isCell ? topOf(this.#rows) : 0);
    if (isCell || name === "tr") for (const open of this.#rowGroups) holder = Math.max(holder, topOf(open));
    // Rows with no table are kept, since a server may send only the rows.
    if (holder === 0) this.#close(this.#innermost(name));
    else this.#closeInside(holder);
  }

  #endTag({ text, traits, open }: TagName): void {
    const element = topOf(traits & Trait.heading ? this.#headings : open);
    if (element === this.#current || text === "table") this.#close(element);
    else if (traits & Trait.tablePart) {
      if (element > topOf(this.#tables)) this.#close(element);
      else if (text === "tbody" && this.#tables.length > 0) this.#closeInside(topOf(this.#tables));
    } else if (traits & Trait.formatting) this.#closeFormatting(element);
    else if (text === "li") {
      if (element > Math.max(this.#innermost("ul"), this.#innermost("ol"))) this.#closeInScope(element);
    } else if (element > topOf(this.#specials)) this.#close(element);
    else if (traits & Trait.special && text !== "form") this.#closeInScope(element);
  }

  /** In `<b><p>…</b>` the paragraph stays open: it moves out of the `b`, which ends where it began. */
  #closeFormatting(element: number): void {
    if (element <= topOf(this.#scopes)) return;
    if (element > topOf(this.#specials)) return this.#close(element);
    const { parents, closers } = this.#outline;
    const { names } = this.#stream;
    let block = NONE;
    for (let inner = this.#current, steps = 0; inner !== element; inner = parents[inner]!) {
      if (++steps > MAX_MISNESTING) return;
      if (names[inner]!.traits & Trait.special) block = inner;
    }
    this.#closeInside(topOf(this.#specials));
    for (let outer = parents[block]!; outer >= element; outer = parents[outer]!) {
      const { open } = names[outer]!;
      open.splice(open.lastIndexOf(outer), 1);
      closers[outer] = block;
    }
    parents[block] = parents[element]!;
  }

  #innermost(name: string): number {
    return topOf(this.#stream.dictionary.get(name).open);
  }

  #closeInScope(element: number): void {
    if (element >= topOf(this.#scopes)) this.#close(element);
  }

  #close(element: number): void {
    if (element > 0) this.#closeInside(this.#outline.parents[element]!);
  }

  #closeInside(holder: number): void {
    const { parents, closers } = this.#outline;
    for (let element = this.#current; element !== holder; element = parents[element]!) {
      const { open, traits } = this.#stream.names[element]!;
      open.pop();
      closers[element] = this.#tag;
      if (!(traits & Trait.special)) continue;
      this.#specials.pop();
      if (traits & Trait.scope) this.#scopes.pop();
      if (traits & Trait.heading) this.#headings.pop();
      if (topOf(this.#listFences) === element) this.#listFences.pop();
    }
    this.#current = holder;
  }
}
