/** Line breaks, spaces, numbers, words and single signs. */
export function tokenise(text: string): string[] {
  return text.match(/\d+(?:[.,'’]\d+)*|[\p{L}\p{M}]+|[^]/gu) ?? [];
}

export const isNumber = (token: string): boolean => /^\d/.test(token);
export const isWord = (token: string): boolean => /^\p{L}/u.test(token);

/** Tokens as a pattern, with placeholders for the numbers and, if asked, for the words. */
export function patternOf(tokens: readonly string[], words: "literal" | "any" = "literal"): string {
  const part = (token: string): string =>
    token === "\n" ? "{break}" : isNumber(token) ? "{number}" : words === "any" && isWord(token) ? "{word}" : token;
  return tokens.map(part).join("");
}

/** What a value looks like, whatever it says. */
export interface Shape {
  /** Its signs, with `9` for each number and `a` for each run of words. */
  readonly outline: string;
  readonly length: number;
  readonly digitShare: number;
  readonly letterShare: number;
  /** Its words and signs, for telling labels and links of one kind. */
  readonly tokens: ReadonlySet<string>;
}

/** The start of a value says enough of its shape. */
const SHAPED_LENGTH = 80;

export function shapeOf(value: string): Shape {
  const start = value.slice(0, SHAPED_LENGTH);
  const tokens = new Set<string>();
  let outline = "";
  let digits = 0;
  let letters = 0;
  for (const token of tokenise(start)) {
    if (token === " " || token === "\n") continue;
    const sign = isNumber(token) ? "9" : isWord(token) ? "a" : token;
    if (sign === "9") digits += token.length;
    if (sign === "a") letters += token.length;
    if (sign !== "a" || !outline.endsWith("a")) outline += sign;
    tokens.add(sign === "9" ? sign : token);
  }
  const size = Math.max(1, start.length);
  return { outline, length: value.length, digitShare: digits / size, letterShare: letters / size, tokens };
}

export function overlap<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  let shared = 0;
  for (const thing of a) if (b.has(thing)) shared++;
  return a.size + b.size === 0 ? 1 : shared / (a.size + b.size - shared);
}

export function ratio(a: number, b: number): number {
  return a === b ? 1 : Math.min(a, b) / Math.max(a, b);
}

export function mixLikeness(a: Shape, b: Shape): number {
  return 1 - (Math.abs(a.digitShare - b.digitShare) + Math.abs(a.letterShare - b.letterShare)) / 2;
}

/** From 0 to 1. An empty value is like no other. */
export function shapeLikeness(a: Shape, b: Shape): number {
  if (a.length === 0 || b.length === 0) return 0;
  const sameStart = Number(a.outline[0] === b.outline[0]);
  const sameOutline = Number(a.outline === b.outline);
  return (
    (2 * mixLikeness(a, b) +
      ratio(a.length, b.length) +
      sameStart +
      Math.max(sameOutline, overlap(a.tokens, b.tokens))) /
    5
  );
}
