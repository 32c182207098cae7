import { type StrictMark, StrictSign } from "../../templates/strict-builder.js";
import type { Take } from "../../templates/rules.js";
import type { CoreGrammar, CoreRule, Expression } from "./core.js";
import { RuleNames, atStartTag, choice, mark, not, option, repetition, rule, sequence, skippingRule } from "./core.js";
import { type Part, type StrictGrammar, type Token, isGroup, symbolOf, tokensOf } from "./grammar.js";
import { printParts } from "./print.js";

export function lowerStrict(grammar: StrictGrammar): CoreGrammar {
  const lowering = new StrictLowering(grammar);
  const { topSkip, item, trash, fields } = grammar;
  const skipping = topSkip.length > 0 ? [repetition(sequence(not(rule("topEnd")), rule("token"))), rule("topEnd")] : [];

  const itemBody = lowering.parts("item", item, mark(StrictSign.itemEnd), []);
  // Trash lies between items, so it counts only where another item follows.
  const trashBody = lowering.parts("trash", trash, rule("item"), openers(item, []));
  const list = sequence(rule("topSkip"), repetition(choice(rule("item"), rule("trash"))));
  return {
    rules: [
      { name: "page", body: sequence({ kind: "blank" }, topSkip.length > 0 ? option(list) : list, rule("bottom")) },
      { name: "topSkip", body: sequence(...skipping, mark(StrictSign.listStart)) },
      ...(topSkip.length > 0 ? [{ name: "topEnd", body: lowering.row("top", topSkip) }] : []),
      { name: "item", body: itemBody },
      { name: "trash", body: trashBody },
      skippingRule("bottom", []),
      ...(topSkip.length > 0 ? [{ name: "token", body: choice(tagToken({ kind: "atTag" }), textToken) }] : []),
      ...lowering.rules,
    ],
    table: { builder: "buildStrict", data: { fields, marks: lowering.marks } },
  };
}

/** Peggy and Ohm recurse once for each term of a sequence, so a longer one goes on in a rule of its own. */
const MAX_SEQUENCE = 40;

const textToken = sequence({ kind: "atText" }, { kind: "someText" });

function tagToken(test: Expression, ...marks: Expression[]): Expression {
  return sequence(test, ...marks, { kind: "tag" }, { kind: "blank" });
}

/** The symbols that can come first in `parts` followed by something that opens with one of `after`. */
function openers(parts: readonly Part[], after: readonly string[]): string[] {
  const symbols: string[] = [];
  for (const part of parts) {
    symbols.push(symbolOf(tokensOf(part)[0]));
    if (!isGroup(part)) return symbols;
  }
  return [...symbols, ...after];
}

class StrictLowering {
  readonly rules: CoreRule[] = [];
  readonly marks: StrictMark[] = [];
  readonly #names = new RuleNames();
  readonly #tokenRules = new Map<string, string>();
  readonly #fields: StrictGrammar["fields"];

  constructor({ fields }: StrictGrammar) {
    this.#fields = fields;
    for (const sign of Object.values(StrictSign)) this.#names.claim(...(sign.split("_") as [string, string]));
  }

  /**
   * A PEG never gives back what an option took, so `[b] b` would reject `b`. Where a group could take
   * what follows it, the rest becomes a rule that is tried both with the group and without.
   */
  parts(owner: "item" | "trash", parts: readonly Part[], end: Expression, after: readonly string[]): Expression {
    let rest = end;
    for (const [index, part] of [...parts.entries()].reverse()) {
      const tokens = this.row(owner, tokensOf(part));
      rest = this.#shortened(owner, rest);
      if (!isGroup(part)) rest = sequence(tokens, rest);
      else if (!openers(parts.slice(index + 1), after).includes(symbolOf(part.tokens[0]))) {
        rest = sequence(part.kind === "optional" ? option(tokens) : repetition(tokens), rest);
      } else {
        const without =
          rest.kind === "rule" ? rest : this.#define(this.#names.claim(owner, `after ${index + 1}`), rest);
        const name = this.#names.claim(owner, `part ${index + 1}`);
        const taking = sequence(tokens, part.kind === "optional" ? without : rule(name));
        // An item takes all that it can, and trash as little.
        rest = this.#define(name, owner === "item" ? choice(taking, without) : choice(without, taking), true);
      }
    }
    return rest;
  }

  row(owner: "top" | "item" | "trash", tokens: readonly Token[]): Expression {
    const rules = tokens.map((token) => this.#token(token, owner === "item"));
    return rules.reduceRight((rest, first) => sequence(first, this.#shortened(owner, rest)));
  }

  #shortened(owner: string, rest: Expression): Expression {
    const isLong = rest.kind === "sequence" && rest.of.length >= MAX_SEQUENCE;
    return isLong ? this.#define(this.#names.claim(owner, "rest"), rest) : rest;
  }

  #token(token: Token, marking: boolean): Expression {
    const takes = marking ? takesOf(token) : [];
    const key = takes.length > 0 ? printParts([token]) : symbolOf(token);
    let name = this.#tokenRules.get(key);
    if (name === undefined) {
      const marks = takes.map(([field, take]) => mark(this.#markFor(field, take)));
      const owner = takes[0]?.[0] ?? { start: "open", end: "close", text: "some" }[token.kind];
      name = this.#names.claim(owner, token.kind === "text" ? "text" : token.name);
      this.#tokenRules.set(key, name);
      if (token.kind === "text") this.#define(name, sequence({ kind: "atText" }, ...marks, { kind: "someText" }));
      else if (token.kind === "start") this.#define(name, tagToken(atStartTag(token.name), ...marks));
      else this.#define(name, tagToken({ kind: "atEndTag", name: token.name }));
    }
    return rule(name);
  }

  #markFor(name: string, take: Take): string {
    const field = this.#fields.findIndex((candidate) => candidate.name === name);
    const known = this.marks.find((other) => other.field === field && other.take === take);
    if (!known) this.marks.push({ mark: this.#names.claim(name, "value"), field, take });
    return (known ?? this.marks.at(-1)!).mark;
  }

  #define(name: string, body: Expression, remembersFailure = false): Expression {
    this.rules.unshift({ name, body, ...(remembersFailure && { remembersFailure }) });
    return rule(name);
  }
}

function takesOf(token: Token): [field: string, take: Take][] {
  if (token.kind === "start") return token.captures.map(({ field, attribute }) => [field, `@${attribute}`]);
  return token.kind === "text" && token.field !== undefined ? [[token.field, "text"]] : [];
}
