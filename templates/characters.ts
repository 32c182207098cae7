// The codes of the characters that mean something in a tag.
export const LESS_THAN = 60;
export const GREATER_THAN = 62;
export const SLASH = 47;
export const EQUALS = 61;
export const AMPERSAND = 38;
export const DASH = 45;
export const BANG = 33;
export const QUESTION_MARK = 63;
export const DOUBLE_QUOTE = 34;
export const SINGLE_QUOTE = 39;

export function isSpace(code: number): boolean {
  return code <= 32 && (code === 32 || code === 10 || code === 9 || code === 13 || code === 12);
}

export function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

export function endsName(code: number): boolean {
  return code <= GREATER_THAN && (code === GREATER_THAN || code === SLASH || isSpace(code));
}

/** The end of the page reads as `>`, which ends a tag as well. To read past it would slow the engine down for good. */
export function codeAt(html: string, at: number): number {
  return at < html.length ? html.charCodeAt(at) : GREATER_THAN;
}

export function endOfName(html: string, at: number): number {
  while (!endsName(codeAt(html, at))) at++;
  return at;
}

export function endOfSpaces(html: string, at: number): number {
  while (isSpace(codeAt(html, at))) at++;
  return at;
}
