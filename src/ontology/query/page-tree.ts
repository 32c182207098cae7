import { type DefaultTreeAdapterTypes as Html, defaultTreeAdapter, parse, html as standard } from "parse5";
import { Document, type Element, type Node, serializeToWellFormedString } from "slimdom";
import { PagegramError } from "../../errors.js";

/** Deeper elements become siblings, as they do in browsers. That keeps every walk of the tree within the stack. */
const MAX_DEPTH = 512;
/** The HTML algorithm looks through all open elements at many tags, so past this it would take minutes. */
const MAX_OPEN_ELEMENTS = 20_000;
/** In characters. A tree takes up to a hundred times the memory of its page. */
const MAX_SIZE = 20_000_000;

const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const NOT_IN_NAMES = /[^\w.\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff-]/g;

/** A page as a browser builds it, in XML with no namespaces. */
export interface PageTree {
  readonly document: Document;
  /** Where each node starts in the HTML, if that was asked for. An element that the page only implies has none. */
  readonly offsets: ReadonlyMap<Node, number>;
}

export function pageTree(html: string, { offsets: withOffsets = false } = {}): PageTree {
  const document = new Document();
  const offsets = new Map<Node, number>();
  // Children are taken from the end, so they go in reversed.
  const pending = [{ parent: document as Node, depth: 0, children: parsed(html, withOffsets).childNodes.reverse() }];
  while (pending.length > 0) {
    const { parent, depth, children } = pending.at(-1)!;
    const source = children.pop();
    if (!source) pending.pop();
    const node = source && converted(source, document);
    if (!node) continue;
    parent.appendChild(node);
    if (source.sourceCodeLocation) offsets.set(node, source.sourceCodeLocation.startOffset);
    if (!("childNodes" in source)) continue;
    const inner = ("content" in source ? source.content : source).childNodes.reverse();
    const nests = depth < MAX_DEPTH || !inner.some((child) => "childNodes" in child);
    pending.push(nests ? { parent: node, depth: depth + 1, children: inner } : { parent, depth, children: inner });
  }
  return { document, offsets };
}

/** Any page as well-formed XML. */
export function htmlToXml(html: string): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${serializeToWellFormedString(pageTree(html).document)}\n`;
}

function parsed(html: string, sourceCodeLocationInfo: boolean): Html.Document {
  const refuse = (what: string) =>
    new PagegramError(
      "page-too-large",
      `The page has more than ${what}, too many for queries. Read it with a grammar.`,
    );
  if (html.length > MAX_SIZE) throw refuse(`${MAX_SIZE} characters`);
  let open = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    // Without a doctype a table would not end a paragraph, and the paragraph's text would take in the table's.
    getDocumentMode: () => standard.DOCUMENT_MODE.NO_QUIRKS,
    onItemPush(): void {
      if (++open > MAX_OPEN_ELEMENTS) throw refuse(`${MAX_OPEN_ELEMENTS} elements inside each other`);
    },
    onItemPop(): void {
      open--;
    },
  };
  return parse(html, { treeAdapter, sourceCodeLocationInfo });
}

function converted(source: Html.ChildNode, document: Document): Node | undefined {
  if ("value" in source) return document.createTextNode(xmlText(source.value));
  if ("data" in source) return document.createComment(xmlText(source.data).replace(/-(?=-|$)/g, "- "));
  if (!("tagName" in source)) return undefined;
  const element: Element = document.createElementNS(null, xmlName(source.tagName));
  for (const { prefix, name, value } of source.attrs) {
    const written = prefix ? `${prefix}:${name}` : name;
    if (/^xmlns(?::|$)/.test(written)) continue;
    const own = xmlName(written);
    // A mended name must not replace an attribute that really has that name.
    if (own === written || !element.hasAttribute(own)) element.setAttribute(own, xmlText(value));
  }
  return element;
}

function xmlText(text: string): string {
  return text.replace(NOT_IN_XML, (character) => (/\s/.test(character) ? " " : "\ufffd"));
}

function xmlName(name: string): string {
  return name.replace(NOT_IN_NAMES, "_").replace(/^(?=[\d.-]|xmlns$)/, "_");
}
