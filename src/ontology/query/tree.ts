import type { Attr, Element, Node, Text } from "slimdom";
import { TagNames, Trait } from "../../../templates/tag-names.js";

export const isElement = (node: Node): node is Element => node.nodeType === 1;
const isAttribute = (node: Node): node is Attr => node.nodeType === 2;
const isText = (node: Node): node is Text => node.nodeType === 3;

export function parentOf(node: Node): Node | null {
  return isAttribute(node) ? node.ownerElement : node.parentNode;
}

const orders = new WeakMap<Node, Map<Node, number>>();

/** A number that grows in document order. The document must not change once it has been asked. */
export function positionOf(node: Node): number {
  if (isAttribute(node)) {
    const { attributes } = node.ownerElement!;
    return positionOf(node.ownerElement!) + (attributes.indexOf(node) + 1) / (attributes.length + 1);
  }
  const document = node.ownerDocument ?? node;
  if (!orders.has(document)) {
    const order = new Map<Node, number>();
    for (let at: Node | null = document; at; at = at.firstChild ?? nodeAfter(at)) order.set(at, order.size);
    orders.set(document, order);
  }
  return orders.get(document)!.get(node)!;
}

/** The first node that follows this one and is not inside it. */
export function nodeAfter(node: Node): Node | null {
  let at: Node | null = node;
  while (at && !at.nextSibling) at = at.parentNode;
  return at?.nextSibling ?? null;
}

/** Each node once, in document order. */
export function inOrder(nodes: Node[]): Node[] {
  if (nodes.length < 2) return nodes;
  const positions = nodes.map(positionOf);
  if (positions.every((position, index) => index === 0 || position > positions[index - 1]!)) return nodes;
  const placed = new Map(nodes.map((node, index) => [positions[index]!, node]));
  return [...placed].sort(([one], [other]) => one - other).map(([, node]) => node);
}

/** A node's text as a reader sees it, which is what a grammar's `text` takes. */
export function textOf(node: Node): string {
  if (isAttribute(node)) return node.value.trim();
  return (node.nodeValue ?? visibleText(node)).replace(/\s+/g, " ").trim();
}

const tagNames = new WeakMap<Node, TagNames>();

function visibleText(parent: Node): string {
  let text = "";
  for (const child of parent.childNodes) {
    if (isText(child)) text += child.data;
    else if (isElement(child)) {
      const document = child.ownerDocument!;
      if (!tagNames.has(document)) tagNames.set(document, new TagNames());
      const { traits } = tagNames.get(document)!.get(child.localName);
      const edge = traits & Trait.breaksLine ? " " : "";
      if (!(traits & Trait.hidden)) text += edge + visibleText(child) + edge;
    }
  }
  return text;
}
