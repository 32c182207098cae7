import { BANG, DOUBLE_QUOTE, EQUALS, GREATER_THAN, SLASH, codeAt, isSpace } from "./characters.js";

// Where each kind of token ends. All end at the end of the page too, so nothing is read twice.

// Bounded, and run in a loop, since a tag with a million attributes would overflow the regex stack.
const someAttributes =
  /(?:[\t\n\f\r /]*[^\t\n\f\r />][^\t\n\f\r />=]*(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"[^"]*"?|'[^']*'?|[^\t\n\f\r >]*))?){0,256}[\t\n\f\r /]*/y;
const commentPattern = /<!--(?:-?>|[^-]*[^]*?(?:--!?>|$))|<[^>]*>?/y;
const scriptSigns = /<!(?=--)|-->|<\/?script(?![^\t\n\f\r />])/gi;
const rawTextEnds = new Map<string, RegExp>();

function endOfMatch(pattern: RegExp, html: string, at: number): number {
  pattern.lastIndex = at;
  pattern.test(html);
  return pattern.lastIndex;
}

/** Where a character next stands, or else the end of the page. */
export function nextOf(character: string, html: string, at: number): number {
  const next = html.indexOf(character, at);
  return next < 0 ? html.length : next;
}

/** `at` is the end of the tag's name, and `apostrophe` the place of the next one. */
export function endOfTag(html: string, at: number, apostrophe: number): number {
  let end = nextOf(">", html, at);
  if (apostrophe < end || mayBeQuoted(html, at, end)) {
    for (end = at; codeAt(html, end) !== GREATER_THAN;) end = endOfMatch(someAttributes, html, end);
  }
  return end < html.length ? end + 1 : end;
}

/** A double-quoted value is open at `end` only if the last quote before it opened one, for which it must follow an `=`. */
function mayBeQuoted(html: string, from: number, end: number): boolean {
  let quote = end - 1;
  while (quote > from && html.charCodeAt(quote) !== DOUBLE_QUOTE) quote--;
  if (quote <= from) return false;
  const before = html.charCodeAt(quote - 1);
  return before === EQUALS || isSpace(before);
}

export function endOfComment(html: string, start: number): number {
  return endOfMatch(commentPattern, html, start);
}

/** `at` is the end of the element's start tag. */
export function endOfRawText(html: string, at: number, name: string): number {
  if (name === "script") return endOfScript(html, at);
  let endTag = rawTextEnds.get(name);
  if (!endTag) rawTextEnds.set(name, (endTag = new RegExp(`</${name}(?![^\\t\\n\\f\\r />])`, "gi")));
  endTag.lastIndex = at;
  return endTag.exec(html)?.index ?? html.length;
}

/** Inside `<!-- -->` a script may write another script, whose end tag is not its own. */
function endOfScript(html: string, at: number): number {
  let state: "plain" | "comment" | "inner script" = "plain";
  // The first sign that counts starts with <! or </, and to find a bracket is quicker than to try the pattern.
  while ((at = html.indexOf("<", at)) >= 0 && codeAt(html, at + 1) !== BANG && codeAt(html, at + 1) !== SLASH) at++;
  scriptSigns.lastIndex = at < 0 ? html.length : at;
  for (let sign; (sign = scriptSigns.exec(html));) {
    if (sign[0] === "-->") state = "plain";
    else if (sign[0] === "<!") state = state === "plain" ? "comment" : state;
    else if (sign[0][1] !== "/") state = state === "comment" ? "inner script" : state;
    else if (state === "inner script") state = "comment";
    else return sign.index;
  }
  return html.length;
}
