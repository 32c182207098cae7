// Makes rows out of columns of matches, by where the matches stand in the tree.
import type { Node } from "slimdom";
import { isElement, parentOf, positionOf } from "./tree.js";

export interface Column<M> {
  readonly matches: readonly M[];
  /** Whether a row may have many. The second match of any other column starts a new row. */
  readonly list: boolean;
}

/** For each column, the matches in one row. */
export type Row<M> = M[][];

/** What stands in one of these speaks for all that follows it, up to the next. */
const HEADINGS = /^(?:h[1-6]|th|caption|legend|dt)$/;
/** These are records like their siblings, even with no class to show it. */
const ITEMS = /^(?:tr|li|article)$/;

/** These are about the page, and part of no record before them. */
const FRAMES = /^(?:footer|header|nav|aside|address|hr)$/;

/** A node that holds matches. */
interface Branch<M> {
  readonly node: Node;
  readonly children: Branch<M>[];
  /** The number of matches at or below it, by column. */
  readonly counts: number[];
  /** Set on a leaf, which stands for one match. */
  readonly leaf?: { readonly column: number; readonly match: M };
}

export function joinByPlace<M extends { readonly node: Node }>(columns: readonly Column<M>[]): Row<M>[] {
  const rows: Row<M>[] = [];
  const repeatedIn = ({ counts }: Branch<M>): number[] =>
    counts.flatMap((count, column) => (count > 1 && !columns[column]!.list ? column : []));
  const isOneRow = (branch: Branch<M>): boolean =>
    repeatedIn(branch).length === 0 || isTableRow(branch, repeatedIn(branch));

  /** `outer` are the matches around the branch, for the columns that it has none of. */
  const split = (branch: Branch<M>, outer: Row<M>): void => {
    if (isOneRow(branch)) return void rows.push(rowOf([branch], outer));
    const { shared, runs } = arrange(branch.children, repeatedIn(branch));
    const around = rowOf(shared, outer);
    for (const run of runs) {
      const row = rowOf(run.filter(isOneRow), around);
      const groups = run.filter((child) => !isOneRow(child));
      if (groups.length === 0) rows.push(row);
      for (const group of groups) split(group, row);
    }
  };
  const root = treeOf(columns);
  if (root)
    split(
      root,
      Array.from(columns, () => []),
    );
  return rows;
}

function treeOf<M extends { readonly node: Node }>(columns: readonly Column<M>[]): Branch<M> | undefined {
  const leaves = columns.flatMap(({ matches }, column) =>
    matches.map((match) => ({ column, match, at: positionOf(match.node) })),
  );
  const branches = new Map<Node, Branch<M>>();
  const none = (): number[] => columns.map(() => 0);
  let root: Branch<M> | undefined;
  const branchOf = (node: Node): Branch<M> => {
    let branch = branches.get(node);
    if (!branch) {
      branches.set(node, (branch = { node, children: [], counts: none() }));
      const parent = parentOf(node);
      if (parent) branchOf(parent).children.push(branch);
      else root = branch;
    }
    return branch;
  };
  for (const leaf of leaves.sort((one, other) => one.at - other.at)) {
    const { node } = leaf.match;
    branchOf(node).children.push({ node, children: [], counts: none().with(leaf.column, 1), leaf });
    for (let at: Node | null = node; at; at = parentOf(at)) branches.get(at)!.counts[leaf.column]!++;
  }
  return root;
}

function rowOf<M>(branches: readonly Branch<M>[], outer: Row<M>): Row<M> {
  const row: Row<M> = outer.map(() => []);
  const gather = ({ leaf, children }: Branch<M>): void => {
    if (leaf) row[leaf.column]!.push(leaf.match);
    children.forEach(gather);
  };
  branches.forEach(gather);
  return row.map((own, column) => (own.length > 0 ? own : outer[column]!));
}

const nameOf = ({ node }: Branch<unknown>): string => (isElement(node) ? node.localName : "");
const classOf = ({ node }: Branch<unknown>): string | null => (isElement(node) ? node.getAttribute("class") : null);

/** A table's row stays one where a single column matches twice in it, as when two of its cells are bold. */
function isTableRow(branch: Branch<unknown>, repeated: readonly number[]): boolean {
  const holdsRows = ({ children }: Branch<unknown>): boolean =>
    children.some((child) => /^(?:tr|li|p|div)$/.test(nameOf(child)) || holdsRows(child));
  const hasOtherCells = (): boolean => branch.children.some(({ counts }) => counts[repeated[0]!] === 0);
  return nameOf(branch) === "tr" && repeated.length === 1 && hasOtherCells() && !holdsRows(branch);
}

