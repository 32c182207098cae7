import { uniqueBy } from "../../collections.js";
import { squeeze } from "../../induce/labels/matching.js";
import type { Found, Row } from "../protocol.js";
import { numberOf } from "./targets.js";

/** As many as `colours.css` has. */
const COLOURS = 10;

export function colourOf(field: number): string {
  return `colour-${field % COLOURS}`;
}

/** Lights up items and values in the site's page. */
export class Painter {
  readonly document: Document;
  readonly #window: typeof globalThis;
  readonly #elements = new Map<number, Element>();

  constructor(document: Document) {
    this.document = document;
    this.#window = document.defaultView as unknown as typeof globalThis;
    for (const element of document.querySelectorAll("[data-pg]"))
      if (!this.#elements.has(numberOf(element))) this.#elements.set(numberOf(element), element);
  }

  element(number: number): Element | undefined {
    return this.#elements.get(number);
  }

  /** `lit` has the values of each colour. */
  paint(rows: readonly Row[], lit: readonly (readonly Found[])[], current: Row | undefined): void {
    const { highlights } = this.#window.CSS;
    highlights.clear();
    for (const name of ["data-pg-item", "data-pg-value"])
      for (const element of this.document.querySelectorAll(`[${name}]`)) element.removeAttribute(name);
    for (const row of rows) {
      for (let part = this.element(row.start); part; part = part.nextElementSibling ?? undefined) {
        if (numberOf(part) >= Math.max(row.end, row.start + 1)) break;
        part.setAttribute("data-pg-item", row === current ? "current" : "");
      }
    }
    for (const [index, found] of lit.entries()) {
      const colour = colourOf(index);
      const highlight = highlights.get(colour) ?? new this.#window.Highlight();
      highlights.set(colour, highlight);
      for (const { value, element: number } of uniqueBy(found, (one) => `${one.element} ${one.value}`)) {
        // Element 0 is the page. Others that are not here, such as <meta>, cannot be shown.
        const element = number === 0 ? this.document.body : this.element(number);
        const range = element && rangeOf(element, value);
        if (range) highlight.add(range);
        else element?.setAttribute("data-pg-value", colour);
      }
    }
  }
}

/** A value may stand just after its element, as the text after a label does. This many characters on, it does not. */
const REACH = 400;

/** Where a value stands in or just after an element, white space aside. An attribute stands nowhere. */
function rangeOf(element: Element, value: string): Range | undefined {
  const { ownerDocument } = element;
  const wanted = squeeze(value);
  const isLeaf = element.matches("a,img");
  const walker = ownerDocument.createTreeWalker(isLeaf ? element : ownerDocument, NodeFilter.SHOW_TEXT);
  walker.currentNode = element;
  const limit = element.textContent.length + wanted.length + REACH;
  const places: [Node, number][] = [];
  let text = "";
  while (text.length < limit && walker.nextNode()) {
    for (const { 0: character, index } of walker.currentNode.nodeValue!.matchAll(/\S/g)) {
      text += character;
      places.push([walker.currentNode, index]);
    }
    if (text === wanted) break;
  }
  const at = text.indexOf(wanted);
  if (at < 0 || wanted === "") return undefined;
  const [last, offset] = places[at + wanted.length - 1]!;
  const range = ownerDocument.createRange();
  range.setStart(...places[at]!);
  range.setEnd(last, offset + 1);
  return range;
}
