import { percentDecoded } from "../../../templates/cuts.js";

/** Takes out what a person cannot see or would not type: case, normal form, and the kind of quote or dash. */
export function fold(text: string): string {
  if (!/[^\n -~]/.test(text)) return text.toLowerCase();
  return text
    .replace(/[‘’‚‛′´]/g, "'")
    .replace(/[“”„‟″]/g, '"')
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/[‐-―−]/g, "-")
    .replace(/\u0307|[\u00ad\u200b-\u200f\u202a-\u202e\u2060]/g, "")
    .replaceAll("ς", "σ");
}

export function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}

/** Two texts with the same key read the same to a person. */
export function keyOf(text: string): string {
  return squeeze(fold(text));
}

/** Whether `typed` is what a browser would show for the link `written`. */
export function isSameLink(written: string, typed: string): boolean {
  if (!/^https?:\/\//i.test(typed) || /^(?:#|$)/.test(written) || !URL.canParse(written, typed)) return false;
  const address = (link: string): string => percentDecoded(new URL(link, typed).href);
  if (address(written) === address(typed)) return true;
  const relative = percentDecoded(written).replace(/^(?:\.\.?\/)+/, "");
  return /^[^/?]/.test(relative) && address(typed).endsWith(`/${relative}`);
}

export function agreesExactly(found: readonly string[], typed: readonly string[]): boolean {
  return found.length === typed.length && found.every((value, at) => squeeze(value) === squeeze(typed[at]!));
}

export function agrees(found: readonly string[], typed: readonly string[]): boolean {
  return (
    found.length === typed.length &&
    found.every(
      (value, at) => value === typed[at] || keyOf(value) === keyOf(typed[at]!) || isSameLink(value, typed[at]!),
    )
  );
}

/** Whether a cut between these two characters would split a number or a word. Scripts without spaces have no words. */
export function splitsWord(before = "", after = ""): boolean {
  return /^(?:\d\d|[\p{Ll}\p{Lu}\p{M}]{2}|.\p{M})$/u.test(before + after);
}

/** Where a typed value stands in a text, the first few times. */
export function rangesOf(text: string, typed: string, limit: number): [start: number, end: number][] {
  let folded = "";
  const origins: number[] = [];
  for (let at = 0; at < text.length;) {
    const character = String.fromCodePoint(text.codePointAt(at)!);
    folded += keyOf(character);
    while (origins.length < folded.length) origins.push(at);
    at += character.length;
  }
  const wanted = keyOf(typed);
  const ranges: [number, number][] = [];
  for (let at = -1; ranges.length < limit && (at = folded.indexOf(wanted, at + 1)) >= 0;) {
    const start = origins[at]!;
    const last = origins[at + wanted.length - 1]!;
    const end = last + String.fromCodePoint(text.codePointAt(last)!).length;
    if (!splitsWord(text[start - 1], text[start]) && !splitsWord(text[end - 1], text[end])) ranges.push([start, end]);
  }
  return ranges;
}

/** Where a link stands percent-encoded inside another, as in a redirect. */
export function encodedRangeOf(link: string, typed: string): [start: number, end: number] | undefined {
  if (!link.includes("%")) return undefined;
  const wanted = keyOf(percentDecoded(typed));
  for (const separated of [/[^?&=#]+/g, /[^?&=#/;*]+/g]) {
    for (const { 0: part, index } of link.matchAll(separated)) {
      if (part.includes("%") && keyOf(percentDecoded(percentDecoded(part))) === wanted)
        return [index, index + part.length];
    }
  }
  return undefined;
}
