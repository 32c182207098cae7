import { attributeAt } from "./attributes.js";
import { type TagName, Trait } from "./tag-names.js";
import { TagStream, isLetter } from "./tag-stream.js";

// Bounded, and run in a loop, since a tag with a million attributes would overflow the regex stack.
const someAttributes =
  /(?:[\t\n\f\r /]*[^\t\n\f\r />][^\t\n\f\r />=]*(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"[^"]*"?|'[^']*'?|[^\t\n\f\r >]*))?){0,256}[\t\n\f\r /]*/y;
const commentPattern = /<!--(?:-?>|[^]*?(?:--!?>|$))|<[^>]*>?/y;
const spacesPattern = /[\t\n\f\r ]*/y;
const scriptSigns = /<!(?=--)|-->|<\/?script(?![^\t\n\f\r />])/gi;
const rawTextEnds = new Map<string, RegExp>();

function endOfMatch(pattern: RegExp, html: string, at: number): number {
  pattern.lastIndex = at;
  pattern.test(html);
  return pattern.lastIndex;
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

function endOfRawText(html: string, at: number, name: string): number {
  if (name === "script") return endOfScript(html, at);
  let endTag = rawTextEnds.get(name);
  if (!endTag) rawTextEnds.set(name, (endTag = new RegExp(`</${name}(?![^\\t\\n\\f\\r />])`, "gi")));
  endTag.lastIndex = at;
  return endTag.exec(html)?.index ?? html.length;
}

export type ScanRule = (at: Scanner) => boolean;

/** The token tests of the core grammar. Each returns whether it matched. */
export class Scanner {
  readonly stream: TagStream;
  readonly #html: string;
  readonly #failures = new Map<string, Set<number>>();
  /** For each text that a test wants: no copy of it starts from `from` up to `next`. */
  readonly #sightings = new Map<string, { from: number; next: number }>();
  #at = 0;
  /** The name of the tag at `#at`, or the nameless name where there is none. */
  #name: TagName;
  #atEndTag = false;
  #tagEnd = 0;
  #lastAttribute = "";
  #lastValue: string | null = null;

  constructor(html: string) {
    this.#html = html;
    this.stream = new TagStream(html);
    this.#name = this.stream.nameless;
    this.#moveTo(0);
  }

  /** Takes the tag that a test has just seen, with the raw text that it opens. */
  tag(): boolean {
    const name = this.#name;
    const end = this.#tagEnd;
    this.stream.add(this.#at, end, name);
    return this.#moveTo(
      name.traits & Trait.rawText && !this.#atEndTag ? endOfRawText(this.#html, end, name.text) : end,
    );
  }

  /** All text and comments up to the next tag; there may be none. */
  text(): boolean {
    if (this.#name !== this.stream.nameless) return true;
    let at = this.#at;
    while ((at = this.#html.indexOf("<", at)) >= 0 && !this.#tagStartsAt(at)) at = this.#skipComment(at) || at + 1;
    return this.#moveTo(at < 0 ? this.#html.length : at);
  }

  /** The same, but only if there is nothing but white space and comments; else it takes none. */
  blank(): boolean {
    const html = this.#html;
    let at = this.#at;
    do {
      at = endOfMatch(spacesPattern, html, at);
      if (at === html.length || this.#tagStartsAt(at)) return this.#moveTo(at);
    } while (html.charCodeAt(at) === 60 && (at = this.#skipComment(at)));
    return true;
  }

  atTag(): boolean {
    return this.#name !== this.stream.nameless;
  }

  atText(): boolean {
    return this.#name === this.stream.nameless && this.#at < this.#html.length;
  }

  atStartTag(name: string): boolean {
    return this.#name.text === name && !this.#atEndTag;
  }

  atEndTag(name: string): boolean {
    return this.#name.text === name && this.#atEndTag;
  }

  /** Whether the start tag here has the attribute, with a value that fits. No value fits without the text `wanted`. */
  has(attribute: string, pattern?: RegExp, wanted?: string): boolean {
    if (wanted !== undefined && !this.#tagHolds(wanted)) return false;
    if (attribute !== this.#lastAttribute) {
      this.#lastAttribute = attribute;
      this.#lastValue = attributeAt(this.#html, this.#at, attribute);
    }
    return this.#lastValue !== null && (pattern?.test(this.#lastValue) ?? true);
  }

  mark(name: string): boolean {
    this.stream.mark(name, this.#at);
    return true;
  }

  /** Runs a rule, and gives back what it took if it fails. */
  attempt(rule: ScanRule): boolean {
    const at = this.#at;
    const marks = this.stream.marks.length;
    if (rule(this)) return true;
    this.stream.marks.length = this.stream.markOffsets.length = marks;
    if (this.#at !== at) this.#moveTo(at);
    return false;
  }

  /** Like `attempt`, but never fails twice at one place, which keeps backtracking linear. */
  attemptOnce(name: string, rule: ScanRule): boolean {
    let failures = this.#failures.get(name);
    if (!failures) this.#failures.set(name, (failures = new Set()));
    if (!failures.has(this.#at) && this.attempt(rule)) return true;
    failures.add(this.#at);
    return false;
  }

  /** Whether a rule would match here. */
  sees(rule: ScanRule): boolean {
    let seen = false;
    this.attempt(() => {
      seen = rule(this);
      return false;
    });
    return seen;
  }

  optional(_matched: boolean): boolean {
    return true;
  }

  repeat(rule: ScanRule): boolean {
    while (rule(this));
    return true;
  }

  /** One search serves all tags up to the next copy, so most are turned down without reading their attributes. */
  #tagHolds(wanted: string): boolean {
    let sighting = this.#sightings.get(wanted);
    if (!sighting) this.#sightings.set(wanted, (sighting = { from: 0, next: -1 }));
    if (this.#at < sighting.from || this.#at > sighting.next) {
      const next = this.#html.indexOf(wanted, this.#at);
      sighting.from = this.#at;
      sighting.next = next < 0 ? this.#html.length : next;
    }
    return sighting.next < this.#tagEnd;
  }

  #tagStartsAt(at: number): boolean {
    if (this.#html.charCodeAt(at) !== 60) return false;
    const code = this.#html.charCodeAt(at + 1);
    return isLetter(code === 47 ? this.#html.charCodeAt(at + 2) : code);
  }

  /** Returns the end of the comment that starts with the `<` at `at`, or 0 if that is plain text. */
  #skipComment(at: number): number {
    const code = this.#html.charCodeAt(at + 1);
    if (code !== 33 && code !== 63 && code !== 47) return 0;
    const end = endOfMatch(commentPattern, this.#html, at);
    this.stream.add(at, end, this.stream.nameless);
    return end;
  }

  #moveTo(at: number): boolean {
    const html = this.#html;
    const atBracket = at + 1 < html.length && html.charCodeAt(at) === 60;
    this.#at = at;
    this.#name = atBracket ? this.stream.nameAt(at) : this.stream.nameless;
    if (this.#name === this.stream.nameless) return true;
    this.#atEndTag = html.charCodeAt(at + 1) === 47;
    this.#lastAttribute = "";
    let end = at + this.#name.text.length + (this.#atEndTag ? 2 : 1);
    while (end < html.length && html.charCodeAt(end) !== 62) end = endOfMatch(someAttributes, html, end);
    this.#tagEnd = Math.min(end + 1, html.length);
    return true;
  }
}

export function scan(html: string, start: ScanRule): TagStream {
  const scanner = new Scanner(html);
  start(scanner);
  return scanner.stream;
}
