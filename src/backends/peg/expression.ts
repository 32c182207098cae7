/** A parsing expression over characters, as Peggy and Ohm both need it. */
export type Peg =
  | { readonly kind: "literal" | "caseless"; readonly text: string }
  | { readonly kind: "rule" | "mark"; readonly name: string }
  | { readonly kind: "sequence" | "choice"; readonly of: readonly Peg[] }
  | { readonly kind: "option" | "repetition" | "not" | "ahead"; readonly of: Peg };

export interface PegRule {
  readonly name: string;
  readonly body: Peg;
  readonly remembersFailure?: true;
  readonly skipsTo?: readonly string[];
}

export const literal = (text: string): Peg => ({ kind: "literal", text });
export const caseless = (text: string): Peg => ({ kind: "caseless", text });
export const rule = (name: string): Peg => ({ kind: "rule", name });
export const sequence = (...of: Peg[]): Peg => (of.length === 1 ? of[0]! : { kind: "sequence", of });
export const choice = (...of: Peg[]): Peg => (of.length === 1 ? of[0]! : { kind: "choice", of });
export const repetition = (...of: Peg[]): Peg => ({ kind: "repetition", of: sequence(...of) });
export const not = (...of: Peg[]): Peg => ({ kind: "not", of: sequence(...of) });
export const ahead = (...of: Peg[]): Peg => ({ kind: "ahead", of: sequence(...of) });
