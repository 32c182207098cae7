import type { CoreRule, Expression } from "../../grammar/core.js";
import type { AttributeTest } from "../../html/tag-test.js";
import { type Code, code, identifier, joined, json, lines } from "../code.js";
import type { Language } from "../runtime.js";

/** Prints each rule as a function over the scanner. One that fails leaves the scanner where it was. */
export function printRules(rules: readonly CoreRule[], language: Language): Code {
  const printer = new RulePrinter(rules, language);
  return joined(
    rules.map((rule) => printer.rule(rule)),
    code`\n\n`,
  );
}

class RulePrinter {
  readonly #bodies: Map<string, Expression>;
  readonly #language: Language;
  /** The rule that is being printed, and the constants that go before it. */
  #name = "";
  #constants: Code[] = [];

  constructor(rules: readonly CoreRule[], language: Language) {
    this.#bodies = new Map(rules.map(({ name, body }) => [name, body]));
    this.#language = language;
  }

  rule(rule: CoreRule): Code {
    this.#name = rule.name;
    this.#constants = [];
    const signature = this.#language === "ts" ? code`(at: Scanner): boolean` : code`(at)`;
    const declaration = code`function ${identifier(rule.name)}${signature} {\n${this.#statements(rule)}\n}`;
    return lines([...this.#constants, declaration]);
  }

  /** The scanner prepares a list or a test when it first meets it, so each is made once. */
  #constant(role: "Stops" | "Test", value: unknown): Code {
    const name = identifier(`${this.#name}${role}${this.#constants.length > 0 ? this.#constants.length + 1 : ""}`);
    this.#constants.push(code`const ${name} = ${json(value)}${this.#language === "ts" ? code` as const` : code``};`);
    return name;
  }

  #statements({ name, body, remembersFailure, skipsTo }: CoreRule): Code {
    if (skipsTo) return code`return at.skipTo(${this.#constant("Stops", skipsTo)});`;
    if (remembersFailure) return code`return at.attemptOnce(${name}, (at) => ${this.#print(body)});`;
    if (body.kind !== "sequence" || this.#needsUndo(body.of)) return code`return ${this.#print(body)};`;
    return code`${joined(
      body.of.map((part) => this.#statement(part)),
      code`\n`,
    )}\nreturn true;`;
  }

  #statement(part: Expression): Code {
    if (part.kind === "repetition") return code`while (${this.#print(part.of)});`;
    if (part.kind === "option" && part.of.kind === "sequence" && part.of.of.length === 2) {
      const [test, effect] = part.of.of as [Expression, Expression];
      if (!this.#canFail(effect)) return code`if (${this.#print(test)}) ${this.#print(effect)};`;
    }
    return this.#canFail(part) ? code`if (!(${this.#print(part)})) return false;` : code`${this.#print(part)};`;
  }

  #print(expression: Expression): Code {
    switch (expression.kind) {
      case "atTag":
      case "atText":
      case "tag":
      case "text":
      case "blank":
        return code`at.${identifier(expression.kind)}()`;
      case "someText":
        return code`at.text()`;
      case "atStartTag": {
        const { name, attributes } = expression.test;
        const tests = attributes.map((test) => code`at.has(${this.#constant("Test", onValue(test))})`);
        return joined([code`at.atStartTag(${name})`, ...tests], code` && `);
      }
      case "atEndTag":
      case "mark":
        return code`at.${identifier(expression.kind)}(${expression.name})`;
      case "rule":
        return code`${identifier(expression.name)}(at)`;
      case "sequence": {
        const all = this.#printAll(expression.of, code` && `);
        return this.#needsUndo(expression.of) ? code`at.attempt((at) => ${all})` : all;
      }
      case "choice":
        return code`(${this.#printAll(expression.of, code` || `)})`;
      case "option":
        return code`at.optional(${this.#print(expression.of)})`;
      case "repetition":
        return code`at.repeat((at) => ${this.#print(expression.of)})`;
      case "not": {
        const inner = this.#print(expression.of);
        return this.#onlyLooks(expression.of) ? code`!(${inner})` : code`!at.sees((at) => ${inner})`;
      }
    }
  }

  #printAll(parts: readonly Expression[], separator: Code): Code {
    return joined(
      parts.map((part) => this.#print(part)),
      separator,
    );
  }

  /** Whether a part can fail after an earlier one has moved the scanner or set a mark. */
  #needsUndo(parts: readonly Expression[]): boolean {
    const firstEffect = parts.findIndex((part) => !this.#onlyLooks(part));
    return firstEffect >= 0 && parts.slice(firstEffect + 1).some((part) => this.#canFail(part));
  }

  #onlyLooks(expression: Expression): boolean {
    const { kind } = expression.kind === "rule" ? this.#bodies.get(expression.name)! : expression;
    return kind === "not" || kind.startsWith("at");
  }

  #canFail(expression: Expression): boolean {
    switch (expression.kind) {
      case "tag":
      case "text":
      case "someText":
      case "blank":
      case "mark":
      case "option":
      case "repetition":
        return false;
      case "rule":
        return this.#canFail(this.#bodies.get(expression.name)!);
      case "sequence":
        return expression.of.some((part) => this.#canFail(part));
      // To assume that a choice can fail is safe, and keeps this from following a rule that calls itself.
      case "choice":
      case "not":
      case "atTag":
      case "atText":
      case "atStartTag":
      case "atEndTag":
        return true;
    }
  }
}

/** Any value contains the empty text. */
function onValue(test: AttributeTest): AttributeTest {
  const { attribute, match, value } = test.match === "present" ? { ...test, match: "contains", value: "" } : test;
  return { attribute, match, value } as AttributeTest;
}
