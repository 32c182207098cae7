import { GREATER_THAN, codeAt } from "./characters.js";

// Where each kind of token ends. All end at the end of the page too, so nothing is read twice.

// Both are bounded, since a tag with a million attributes would overflow the regex stack.
// The first is quicker, and stops short of the tag's end at any `=` that does not stand right between a name and a value.
const plainAttributes = /[^=>]*(?:(?<![\t\n\f\r /"'])=(?:"[^"]*"|'[^']*'|[^\t\n\f\r "'>][^\t\n\f\r >]*)[^=>]*){0,256}/y;
const someAttributes =
  /(?:[\t\n\f\r /]*[^\t\n\f\r />][^\t\n\f\r />=]*(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"[^"]*"?|'[^']*'?|[^\t\n\f\r >]*))?){0,256}[\t\n\f\r /]*/y;
const commentPattern = /<!--(?:-?>|[^]*?(?:--!?>|$))|<[^>]*>?/y;
const scriptSigns = /<!(?=--)|-->|<\/?script(?![^\t\n\f\r />])/gi;
const rawTextEnds = new Map<string, RegExp>();

function endOfMatch(pattern: RegExp, html: string, at: number): number {
  pattern.lastIndex = at;
  pattern.test(html);
  return pattern.lastIndex;
}

/** `at` is the end of the tag's name. */
export function endOfTag(html: string, at: number): number {
  let end = codeAt(html, at) === GREATER_THAN ? at : endOfMatch(plainAttributes, html, at);
  if (codeAt(html, end) !== GREATER_THAN) {
    for (end = at; codeAt(html, end) !== GREATER_THAN;) end = endOfMatch(someAttributes, html, end);
  }
  return end < html.length ? end + 1 : end;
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
  scriptSigns.lastIndex = at;
  for (let sign; (sign = scriptSigns.exec(html));) {
    if (sign[0] === "-->") state = "plain";
    else if (sign[0] === "<!") state = state === "plain" ? "comment" : state;
    else if (sign[0][1] !== "/") state = state === "comment" ? "inner script" : state;
    else if (state === "inner script") state = "comment";
    else return sign.index;
  }
  return html.length;
}
