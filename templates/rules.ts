// `L` is a landmark: a test on one tag, or the name of its mark.

export interface ItemRule<L> {
  /** An empty path makes the whole page one item. */
  readonly path: Path<L>;
  /** Whether the item goes on past its first element, up to the next item. */
  readonly run: boolean;
}

export interface Field<L> {
  readonly name: string;
  readonly count: "one" | "optional" | "list";
  /** An ordered choice: the first reading that finds something gives the value. */
  readonly readings: readonly Reading<L>[];
}

export interface Reading<L> {
  readonly from: "item" | "run" | "above" | "page";
  readonly path: Path<L>;
  /** Reads only this match of the path: 1 is the first, -1 the last. */
  readonly pick?: number;
  readonly take: Take;
  readonly cuts: readonly Cut[];
}

export type Path<L> = readonly Step<L>[];
export type Axis = "inside" | "child" | "next";

export interface Step<L> {
  readonly axis: Axis;
  readonly landmark: L;
  readonly filters: readonly Filter<L>[];
}

export type Filter<L> =
  | { readonly kind: "nth"; readonly position: number }
  | { readonly kind: "says" | "follows" | "under"; readonly label: string }
  | { readonly kind: "has" | "lacks"; readonly path: Path<L> };

export type Take = "text" | "own text" | "next text" | "html" | `@${string}`;

export type Cut =
  PatternCut | { readonly kind: "split"; readonly pattern: string } | { readonly kind: "decoded" | "link" };

export interface PatternCut {
  readonly kind: "after" | "before" | "from" | "through" | "find";
  readonly pattern: string;
  /** Cuts at the pattern's last match, not its first. */
  readonly last?: true;
  /** Keeps the text whole where the pattern is missing. */
  readonly optional?: true;
}
