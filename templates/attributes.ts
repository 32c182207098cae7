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

/** Steps through the attributes of one tag, and makes strings only of those that are asked for. */
class AttributeReader {
  readonly #html: string;
  #at: number;
  #nameStart = 0;
  #nameEnd = 0;
  #valueStart = 0;
  #valueEnd = 0;

  constructor(html: string, start: number) {
    this.#html = html;
    this.#at = endOfName(html, start + 1);
  }

  /** Moves to the next attribute, if there is one. */
  next(): boolean {
    const html = this.#html;
    let at = this.#at;
    let code;
    while ((code = codeAt(html, at)) === SLASH || isSpace(code)) at++;
    if (code === GREATER_THAN) return false;
    this.#nameStart = at;
    do code = codeAt(html, ++at);
    while (code !== EQUALS && !endsName(code));
    this.#nameEnd = at;
    if (code !== EQUALS) code = codeAt(html, (at = endOfSpaces(html, at)));
    if (code === EQUALS) this.#takeValue(endOfSpaces(html, at + 1));
    else this.#at = this.#valueStart = this.#valueEnd = at;
    return true;
  }

  /** Whether the name is `wanted`, whatever the case of its letters from A to Z. */
  isNamed(wanted: string): boolean {
    if (this.#nameEnd - this.#nameStart !== wanted.length) return false;
    for (let index = 0; index < wanted.length; index++) {
      const code = this.#html.charCodeAt(this.#nameStart + index);
      if ((code >= 65 && code <= 90 ? code | 32 : code) !== wanted.charCodeAt(index)) return false;
    }
    return true;
  }

  name(): string {
    return this.#html.slice(this.#nameStart, this.#nameEnd);
  }

  value(): string {
    return this.#html.slice(this.#valueStart, this.#valueEnd);
  }

  #takeValue(at: number): void {
    const html = this.#html;
    let code = codeAt(html, at);
    if (code === DOUBLE_QUOTE || code === SINGLE_QUOTE) {
      const end = html.indexOf(code === DOUBLE_QUOTE ? '"' : "'", at + 1);
      this.#valueStart = at + 1;
      this.#valueEnd = end < 0 ? html.length : end;
      this.#at = this.#valueEnd + 1;
    } else {
      this.#valueStart = at;
      while (code !== GREATER_THAN && !isSpace(code)) code = codeAt(html, ++at);
      this.#at = this.#valueEnd = at;
    }
  }
}

/**
 * The value of the first attribute of the tag at `start` that has the name `wanted`, or that `wanted` takes.
 * Names and values are as written, entities and all.
 */
export function findAttribute(
  html: string,
  start: number,
  wanted: string | ((name: string, value: string) => boolean),
): string | null {
  for (const reader = new AttributeReader(html, start); reader.next();) {
    if (typeof wanted === "string" ? reader.isNamed(wanted) : wanted(reader.name(), reader.value()))
      return reader.value();
  }
  return null;
}
