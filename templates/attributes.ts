import {
  DOUBLE_QUOTE,
  EQUALS,
  GREATER_THAN,
  SINGLE_QUOTE,
  SLASH,
  codeAt,
  endOfName,
  endOfSpaces,
  endsName,
  isSpace,
} from "./characters.js";
import { nextOf } from "./tokens.js";

/**
 * The value of the first attribute of the tag at `start` that has the name `wanted`, or that `wanted` takes.
 * Names and values are as written, entities and all.
 */
export function findAttribute(
  html: string,
  start: number,
  wanted: string | ((name: string, value: string) => boolean),
): string | null {
  for (let at = endOfName(html, start + 1); ;) {
    let code;
    while ((code = codeAt(html, at)) === SLASH || isSpace(code)) at++;
    if (code === GREATER_THAN) return null;

    const nameStart = at;
    do code = codeAt(html, ++at);
    while (code !== EQUALS && !endsName(code));
    const nameEnd = at;

    if (code !== EQUALS) code = codeAt(html, (at = endOfSpaces(html, at)));
    let valueStart = at;
    let valueEnd = at;
    if (code === EQUALS) {
      code = codeAt(html, (valueStart = endOfSpaces(html, at + 1)));
      if (code === DOUBLE_QUOTE || code === SINGLE_QUOTE) {
        valueEnd = nextOf(code === DOUBLE_QUOTE ? '"' : "'", html, ++valueStart);
        at = valueEnd + 1;
      } else at = valueEnd = endOfBareValue(html, valueStart);
    }

    const isWanted =
      typeof wanted === "string"
        ? spells(html, nameStart, nameEnd, wanted)
        : wanted(html.slice(nameStart, nameEnd), html.slice(valueStart, valueEnd));
    if (isWanted) return html.slice(valueStart, valueEnd);
  }
}

function endOfBareValue(html: string, at: number): number {
  for (let code; (code = codeAt(html, at)) !== GREATER_THAN && !isSpace(code);) at++;
  return at;
}

/** Whether a stretch of the page is `name`, whatever the case of its letters from A to Z. */
function spells(html: string, from: number, to: number, name: string): boolean {
  if (to - from !== name.length) return false;
  for (let index = 0; index < name.length; index++) {
    const code = html.charCodeAt(from + index);
    if ((code >= 65 && code <= 90 ? code | 32 : code) !== name.charCodeAt(index)) return false;
  }
  return true;
}
