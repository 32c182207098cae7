/** The parser that the build makes from pgram.peggy. src/grammar/parse.ts gives its result a type. */
export function parse(
  text: string,
  options: { grammarSource: string; version: number; onComment(offset: number): void },
): unknown;

export class SyntaxError extends globalThis.SyntaxError {
  location: { start: { line: number; column: number } };
}
