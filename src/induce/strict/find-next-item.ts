import { type Part, type Token, symbolOf } from "../../grammar/grammar.js";
import { EditDistance } from "./edit-distance.js";

/** The tokens from `begin` up to, and not including, `end`. */
export interface Stretch {
  readonly begin: number;
  readonly end: number;
}

export interface Found extends Stretch {
  readonly distance: number;
}

/** The tokens that all items begin with, and those that they end with. */
export interface Separators {
  readonly opening: readonly Token[];
  readonly closing: readonly Token[];
}

/** An item, or the trash before one, has at most this many tokens, since an alignment takes their square in memory. */
export const MAX_TOKENS = 2000;

export function occursAt(page: readonly Token[], tokens: readonly Token[], at: number): boolean {
  return (
    at >= 0 &&
    at + tokens.length <= page.length &&
    tokens.every((token, offset) => symbolOf(token) === symbolOf(page[at + offset]!))
  );
}

function nextOccurrence(page: readonly Token[], tokens: readonly Token[], from: number): number | undefined {
  for (let at = from; at < Math.min(page.length, from + MAX_TOKENS); at++) if (occursAt(page, tokens, at)) return at;
  return undefined;
}

/**
 * Step 3, the Local Optimum Method. It moves the begin on while that brings the candidate nearer to the
 * grammar, and for each begin moves the end on while that does.
 */
export function findNextItem(
  page: readonly Token[],
  grammar: readonly Part[],
  { opening, closing }: Separators,
  from: number,
  threshold: number,
): Found | undefined {
  let best: Found | undefined;
  for (
    let begin = nextOccurrence(page, opening, from);
    begin !== undefined;
    begin = nextOccurrence(page, opening, begin + 1)
  ) {
    const local = localBestItem(page, grammar, begin, closing);
    if (!local || (best && local.distance >= best.distance)) break;
    best = local;
    // A begin beyond this candidate would be the next item, however much nearer it is.
    if (best.distance <= threshold && (nextOccurrence(page, opening, begin + 1) ?? Infinity) >= best.end) break;
  }
  return best && best.distance <= threshold ? best : undefined;
}

function localBestItem(
  page: readonly Token[],
  grammar: readonly Part[],
  begin: number,
  closing: readonly Token[],
): Found | undefined {
  const measure = new EditDistance(grammar);
  let best: Found | undefined;
  for (let at = nextOccurrence(page, closing, begin); at !== undefined; at = nextOccurrence(page, closing, at + 1)) {
    const end = at + closing.length;
    if (end - begin > MAX_TOKENS) break;
    const { distance } = measure.append(page.slice(best?.end ?? begin, end));
    if (best && distance >= best.distance) break;
    best = { begin, end, distance };
  }
  return best;
}
