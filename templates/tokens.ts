import { BANG, DASH, DOUBLE_QUOTE, EQUALS, GREATER_THAN, SINGLE_QUOTE, SLASH, codeAt, isSpace } from "./characters.js";

// Where each kind of token ends. All end at the end of the page too, so nothing is read twice.

// Bounded, and run in a loop, since a tag with a million attributes would overflow the regex stack.
const someAttributes =
  /(?:[\t\n\f\r /]*[^\t\n\f\r />][^\t\n\f\r />=]*(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"[^"]*"?|'[^']*'?|[^\t\n\f\r >]*))?){0,256}[\t\n\f\r /]*/y;
const scriptSigns = /<!(?=--)|-->|<\/?script(?![^\t\n\f\r />])/gi;
const rawTextEnds = new Map<string, RegExp>();

/** Where a character next stands, or else the end of the page. */
export function nextOf(character: string, html: string, at: number): number {
  const next = html.indexOf(character, at);
  return next < 0 ? html.length : next;
}

/** The `>` that ends a tag. `at` is the end of the tag's name, and `apostrophe` the place of the next one. */
export function endOfAttributes(html: string, at: number, apostrophe: number): number {
  const end = nextOf(">", html, at);
  if (!mayBeOpen(DOUBLE_QUOTE, html, at, end) && !(apostrophe < end && mayBeOpen(SINGLE_QUOTE, html, at, end)))
    return end;
  for (; codeAt(html, at) !== GREATER_THAN; at = someAttributes.lastIndex) {
    someAttributes.lastIndex = at;
    someAttributes.test(html);
  }
  return at;
}

/** A quoted value is open at `end` only if the last such quote before it opened one, for which it must follow an `=`. */
function mayBeOpen(quote: number, html: string, from: number, end: number): boolean {
  let at = end - 1;
  while (at > from && html.charCodeAt(at) !== quote) at--;
  if (at <= from) return false;
  while (isSpace(html.charCodeAt(at - 1))) at--;
  return html.charCodeAt(at - 1) === EQUALS;
}

/** A comment that opens with `<!--` ends with `-->` or `--!>`, and any other at the first `>`. */
export function endOfComment(html: string, start: number): number {
  let end = nextOf(">", html, start);
  if (html.startsWith("<!--", start)) {
    for (; end < html.length; end = nextOf(">", html, end + 1)) {
      // The opening dashes count in `<!-->`, but not in `<!--!>`.
      const dashes = codeAt(html, end - 1) === BANG && end >= start + "<!----!".length ? end - 3 : end - 2;
      if (codeAt(html, dashes) === DASH && codeAt(html, dashes + 1) === DASH) break;
    }
  }
  return Math.min(end + 1, html.length);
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
