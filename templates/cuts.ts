import { patternSource } from "./patterns.js";
import type { Cut, PatternCut } from "./rules.js";

const cutPatterns = new Map<string, RegExp>();
/** A parser has a few patterns, but the learner tries thousands. */
const MAX_PATTERNS = 4096;

function patternOf({ pattern: text }: { pattern: string }): RegExp {
  let pattern = cutPatterns.get(text);
  if (!pattern) {
    if (cutPatterns.size === MAX_PATTERNS) cutPatterns.clear();
    cutPatterns.set(text, (pattern = new RegExp(patternSource(text), "gu")));
  }
  pattern.lastIndex = 0;
  return pattern;
}

/** The part of a text that a cut keeps, or "" if its pattern is missing. */
export function cutAtPattern(text: string, cut: PatternCut): string {
  const pattern = patternOf(cut);
  let match = pattern.exec(text);
  if (match === null) return cut.optional ? text : "";
  if (cut.last) for (let later; (later = pattern.exec(text));) match = later;
  const start = match.index;
  const end = start + match[0].length;
  switch (cut.kind) {
    case "after":
      return text.slice(end).trim();
    case "before":
      return text.slice(0, start).trim();
    case "from":
      return text.slice(start).trim();
    case "through":
      return text.slice(0, end).trim();
    case "find":
      return match[0].trim();
  }
}

export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2}){1,4096}/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** Applies the cuts in order, and adds what is left of the text to `values`. */
export function addCutValues(text: string, cuts: readonly Cut[], values: string[]): void {
  for (let index = 0; index < cuts.length && text !== ""; index++) {
    const cut = cuts[index]!;
    if (cut.kind === "split") {
      const later = cuts.slice(index + 1);
      for (const part of text.split(patternOf(cut))) addCutValues(part.trim(), later, values);
      return;
    }
    if (cut.kind === "decoded") text = percentDecoded(text);
    else if ("pattern" in cut) text = cutAtPattern(text, cut);
  }
  if (text !== "") values.push(text.includes("\n") ? text.replaceAll("\n", " ") : text);
}
