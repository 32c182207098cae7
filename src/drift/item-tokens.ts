import { firstAtLeast } from "../../templates/sorted.js";
import { TEXT } from "../grammar/grammar.js";
import type { Item } from "../induce/sample-page.js";

/** An item is told by its first tokens. More would only lengthen the file, and slow the alignment. */
const MAX_TOKENS = 160;

/** An item's start tags and texts, and for each the tag that it is or that it follows. */
export interface ItemTokens {
  readonly symbols: string[];
  readonly tags: number[];
}

/** These mark a word or two, in one item and not in the next. */
export const EMPHASIS = new Set(["b", "strong", "em", "mark", "wbr"]);

export function tokensOfItem({ page, start, end }: Item): ItemTokens {
  const symbols: string[] = [];
  const tags: number[] = [];
  const add = (symbol: string, tag: number): void => {
    if (symbol === TEXT && symbols.at(-1) === TEXT) return;
    symbols.push(symbol);
    tags.push(tag);
  };
  for (let tag = start; tag < Math.max(end, start + 1) && symbols.length < MAX_TOKENS; tag++) {
    const isStress = EMPHASIS.has(page.nameOf(tag)) && symbols.at(-1) === TEXT && page.piece(tag - 1) !== "";
    if (tag > 0 && page.isElement(tag) && !isStress) add(page.nameOf(tag), tag);
    if (tag < end && page.piece(tag) !== "") add(TEXT, tag);
  }
  return { symbols, tags };
}

/** The index of the last token that a tag gave or went into, or -1 if it lies outside them. */
export function tokenAt({ tags }: ItemTokens, tag: number): number {
  return tags.length >= MAX_TOKENS && tag > tags.at(-1)! ? -1 : firstAtLeast(tags, tag + 1) - 1;
}

export interface Alignment {
  /** The share of all tokens, on both sides, that have no partner: from 0 to 1. */
  readonly distance: number;
  /** For each token of the usual item, the index of its partner. */
  readonly partners: readonly (number | undefined)[];
}

/** Pairs as many equal tokens as can be, in order. */
export function align(usual: readonly string[], symbols: readonly string[]): Alignment {
  const width = symbols.length + 1;
  const pairs = new Uint16Array((usual.length + 1) * width);
  for (let row = usual.length - 1; row >= 0; row--) {
    for (let column = symbols.length - 1; column >= 0; column--) {
      const cell = row * width + column;
      pairs[cell] =
        usual[row] === symbols[column]
          ? pairs[cell + width + 1]! + 1
          : Math.max(pairs[cell + width]!, pairs[cell + 1]!);
    }
  }
  const partners: (number | undefined)[] = [];
  for (let row = 0, column = 0; row < usual.length && column < symbols.length;) {
    if (usual[row] === symbols[column]) partners[row++] = column++;
    else if (pairs[(row + 1) * width + column]! > pairs[row * width + column + 1]!) row++;
    else column++;
  }
  return { distance: 1 - (2 * pairs[0]!) / Math.max(1, usual.length + symbols.length), partners };
}
