import type { Outline } from "./outline.js";
import type { Scope } from "./page.js";
import { patternSource } from "./patterns.js";
import { textBetween } from "./text.js";

/** Whether a reader sees `pattern` outside the items. A sole item may be the notice itself, so there it counts too. */
export function saysNoResults(outline: Outline, items: readonly Scope[], pattern: string): boolean {
  // Most pages are ruled out by their source, with no text made.
  const words = pattern.replace(/\{\w+\}/g, " ").match(/[a-z]+/gi) ?? [];
  if (!words.every((word) => outline.stream.html.includes(word))) return false;
  let text = "";
  let from = 0;
  for (let tag = 1, item = items.length > 1 ? 0 : 1; tag < outline.closers[0]!; tag++) {
    while (item < items.length && items[item]!.start < tag) item++;
    const end = items[item]?.start === tag ? items[item]!.end : isUnseen(outline, tag) ? outline.closers[tag]! : tag;
    if (end <= tag) continue;
    text += `${textBetween(outline, from, tag)}\n`;
    from = end;
    tag = end - 1;
  }
  return new RegExp(patternSource(pattern), "u").test(text + textBetween(outline, from, outline.closers[0]!));
}

/** Many sites keep the notice on every page, hidden until a script needs it. */
function isUnseen(outline: Outline, tag: number): boolean {
  if (outline.closers[tag]! <= tag) return false;
  const looks = `${outline.attribute(tag, "style")} ${outline.attribute(tag, "class")} `;
  return outline.attribute(tag, "hidden") !== null || /display: ?none| (?:is-)?hidden | d-none /.test(looks);
}
