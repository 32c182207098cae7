import { SyntaxError as XqlError, parse } from "#xql-parser";
import { badQuery, badSyntax } from "./query-fault.js";
import type { Call, Comparison, Expression, Step, Subscript, Term } from "./xql-syntax.js";

/** Compiles XQL to standard XPath 3.1. */
export function xqlToXPath(query: string): string {
  try {
    return print(parse(query) as Expression);
  } catch (error) {
    if (error instanceof XqlError) {
      throw badSyntax(query, `is not XQL, at character ${error.location.start.offset + 1}: ${error.message}`);
    }
    if (error instanceof RangeError) throw badQuery(query, "nests too deeply. Take some brackets out.");
    throw error instanceof UnknownCall ? badQuery(query, error.message) : error;
  }
}

class UnknownCall extends Error {}

const byKindOfNode = (results: readonly string[]): string =>
  ["self::*", ". instance of attribute()", "self::text()", "self::processing-instruction()", "self::comment()"]
    .map((test, index) => `if (${test}) then ${results[index]} else `)
    .join("") + results.at(-1);

/** Methods give a value, and no node. */
const methods = new Map([
  ["text", "normalize-space(.)"],
  ["value", "normalize-space(.)"],
  ["rawText", "string(.)"],
  ["nodeName", "name(.)"],
  ["baseName", "local-name(.)"],
  ["namespace", "string(namespace-uri(.))"],
  ["prefix", "substring-before(name(.), ':')"],
  ["nodeType", `(${byKindOfNode(["1", "2", "3", "7", "8", "9"])})`],
  [
    "nodeTypeString",
    `(${byKindOfNode(["element", "attribute", "text", "processing_instruction", "comment", "document"].map(literal))})`,
  ],
  ["index", "(position() - 1)"],
  ["end", "(position() = last())"],
  ["count", "last()"],
  ["true", "true()"],
  ["false", "false()"],
]);

const collections = new Map([
  ["textNode", "text()"],
  ["comment", "comment()"],
  ["pi", "processing-instruction()"],
  ["node", "node()"],
  ["element", "*"],
  ["attribute", "@*"],
]);

function print(expression: Expression): string {
  switch (expression.kind) {
    case "or":
    case "and":
    case "union":
    case "intersect":
      return `(${print(expression.left)} ${expression.kind} ${print(expression.right)})`;
    case "not":
      return `not(${print(expression.of)})`;
    case "string":
      return literal(expression.value);
    case "number":
      return expression.digits;
    case "comparison":
      return comparison(expression);
    case "path":
      return path(expression.steps);
  }
}

function literal(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

function path(steps: readonly Step[]): string {
  const last = steps.at(-1)!.term;
  if (steps.length > 1 && last.kind === "call" && last.name === "count" && !last.argument) {
    return `count(${path(steps.slice(0, -1))})`;
  }
  return steps.map((step) => step.slash + term(step.term) + step.filters.map(filter).join("")).join("");
}

function term(of: Term): string {
  switch (of.kind) {
    case "self":
      return ".";
    case "parent":
      return "..";
    case "element":
    case "attribute":
      return (of.kind === "attribute" ? "@" : "") + nameTest(of.name);
    case "group":
      return `(${print(of.of)})`;
    case "call":
      return call(of);
  }
}

/** XQL matches a prefix as it is written, where XPath would look it up. */
function nameTest(name: string): string {
  if (!name.includes(":") || name.startsWith("*")) return name.replace("*:*", "*");
  return name.endsWith("*") ? `*[starts-with(name(), ${literal(name.slice(0, -1))})]` : `*[name() = ${literal(name)}]`;
}

function call({ name, argument }: Call): string {
  const plain = methods.get(name) ?? collections.get(name);
  if (argument === null && plain) return plain;
  if (argument !== null) {
    const inner = print(argument);
    if (name === "count") return `count(${inner})`;
    if (name === "element" || name === "attribute") return `${plain}[name() = ${inner}]`;
    if (name === "id") return `(let $id := ${inner} return //*[@id = $id])[1]`;
    if (name === "ancestor") {
      return /^[\w.-]+$/.test(inner) ? `ancestor::${inner}[1]` : `(ancestor::* intersect //(${inner}))[last()]`;
    }
  }
  const known = [...methods.keys(), ...collections.keys(), "id", "ancestor"].join(", ");
  throw new UnknownCall(`calls ${name}(${argument ? "…" : ""}), which is not supported. XQL here has: ${known}.`);
}

function filter(of: Expression | Subscript): string {
  if (of.kind !== "subscript") return `[${print(of)}]`;
  const position = (index: number): string =>
    index >= 0 ? `${index + 1}` : index === -1 ? "last()" : `last() - ${-index - 1}`;
  const [first, ...others] = of.ranges;
  if (others.length === 0 && first!.from === first!.to) return `[${position(first!.from)}]`;
  const tests = of.ranges.map(({ from, to }) => `position() >= ${position(from)} and position() <= ${position(to)}`);
  return `[${tests.join(" or ")}]`;
}

function methodOf(expression: Expression): string | undefined {
  const last = expression.kind === "path" ? expression.steps.at(-1)!.term : undefined;
  return last?.kind === "call" && methods.has(last.name) ? last.name : undefined;
}

/** A comparison of nodes selects those that pass, so `author = 'Bob'` is a query of its own. */
function comparison({ all, left, operator, caseBlind, right }: Comparison): string {
  const isNumber = (side: Expression): boolean =>
    side.kind === "number" || ["index", "count", "nodeType"].includes(methodOf(side) ?? "");
  const isLiteral = ({ kind }: Expression): boolean => kind === "string" || kind === "number";
  const isNumeric = operator !== "contains" && (isNumber(left) || isNumber(right));
  const value = (item: string, side: Expression): string => {
    if (isNumeric) return isNumber(side) ? item : `number(${item})`;
    const text = side.kind === "string" ? item : `normalize-space(string(${item}))`;
    return caseBlind ? `lower-case(${text})` : text;
  };
  const compare = (one: string, other: string): string =>
    operator === "contains" ? `contains(${one}, ${other})` : `${one} ${operator} ${other}`;
  const isOpenOrder = !isNumeric && !caseBlind && !isLiteral(left) && !isLiteral(right) && /[<>]/.test(operator);
  const test = (item: string): string => {
    if (isLiteral(right)) return compare(value(item, left), value(print(right), right));
    const asText = compare(value(item, left), value("$r", right));
    const asNumbers = `if (number(${item}) * 0 = number($r) * 0) then ${compare(`number(${item})`, "number($r)")} else`;
    return `(some $r in $right satisfies ${isOpenOrder ? `${asNumbers} ${asText}` : asText})`;
  };
  const isValue = isLiteral(left) || methodOf(left) !== undefined;
  const isOneValue = isValue && (left.kind !== "path" || left.steps.length === 1);
  const body = isOneValue
    ? test(print(left))
    : all || isValue
      ? `${all ? "every" : "some"} $l in ${print(left)} satisfies ${test("$l")}`
      : `(${print(left)})[${test(".")}]`;
  return isLiteral(right) ? `(${body})` : `(let $right := ${print(right)} return ${body})`;
}
