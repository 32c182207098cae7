import type { Shape } from "./value-shapes.js";

/** What a grammar knows besides its rules. */
export interface Knowledge<B = Baseline> {
  /** Patterns for the texts by which a page says that it has no results. */
  readonly empty?: readonly string[];
  readonly baseline?: B;
}

/** What the pages that a grammar was learned from were like. It holds none of their values. */
export interface Baseline {
  readonly items: number;
  readonly size: ItemSize;
  /** A hash of each kind of tag in the items. */
  readonly markup: readonly string[];
  readonly frame: Frame;
  readonly fields: readonly FieldBaseline[];
}

/** A baseline keeps this many kinds of tag, the commonest. */
export const MAX_MARKUP = 96;

/** How many tags, and characters of text, a usual item holds. */
export interface ItemSize {
  readonly tags: number;
  readonly text: number;
}

/** A page without its items, which is much what a page with no results is. */
export interface Frame {
  /** The hashes of its tags and texts. A baseline keeps a sample. */
  readonly marks: readonly string[];
  /** The length of its longest list of things the size of an item. */
  readonly lookalikes: number;
  /** How many characters a reader sees in it. */
  readonly text: number;
  readonly signs: readonly Sign[];
}

export type Sign = "closed" | "password" | "refusal" | "loading" | "nothing";

export interface FieldBaseline {
  readonly name: string;
  /** The percentage of items that had a value. */
  readonly filled: number;
  readonly values?: ValueBaseline;
}

export interface ValueBaseline {
  /** The percentage of values that were no repeat. */
  readonly distinct: number;
  /** Most values were between these lengths. */
  readonly length: readonly [number, number];
  /** The percentage of values that had each shape. */
  readonly shapes: Readonly<Partial<Record<Shape, number>>>;
}
