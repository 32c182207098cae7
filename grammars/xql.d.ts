/** The parser that the build makes from xql.peggy. src/ontology/query/xql-syntax.ts gives its result a type. */
export function parse(text: string): unknown;

export class SyntaxError extends globalThis.SyntaxError {
  location: { start: { offset: number } };
}
