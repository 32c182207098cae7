import { cutAtPattern } from "../../../../templates/cuts.js";
import type { Cut, PatternCut } from "../../../../templates/rules.js";
import { sortBy, uniqueBy } from "../../../collections.js";
import { agrees, encodedRangeOf, rangesOf } from "../../labels/matching.js";
import { type Features, type Traits, prefixed } from "../model.js";
import { isNumber, isWord, patternOf, tokenise } from "../shapes.js";
import { hints } from "../vocabulary.js";

export interface CutCandidate {
  readonly cuts: readonly Cut[];
  readonly traits: Traits;
}

/** One edge of a value. */
interface Edge {
  readonly cuts: readonly PatternCut[];
  readonly features: Features;
}

/** Delimiters have at most this many words, numbers and signs. */
const MAX_DELIMITER_TOKENS = 3;
const MAX_REPEATS = 3;
/** Between the values of a list stands a sign or a word, and perhaps another before the last. */
const MAX_SEPARATORS = 2;
const MAX_SEPARATOR_LENGTH = 80;

const uncut: Edge = { cuts: [], features: {} };

/** The ways to get the typed values, or the first of them, out of a text at most `maxSurplus` longer. */
export function cutsFor(text: string, typed: readonly string[], field: string, maxSurplus: number): CutCandidate[] {
  const first = typed[0]!;
  if (agrees([text], [first])) return [{ cuts: [], traits: [{ whole: true }] }];
  if (text.length > first.length + maxSurplus) return [];
  const ranges = rangesOf(text, first, 2);
  const candidates = ranges.flatMap(([start, end]) => cutsAround(text, start, end, field));
  if (typed.length > 1 && ranges[0]) candidates.push(...splits(text, ranges[0], typed, field));
  const encoded = ranges.length === 0 && encodedRangeOf(text, first);
  if (encoded) {
    // The link may be the last parameter here and not elsewhere.
    const ending: Cut[] = encoded[1] === text.length ? [{ kind: "before", pattern: "&", optional: true }] : [];
    for (const { cuts, traits } of cutsAround(text, ...encoded, field)) {
      candidates.push({ cuts: [...cuts, ...ending, { kind: "decoded" }], traits });
    }
  }
  return uniqueBy(candidates, ({ cuts }) => JSON.stringify(cuts));
}

/** A list that is one text, such as "red, green and blue". */
function splits(
  text: string,
  [start, firstEnd]: [number, number],
  typed: readonly string[],
  field: string,
): CutCandidate[] {
  const separators = new Set<string>();
  let end = firstEnd;
  for (const value of typed.slice(1)) {
    const [next] = rangesOf(text.slice(end, end + 2 * value.length + MAX_SEPARATOR_LENGTH), value, 1);
    if (!next || next[0] === 0) return [];
    const between = text.slice(end, end + next[0]);
    separators.add(patternOf(tokenise(between.trim() || between)));
    end += next[1];
  }
  if (separators.size > MAX_SEPARATORS) return [];
  const splitting = sortBy(separators, ({ length }) => -length).map((pattern): Cut => ({ kind: "split", pattern }));
  const outer = start === 0 && end === text.length ? [{ cuts: [], traits: [] }] : cutsAround(text, start, end, field);
  return outer.map(({ cuts, traits }) => ({ cuts: [...cuts, ...splitting], traits: [...traits, { split: true }] }));
}

function applied(text: string, cuts: readonly PatternCut[]): string {
  return cuts.reduce(cutAtPattern, text);
}

function cutsAround(text: string, start: number, end: number, field: string): CutCandidate[] {
  const value = text.slice(start, end);
  const tokens = tokenise(value);
  const lefts =
    start === 0 ? [uncut] : edges("left", tokenise(text.slice(Math.max(0, start - 80), start)), tokens, field);
  const rights = end === text.length ? [uncut] : edges("right", tokenise(text.slice(end, end + 80)), tokens, field);
  const [fromValue, toValue] = [text.slice(start), text.slice(0, end)];
  const fitting = (options: Edge[], whole: string, part: string): Edge[] =>
    options.filter(({ cuts }) => applied(whole, cuts) === part);
  const leftFirst = fitting(lefts, text, fromValue);
  const rightFirst = fitting(rights, text, toValue);
  const shapes = shapesOf(tokens);

  const valueFeatures = {
    numeric: /^\P{L}*$/u.test(value),
    wordy: tokens.filter(isWord).length > 2,
    atStart: start === 0,
    atEnd: end === text.length,
    share: value.length / text.length,
  };
  const candidates: CutCandidate[] = [];
  const addAll = (firsts: Edge[], seconds: Edge[], features: Features = {}): void => {
    for (const a of firsts) {
      for (const b of seconds) {
        candidates.push({
          cuts: [...a.cuts, ...b.cuts],
          traits: [valueFeatures, a.features, b.features, features],
        });
      }
    }
  };
  const plain = (options: Edge[]): Edge[] =>
    options.filter(({ cuts }) => cuts.length === 1 && !cuts[0]!.optional && /after|before/.test(cuts[0]!.kind));
  addAll(leftFirst, fitting(rights, fromValue, value));
  if (start > 0 && end < text.length) {
    addAll(
      plain(rightFirst),
      fitting(lefts, toValue, value).filter((left) => !leftFirst.includes(left)),
      { rightFirst: true },
    );
  }
  addAll([uncut], fitting(shapes, text, value));
  addAll(
    plain(leftFirst),
    fitting(shapes, fromValue, value).filter(({ cuts }) => !cuts[0]!.last),
  );
  addAll(
    plain(rightFirst),
    fitting(shapes, toValue, value).filter(({ cuts }) => cuts[0]!.last),
  );
  return candidates;
}