/** Sorts siblings into those that all rows share, such as a page's date, and the runs that each make a row. */
function arrange<M>(
  siblings: readonly Branch<M>[],
  repeated: readonly number[],
): { shared: Branch<M>[]; runs: Branch<M>[][] } {
  const kinds = kindsOf(siblings);
  const sizes = new Map<number, number>();
  for (const kind of kinds) sizes.set(kind, (sizes.get(kind) ?? 0) + 1);
  const repeats = (sibling: Branch<M>, index: number): boolean =>
    sizes.get(kinds[index]!)! > 1 || repeated.some((column) => sibling.counts[column]! > 0) || nameOf(sibling) === "dd";
  const isListed = listedWith(siblings.filter(repeats), repeated);
  const first = siblings.findIndex(isListed);
  const end = siblings.findLastIndex(isListed) + 1;
  const isOpen = isOpenEnded(siblings.slice(first, end), new Set(kinds.slice(first, end)).size, repeated);
  const last = end - 1 + (isOpen ? countJoined(siblings.slice(end - 1)) : 0);

  const order = [...new Set(kinds.slice(first, last + 1))];
  const shared = [...siblings.slice(0, first), ...siblings.slice(last + 1)];
  // Siblings that look alike are each a row, unless their kinds take turns without fail.
  const listed = siblings.slice(first, last + 1);
  const takeTurns =
    listed.length % order.length === 0 && listed.every((_, at) => kinds[first + at] === order[at % order.length]);
  const lookAlike = listed.every(
    (one) => /^(?:tr|li)$/.test(nameOf(one)) && classOf(one) === classOf(listed[0]!) && !isHeading(one),
  );
  if (lookAlike && !takeTurns) return { shared, runs: listed.map((sibling) => [sibling]) };

  const runs: { sibling: Branch<M>; rank: number }[][] = [];
  for (let index = first; index <= last; index++) {
    const [sibling, rank] = [siblings[index]!, order.indexOf(kinds[index]!)];
    const run = runs.at(-1);
    const isList = !repeated.some((column) => sibling.counts[column]! > 0);
    if (run && (isList || rank > run.at(-1)!.rank)) run.push({ sibling, rank: isList ? run.at(-1)!.rank : rank });
    else runs.push([...(run ?? []).filter((one) => one.rank < rank && isHeading(one.sibling)), { sibling, rank }]);
  }
  return { shared, runs: runs.map((run) => run.map(({ sibling }) => sibling)) };
}

/** A value that only the first or the last record has does not repeat, but the markup around it does. */
function listedWith(repeating: readonly Branch<unknown>[], repeated: readonly number[]) {
  const members = new Set(repeating);
  const records = repeating.filter(({ counts }) => repeated.every((column) => counts[column]! <= 1));
  const looks = new Set(records.map(({ node }) => lookOf(node)));
  const [previous, last] = [records.at(-2), records.at(-1)].map((record) =>
    record && isElement(record.node) ? record.node.nextElementSibling : null,
  );
  const lastPart = previous && last && previous !== records.at(-1)!.node && lookOf(previous) === lookOf(last) && last;
  // A bare div or p looks like any other, so its look says nothing.
  const isItem = (sibling: Branch<unknown>): boolean =>
    (ITEMS.test(nameOf(sibling)) || Boolean(classOf(sibling))) && looks.has(lookOf(sibling.node));
  return (sibling: Branch<unknown>): boolean =>
    members.has(sibling) || sibling.node === lastPart || (isItem(sibling) && !isHeading(sibling));
}

/** Whether nothing in the markup shows where the last record ends, as no element stands around each. */
function isOpenEnded(listed: readonly Branch<unknown>[], kinds: number, repeated: readonly number[]): boolean {
  const isItemOrList = (sibling: Branch<unknown>): boolean =>
    ITEMS.test(nameOf(sibling)) || repeated.some((column) => sibling.counts[column]! > 1);
  const wraps = (sibling: Branch<unknown>): boolean =>
    !isHeading(sibling) &&
    sibling.children.some((child) => !child.leaf && isElement(child.node)) &&
    (sibling.children.length > 1 || Boolean(classOf(sibling)));
  return !listed.some(isItemOrList) && !(kinds === 1 && listed.some(wraps));
}

/** How many siblings go on from the first, before a heading, a rule or a footer sets the rest apart. */
function countJoined([start, ...later]: readonly Branch<unknown>[]): number {
  let node: Node | null = start!.node;
  const apart = later.findIndex((sibling) => {
    while (node && node !== sibling.node) {
      node = node.nextSibling;
      if (node && isElement(node) && (FRAMES.test(node.localName) || HEADINGS.test(node.localName))) return true;
    }
    return node === null;
  });
  return apart < 0 ? later.length : apart;
}

/** A row that spans the table, such as its title, has fewer cells than a record's. */
function lookOf(node: Node): string {
  if (!isElement(node)) return "";
  return [node.localName, node.getAttribute("class"), node.localName === "tr" && node.childElementCount].join(" ");
}

/** Siblings are of one kind if they share a column, directly or through another sibling. */
function kindsOf(siblings: readonly Branch<unknown>[]): number[] {
  const columnsOf = siblings.map(({ counts }) => counts.flatMap((count, column) => (count > 0 ? column : [])));
  let kindOfColumn = siblings[0]!.counts.map((_, column) => column);
  for (const columns of columnsOf) {
    const joined = columns.map((column) => kindOfColumn[column]!);
    kindOfColumn = kindOfColumn.map((kind) => (joined.includes(kind) ? joined[0]! : kind));
  }
  return columnsOf.map(([column]) => kindOfColumn[column!]!);
}

function isHeading(branch: Branch<unknown>): boolean {
  return HEADINGS.test(nameOf(branch)) || (branch.children.length > 0 && branch.children.every(isHeading));
}
