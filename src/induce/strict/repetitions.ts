import { type Part, type Token, fieldsOf, isGroup, symbolOf } from "../../grammar/grammar.js";

/** A repeated pattern has at most this many tokens, which keeps the search for one linear. */
const MAX_PATTERN_LENGTH = 24;

/**
 * Where optional parts only say one pattern over again, such as one more author, it may come any number
 * of times. Each new group covers all that the parts it replaces did, and holds at least one token.
 */
export function generaliseRepetitions(grammar: readonly Part[], listFields: ReadonlySet<string>): Part[] {
  const parts: Part[] = [];
  for (const [index, part] of grammar.entries()) {
    if (part.kind !== "optional") {
      parts.push(part);
      continue;
    }
    const pattern = shortestPattern(part.tokens);
    const previous = parts.at(-1);
    if (previous?.kind === "repeated" && isSame(previous.tokens, pattern) && repeatsOnlyLists(part.tokens, listFields))
      continue;
    const sibling = [
      neighbours(parts, -1, pattern.length),
      neighbours(grammar.slice(index + 1), 1, pattern.length),
    ].find((tokens) => isSame(tokens, pattern));
    const model = sibling ?? part.tokens.slice(0, pattern.length);
    const repeats =
      (sibling ?? pattern.length < part.tokens.length) && repeatsOnlyLists([...part.tokens, ...model], listFields);
    const labelled = pattern.map((token, at) => (fieldsOf(token).length > 0 ? token : model[at]!));
    parts.push(repeats ? { kind: "repeated", tokens: labelled as [Token, ...Token[]] } : part);
  }
  return parts;
}

function repeatsOnlyLists(tokens: readonly Token[], listFields: ReadonlySet<string>): boolean {
  return tokens.flatMap(fieldsOf).every((field) => listFields.has(field));
}

function isSame(a: readonly Token[], b: readonly Token[]): boolean {
  return a.length === b.length && a.every((token, at) => symbolOf(token) === symbolOf(b[at]!));
}

function shortestPattern(tokens: readonly Token[]): readonly Token[] {
  for (let length = 1; length <= Math.min(MAX_PATTERN_LENGTH, tokens.length / 2); length++) {
    if (tokens.length % length === 0 && isSame(tokens.slice(length), tokens.slice(0, -length)))
      return tokens.slice(0, length);
  }
  return tokens;
}

/** The tokens at one end of some parts: one group's, or those that stand outside any group. */
function neighbours(parts: readonly Part[], end: 1 | -1, count: number): readonly Token[] {
  const near = end === 1 ? parts.slice(0, count) : parts.slice(-count);
  const nearest = near.at(end === 1 ? 0 : -1);
  if (nearest && isGroup(nearest)) return nearest.tokens;
  return near.some(isGroup) ? [] : (near as Token[]);
}
