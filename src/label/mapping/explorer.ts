import type { Node } from "slimdom";
import { firstAtLeast } from "../../../templates/sorted.js";
import type { SamplePage } from "../../induce/sample-page.js";
import { type PageTree, pageTree } from "../../ontology/query/page-tree.js";
import { Query } from "../../ontology/query/query.js";
import { isElement, nodeAfter, parentOf } from "../../ontology/query/tree.js";
import type { Matches, TreeNode } from "../protocol.js";

/** A line of the tree has room for no more. */
const SHOWN_LENGTH = 80;

/** A page as queries see it, tied to the elements that the user sees. */
export class Explorer {
  readonly #page: SamplePage;
  readonly #tree: PageTree;

  constructor(page: SamplePage) {
    this.#page = page;
    this.#tree = pageTree(page.outline.stream.html, { offsets: true });
  }

  /** Every element, in page order. */
  nodes(): TreeNode[] {
    const indexes = new Map<Node | null, number>();
    const nodes: TreeNode[] = [];
    for (let node: Node | null = this.#tree.document; node; node = node.firstChild ?? nodeAfter(node)) {
      if (!isElement(node)) continue;
      const own = node.childNodes.flatMap((child) => (child.nodeName === "#text" ? child.nodeValue : []));
      indexes.set(node, nodes.length);
      nodes.push({
        parent: indexes.get(node.parentNode) ?? -1,
        name: node.localName,
        class: node.getAttribute("class") ?? "",
        text: own.join(" ").replace(/\s+/g, " ").trim().slice(0, SHOWN_LENGTH),
        element: this.#elementOf(node),
      });
    }
    return nodes;
  }

  run(text: string): Matches {
    const query = Query.compile(text);
    const found = query
      .run(this.#tree.document)
      .map(({ value, node }) => ({ value: String(value), element: this.#elementOf(node) }));
    return { language: query.language, found };
  }

  #elementOf(node: Node | null | undefined): number {
    if (!node) return 0;
    const offset = isElement(node) ? this.#tree.offsets.get(node) : undefined;
    return offset === undefined
      ? this.#elementOf(parentOf(node))
      : firstAtLeast(this.#page.outline.stream.ends, offset + 1);
  }
}
