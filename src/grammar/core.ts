import type { StrictTable } from "../../templates/strict-builder.js";
import type { Table } from "../../templates/table.js";
import type { TagTest } from "../html/tag-test.js";

/** What a back end prints: a flat parsing expression grammar that says what each token is. */
export interface CoreGrammar {
  /** The first, `page`, matches all of any page. Names are identifiers that start with a small letter. */
  readonly rules: readonly CoreRule[];
  /** Tells the builder what the marks mean. */
  readonly table:
    | { readonly builder: "build"; readonly data: Table<string> }
    | { readonly builder: "buildStrict"; readonly data: StrictTable };
}

export interface CoreRule {
  readonly name: string;
  readonly body: Expression;
  /** The rule must fail at once where it has failed before, or backtracking is exponential. */
  readonly remembersFailure?: true;
  /**
   * The body takes every token up to the next start tag with one of these names, and sets no mark.
   * Most of a page goes through such a rule, so a back end may print a quicker equivalent.
   */
  readonly skipsTo?: readonly string[];
}

export type Expression =
  // Tests, which look at one token and take nothing.
  | { readonly kind: "atTag" | "atText" }
  | { readonly kind: "atStartTag"; readonly test: TagTest }
  | { readonly kind: "atEndTag"; readonly name: string }
  // These never fail. `tag` takes the tag that a test has seen, `text` all up to the next tag,
  // `someText` the same where a test has seen some, and `blank` the same if it is only white space and comments.
  | { readonly kind: "tag" | "text" | "someText" | "blank" }
  | { readonly kind: "mark" | "rule"; readonly name: string }
  | { readonly kind: "sequence" | "choice"; readonly of: readonly Expression[] }
  | { readonly kind: "option" | "repetition" | "not"; readonly of: Expression };

export const rule = (name: string): Expression => ({ kind: "rule", name });
export const mark = (name: string): Expression => ({ kind: "mark", name });
export const option = (of: Expression): Expression => ({ kind: "option", of });
export const repetition = (of: Expression): Expression => ({ kind: "repetition", of });
export const not = (of: Expression): Expression => ({ kind: "not", of });
export const atStartTag = (name: string): Expression => ({ kind: "atStartTag", test: { name, attributes: [] } });
export const sequence = (...of: Expression[]): Expression => joined("sequence", of);
export const choice = (...of: Expression[]): Expression => joined("choice", of);

export function skippingRule(name: string, tagNames: readonly string[]): CoreRule {
  const text: Expression = { kind: "text" };
  const otherTag = sequence(...tagNames.map((stop) => not(atStartTag(stop))), { kind: "atTag" }, { kind: "tag" });
  return { name, body: sequence(text, repetition(sequence(otherTag, text))), skipsTo: tagNames };
}

function joined(kind: "sequence" | "choice", parts: Expression[]): Expression {
  const of = parts.flatMap((part) => (part.kind === kind ? part.of : [part]));
  return of.length === 1 ? of[0]! : { kind, of };
}

/** Hands out rule names such as `title_a`. The underscore keeps them apart from any back end's own names. */
export class RuleNames {
  readonly #taken = new Set<string>();

  claim(owner: string, detail: string): string {
    const plain = (text: string): string =>
      text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/\p{M}/gu, "")
        .replace(/[^a-z\d]+/g, "_")
        .replace(/^_|_$/g, "")
        .slice(0, 40);
    const wanted = `${plain(owner).replace(/^(?![a-z])/, "field")}_${plain(detail)}`;
    let name = wanted;
    for (let count = 2; this.#taken.has(name); count++) name = `${wanted}_${count}`;
    this.#taken.add(name);
    return name;
  }
}
