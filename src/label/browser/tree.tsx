import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { groupBy } from "../../collections.js";
import type { Found, TreeNode } from "../protocol.js";
import { request } from "./client.js";

interface Props {
  readonly page: number;
  /** The element of the site's page that was clicked last. */
  readonly pointed: number | undefined;
  readonly found: readonly Found[];
  readonly onQuery: (query: string) => void;
}

/** A suggested query has at most this many steps. */
const MAX_STEPS = 4;

function lineageOf(nodes: readonly TreeNode[], index: number): number[] {
  return index < 0 ? [] : [index, ...lineageOf(nodes, nodes[index]!.parent)];
}

/** A query for the node and its like: from the nearest element with a class, and by column in a table. */
function queryFor(nodes: readonly TreeNode[], index: number): string {
  const steps: string[] = [];
  for (const at of lineageOf(nodes, index).slice(0, MAX_STEPS)) {
    const { name, parent, class: classes } = nodes[at]!;
    const hasClass = /^[^"]+$/.test(classes);
    const column = nodes.slice(parent, at + 1).filter((one) => one.parent === parent && one.name === "td").length;
    steps.unshift(hasClass ? `${name}[@class="${classes}"]` : name === "td" ? `td[${column}]` : name);
    if (hasClass) break;
  }
  return `//${steps.join("/")}`;
}

/** The page as queries see it. Choosing a node suggests a query. */
export function Tree({ page, pointed, found, onQuery }: Props) {
  const [nodes, setNodes] = useState<readonly TreeNode[]>([]);
  const [open, setOpen] = useState<ReadonlySet<number>>(new Set());
  const tree = useRef<HTMLUListElement>(null);
  const children = useMemo(() => groupBy(nodes.keys(), (index) => nodes[index]!.parent), [nodes]);
  const matched = new Set(found.map(({ element }) => element));
  const indexOf = (element: number | undefined): number => nodes.findIndex((node) => node.element === element);
  const first = indexOf(found[0]?.element);

  useEffect(() => void request<TreeNode[]>("tree").then(setNodes, () => setNodes([])), [page]);
  useEffect(() => {
    if (indexOf(pointed) >= 0) onQuery(queryFor(nodes, indexOf(pointed)));
  }, [pointed, nodes]);
  useEffect(() => {
    const body = nodes.findIndex(({ name }) => name === "body");
    setOpen(new Set([...open, ...lineageOf(nodes, body), ...lineageOf(nodes, first).slice(1)]));
  }, [first, nodes]);
  const isFirstShown = open.has(nodes[first]?.parent ?? -1);
  useLayoutEffect(() => {
    tree.current!.querySelector(".matched")?.previousElementSibling?.scrollIntoView({ block: "center" });
  }, [first, isFirstShown]);

  const toggle = (index: number): void =>
    setOpen(new Set(open.has(index) ? [...open].filter((one) => one !== index) : [...open, index]));
  const branches = (parent: number) =>
    children.get(parent)?.map((index) => {
      const { name, class: classes, text, element } = nodes[index]!;
      return (
        <li key={index}>
          <button
            class="fold"
            aria-label={`Inside ${name}`}
            aria-expanded={open.has(index)}
            disabled={!children.has(index)}
            onClick={() => toggle(index)}
          />
          <button
            class={element > 0 && matched.has(element) ? "matched" : ""}
            onClick={() => onQuery(queryFor(nodes, index))}
          >
            <b>{name}</b>
            <i>{classes.replace(/\s*(\S+)/g, ".$1")}</i> {text}
          </button>
          {open.has(index) && <ul>{branches(index)}</ul>}
        </li>
      );
    });
  return (
    <ul class="tree" ref={tree} aria-label="The page's tree">
      {branches(-1)}
    </ul>
  );
}
