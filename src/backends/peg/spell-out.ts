import type { ValueMatch } from "../../../templates/value-tests.js";
import { type CoreRule, type Expression, RuleNames } from "../../grammar/core.js";
import type { AttributeTest } from "../../html/tag-test.js";
import type { Peg, PegRule } from "./expression.js";
import { ahead, caseless, choice, literal, not, repetition, rule, sequence } from "./expression.js";

/**
 * Spells the core's token tests out in characters. The rules that this refers to and does not
 * define are in grammars/html.peggy and grammars/html.ohm.
 */
export function spellOut(core: readonly CoreRule[]): { rules: PegRule[]; helpers: PegRule[] } {
  const names = new RuleNames();
  const helpers = new Map<string, PegRule>();

  // The capital letter in each kind keeps these names apart from those made of a field's name.
  const helper = (kind: string, subject: string, body: Peg): Peg => {
    const key = JSON.stringify([kind, body]);
    if (!helpers.has(key)) helpers.set(key, { name: kind + names.claim(kind, subject).slice(kind.length), body });
    return rule(helpers.get(key)!.name);
  };

  const attributeTest = (test: AttributeTest): Peg => {
    const { attribute } = test;
    const name = helper(
      "attributeName",
      attribute,
      sequence(rule("tagGap"), caseless(attribute), rule("attributeNameEnd")),
    );
    const found = helper("toAttribute", attribute, sequence(repetition(not(name), rule("attribute")), name));
    if (test.match === "present") return ahead(found);
    return ahead(found, rule("equalsSign"), helper("valueTest", test.value, valueTest(test.match, test.value)));
  };

  const spell = (expression: Expression): Peg => {
    switch (expression.kind) {
      case "atTag":
      case "atText":
      case "tag":
      case "text":
      case "someText":
      case "blank":
        return rule(expression.kind);
      case "atStartTag": {
        const { name, attributes } = expression.test;
        const opening = helper("startTag", name, sequence(rule("bracket"), caseless(name), rule("tagNameEnd")));
        return ahead(opening, ...attributes.map(attributeTest));
      }
      case "atEndTag":
        return ahead(
          helper("endTag", expression.name, sequence(literal("</"), caseless(expression.name), rule("tagNameEnd"))),
        );
      case "mark":
      case "rule":
        return expression;
      case "sequence":
      case "choice":
        return { kind: expression.kind, of: expression.of.map(spell) };
      case "option":
      case "repetition":
      case "not":
        return { kind: expression.kind, of: spell(expression.of) };
    }
  };

  const rules = core.map((coreRule) => ({
    ...coreRule,
    body: coreRule.skipsTo ? skipping(coreRule.skipsTo) : spell(coreRule.body),
  }));
  return { rules, helpers: [...helpers.values()] };
}

/** One look at each start tag, and none at the rest. */
function skipping(names: readonly string[]): Peg {
  const stops = names.map((name) => not(literal("<"), caseless(name), rule("tagNameEnd")));
  return repetition(choice(rule("textOrEndTag"), sequence(ahead(rule("atTag")), ...stops, rule("tag"))));
}

/** One alternative for each way to quote a value that could hold the wanted text. */
function valueTest(match: ValueMatch, value: string): Peg {
  const wanted = literal(value);
  const within = (kind: ValueMatch, quoting: string): Peg[] => {
    const character = rule(`${quoting}Character`);
    const wordEnd = not(rule(`${quoting}Word`));
    const skipWords = (...stop: Peg[]): Peg[] => [
      rule("blanks"),
      repetition(not(...stop), rule(`${quoting}Word`), rule("blanks")),
      ...stop,
    ];
    switch (kind) {
      case "equals":
        return [wanted, not(character)];
      case "prefix":
        return [wanted];
      case "contains":
        return [repetition(not(wanted), character), wanted];
      case "word":
        return skipWords(wanted, wordEnd);
      case "stem":
        return skipWords(wanted);
    }
  };
  const asOneWord = match === "word" ? "equals" : match === "stem" ? "prefix" : match;
  const alternatives = [
    ...(value.includes('"') ? [] : [sequence(literal('"'), ...within(match, "doubleQuoted"))]),
    ...(value.includes("'") ? [] : [sequence(literal("'"), ...within(match, "singleQuoted"))]),
    ...(/[\t\n\f\r >]/.test(value) ? [] : [sequence(not(rule("quoteSign")), ...within(asOneWord, "unquoted"))]),
  ];
  const never = sequence(ahead(rule("quoteSign")), not(rule("quoteSign")));
  return alternatives.length > 0 ? choice(...alternatives) : never;
}