/** Cuts at one side of a value: at the text beside it, or at the value's own first or last tokens. */
function edges(side: "left" | "right", context: string[], value: string[], field: string): Edge[] {
  const outward = side === "left" ? context.toReversed() : context;
  const inward = side === "left" ? value : value.toReversed();
  const found: Edge[] = [];
  const add = (kind: PatternCut["kind"], pattern: string, features: Features, repeats = 1): void => {
    const described = {
      ...features,
      any: true,
      [`${sortOf(value)}.${features["own"] ? "own" : features["word"] ? "word" : features["space"] ? "space" : "sign"}`]: true,
      hint: hints(pattern.replace(/\{\w+\}/g, ""), field),
      inValue: cutAtPattern(value.join(""), { kind: "find", pattern }) !== "",
    };
    const variant = (flags: Partial<PatternCut>, times: number): void => {
      const { last = false, optional = false } = flags;
      const cuts = Array<PatternCut>(times).fill({ kind, pattern, ...flags });
      found.push({ cuts, features: prefixed(side, { ...described, last, optional, repeats: times - 1 }) });
    };
    for (let times = 1; times <= repeats; times++)
      for (const flags of [{}, { last: true as const }]) variant(flags, times);
    if (kind === "after" || kind === "before") variant({ optional: true }, 1);
  };

  let solid = 0;
  for (let length = 1; length <= outward.length && solid < MAX_DELIMITER_TOKENS; length++) {
    const nearest = outward.slice(0, length);
    const tokens = side === "left" ? nearest.toReversed() : nearest;
    const outermost = nearest.at(-1)!;
    const hasWord = tokens.some(isWord);
    if (outermost !== " ") solid++;
    else if (length > 1 && (hasWord || solid > 1)) continue;
    const text = tokens.join("");
    const features = {
      word: hasWord,
      words: tokens.filter(isWord).length > 1,
      number: tokens.some(isNumber),
      space: text === " ",
      break: text.includes("\n"),
      onlyBreak: text === "\n",
      colon: /[:：]/.test(text),
      bracket: /[()[\]]/.test(text),
      spaced: /^ \S+ $/.test(text),
      weakSign: /^ ?[.,] ?$/.test(text),
      tokens: solid / MAX_DELIMITER_TOKENS,
      // All that stands on this side, such as "By", is more likely a caption than part of some other text.
      wholeSide: length === outward.length && hasWord,
      comma: text.trim() === ",",
      bar: /[|·•]/.test(text),
      unspacedSign: solid === 1 && length === 1 && /[.,-]/.test(text),
    };
    // Beside a word, the space next to the value adds nothing.
    const pattern = patternOf(hasWord ? tokenise(text.replace(side === "left" ? /\s$/ : /^\s/, "")) : tokens);
    add(
      side === "left" ? "after" : "before",
      pattern,
      features,
      hasWord || features.number || solid > 1 ? 1 : MAX_REPEATS,
    );
    if (outermost === "\n") break;
  }
  for (const length of [1, 3]) {
    if (length >= inward.length) break;
    const tokens = side === "left" ? inward.slice(0, length) : inward.slice(0, length).toReversed();
    const features = { own: true, ownWord: tokens.some(isWord), ownNumber: tokens.some(isNumber), ownLong: length > 1 };
    add(
      side === "left" ? "from" : "through",
      patternOf(tokens, length > 1 && features.ownNumber ? "any" : "literal"),
      features,
    );
  }
  return found;
}

/** What a cut is worth depends on what it cuts out: a name has no steady shape, and a count has little else. */
function sortOf(tokens: readonly string[]): "count" | "measure" | "date" | "code" | "term" | "phrase" {
  const [numbers, words] = [tokens.filter(isNumber).length, tokens.filter(isWord).length];
  if (numbers === 0 || words > 4) return words > 1 ? "phrase" : "term";
  if (numbers === 1 && words < 2) return tokens.length === 1 ? "count" : "measure";
  return numbers > 2 || tokens.some((token) => /^(?:19|20)\d\d$/.test(token)) ? "date" : "code";
}

/** Patterns for the value as a whole. */
function shapesOf(tokens: string[]): Edge[] {
  const value = tokens.join("");
  const shapes: [string, Features][] = [];
  if (tokens.length <= 11) {
    const described = {
      tokens: tokens.length / 11,
      number: tokens.some(isNumber),
      onlyNumber: tokens.length === 1 && isNumber(value),
    };
    shapes.push([patternOf(tokens, "any"), { ...described, anyWord: tokens.some(isWord) }]);
    if (described.number && tokens.some(isWord)) shapes.push([patternOf(tokens), { ...described, literalWord: true }]);
  }
  if (/^\d{4}$/.test(value)) shapes.push(["{year}", { year: true }]);
  if (/^\d+$/.test(value)) shapes.push(["{digits}", { digits: true }]);
  if (/^\d{1,3}(?: \d{3})+/.test(value)) shapes.push(["{number}", { onlyNumber: true, number: true }]);
  if (!/\s/.test(value)) shapes.push(["{any}", { unspaced: true }]);
  if (/^https?:\S+$/.test(value)) shapes.push(["http{any}", { unspaced: true, literalWord: true }]);
  return shapes.flatMap(([pattern, features]) =>
    [{}, { last: true as const }].map((flags) => ({
      cuts: [{ kind: "find" as const, pattern, ...flags }],
      features: prefixed("find", {
        ...features,
        last: "last" in flags,
        any: true,
        [sortOf(tokens)]: true,
        literal: !pattern.includes("{"),
      }),
    })),
  );
}
