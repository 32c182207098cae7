// The tree that grammars/xql.peggy makes of a query.

export type Expression =
  | { readonly kind: "or" | "and" | "union" | "intersect"; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "not"; readonly of: Expression }
  | { readonly kind: "string"; readonly value: string }
  | { readonly kind: "number"; readonly digits: string }
  | { readonly kind: "path"; readonly steps: readonly Step[] }
  | Comparison;

export interface Comparison {
  readonly kind: "comparison";
  /** Whether it must hold for all that stands on the left, not just for any. */
  readonly all: boolean;
  readonly left: Expression;
  readonly operator: "=" | "!=" | "<" | "<=" | ">" | ">=" | "contains";
  readonly caseBlind: boolean;
  readonly right: Expression;
}

export interface Step {
  readonly slash: "" | "/" | "//";
  readonly term: Term;
  readonly filters: readonly (Expression | Subscript)[];
}

export type Term =
  | { readonly kind: "self" | "parent" }
  | { readonly kind: "element" | "attribute"; readonly name: string }
  | { readonly kind: "group"; readonly of: Expression }
  | Call;

export interface Call {
  readonly kind: "call";
  readonly name: string;
  readonly argument: Expression | null;
}

/** Positions count from 0, or from -1 at the end. */
export interface Subscript {
  readonly kind: "subscript";
  readonly ranges: readonly { readonly from: number; readonly to: number }[];
}
