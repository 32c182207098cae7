// What a pointer, a selection or the keyboard means in the site's page. Its nodes belong to the frame's own
// window, so `instanceof` does not know them.
import { splitsWord } from "../../induce/labels/matching.js";
import type { Pointed } from "../protocol.js";

/** An element, or the part of it in `range`. */
export interface Target {
  readonly element: Element;
  readonly range?: Range;
}

const BREAKS = "br,hr,div,p,ul,ol,li,dl,dt,dd,table,tr,td,h1,h2,h3,h4,h5,h6,blockquote,section,article,header,footer";
const STRESS = "b,strong,em,i,mark,u";
/** In a text this long, a stressed word is a search term and no value. */
const MIN_SENTENCE_LENGTH = 40;

const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
const isBreak = (node: Node): boolean =>
  !isText(node) && ((node as Element).matches(BREAKS) || (node as Element).querySelector(BREAKS) !== null);

export function numberOf(element: Element): number {
  return Number(element.getAttribute("data-pg"));
}

export function pointedOf({ element, range }: Target): Pointed {
  return { element: numberOf(element), selection: range?.toString() };
}

function numbered(node: Node): Element | undefined {
  const element = isText(node) ? node.parentElement : (node as Element);
  return element?.closest?.("[data-pg]") ?? (isText(node) ? (element ?? undefined) : undefined);
}

function ownTexts(element: Element): Text[] {
  return [...element.childNodes].filter(isText).filter(({ data }) => /[\p{L}\p{N}]/u.test(data));
}

function unstressed(element: Element): Element {
  const parent = element.parentElement;
  if (!parent || !element.matches(STRESS)) return element;
  const around = ownTexts(parent)
    .map(({ data }) => data.trim())
    .join("");
  return parent.matches("a") || around.length >= MIN_SENTENCE_LENGTH ? parent : element;
}

/** An element of several lines gives only the line that `node` is in. */
function lineOf(element: Element, node: Node): Target {
  if (!element.querySelector(BREAKS) || node.parentNode !== element) return { element };
  let [first, last] = [node, node];
  while (first.previousSibling && !isBreak(first.previousSibling)) first = first.previousSibling;
  while (last.nextSibling && !isBreak(last.nextSibling)) last = last.nextSibling;
  const range = element.ownerDocument.createRange();
  range.setStartBefore(first);
  range.setEndAfter(last);
  return { element, range };
}

/** The value under the pointer. The blank parts of a block that holds other blocks are none. */
export function targetAt({ target, clientX, clientY }: MouseEvent): Target | undefined {
  const hit = (target as Element).closest?.("svg")?.parentElement ?? (target as Element);
  const isUnder = (text: Text): boolean => {
    const range = text.ownerDocument.createRange();
    range.selectNode(text);
    return [...range.getClientRects()].some(
      ({ left, right, top, bottom }) => clientX >= left && clientX <= right && clientY >= top && clientY <= bottom,
    );
  };
  const text = ownTexts(hit).find(isUnder);
  const inner = numbered(text ?? hit);
  if (!inner) return undefined;
  const element = unstressed(inner);
  if (text) return lineOf(element, element === inner ? text : inner);
  if (!element.matches("a") && element.querySelector(BREAKS)) return undefined;
  // Beside a short text in a wide block, the text is meant.
  return {
    element:
      element.children.length === 1 && ownTexts(element).length === 0 && !element.matches("a")
        ? (numbered(element.children[0]!) ?? element)
        : element,
  };
}

/** The selected text, grown to whole words. */
export function selectedTarget(document: Document): Target | undefined {
  const selection = document.getSelection();
  if (!selection?.toString().trim()) return undefined;
  const range = selection.getRangeAt(0).cloneRange();
  const splits = (node: Node, at: number): boolean => isText(node) && splitsWord(node.data[at - 1], node.data[at]);
  while (splits(range.startContainer, range.startOffset)) range.setStart(range.startContainer, range.startOffset - 1);
  while (splits(range.endContainer, range.endOffset)) range.setEnd(range.endContainer, range.endOffset + 1);
  const element = numbered(range.commonAncestorContainer) ?? document.body;
  return { element, range };
}

/** Every value that can be seen, in page order, for the arrow keys. */
export function allTargets(document: Document): Target[] {
  return [...document.querySelectorAll("[data-pg]")]
    .filter((element) => element.checkVisibility() && unstressed(element) === element)
    .flatMap((element): Target[] => {
      if (element.matches("img")) return [{ element }];
      const lines = ownTexts(element).map((text) => lineOf(element, text));
      return lines.filter(({ range }, at) => at === 0 || range?.startOffset !== lines[at - 1]!.range?.startOffset);
    });
}
