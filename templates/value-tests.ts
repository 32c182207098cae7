import { isSpace } from "./characters.js";

/** A `word` is one of the value's words, and a `stem` the start of one. */
export type ValueMatch = "equals" | "prefix" | "contains" | "word" | "stem";

/** Whether an attribute's value, as written, fits the text `wanted`. */
export function valueFits(value: string, match: ValueMatch, wanted: string): boolean {
  if (match === "equals") return value === wanted;
  if (match === "prefix") return value.startsWith(wanted);
  if (match === "contains") return value.includes(wanted);
  for (let at = -1; at < value.length && (at = value.indexOf(wanted, at + 1)) >= 0;) {
    const end = at + wanted.length;
    const startsWord = at === 0 || isSpace(value.charCodeAt(at - 1));
    if (startsWord && (match === "stem" || end === value.length || isSpace(value.charCodeAt(end)))) return true;
  }
  return false;
}
