import type { Cut } from "../../templates/rules.js";
import { quote } from "../escape.js";
import type { AttributeTest, TagTest } from "../html/tag-test.js";
import { type RuleLine, fieldRule, withComments } from "./comments.js";
import type { FieldType, Filter, GeneralGrammar, Grammar, Part, Path, Reading, StrictGrammar } from "./grammar.js";
import type { Baseline, FieldBaseline } from "./grammar.js";
import { FORMAT_VERSION, TEXT } from "./grammar.js";

/** The canonical text of a grammar, one rule a line. */
export function printGrammar(grammar: Grammar): string {
  return `${withComments(ruleLines(grammar), grammar.comments ?? []).join("\n")}\n`;
}

const linesOf = (rule: string, texts: readonly string[]): RuleLine[] => texts.map((text) => ({ rule, text }));

export function ruleLines(grammar: Grammar): RuleLine[] {
  const { kind, empty = [], baseline } = grammar;
  // A grammar that needs nothing of the later format stays open to every release.
  const version = baseline || empty.length > 0 ? FORMAT_VERSION : 1;
  return [
    { rule: "pagegram", text: `pagegram ${version}${kind === "strict" ? " strict" : ""}` },
    ...(kind === "strict" ? strictLines(grammar) : generalLines(grammar)),
    ...empty.map((pattern) => ({ rule: "empty", text: `empty when ${quote(pattern)}` })),
    ...(baseline ? [{ rule: "gap", text: "" }, ...linesOf("baseline", baselineLines(baseline))] : []),
  ];
}

function generalLines({ topSkip, item, fields, trash, next }: GeneralGrammar): RuleLine[] {
  const width = Math.max(...fields.map((field) => printFieldType(field).length));
  const choice = (head: string, readings: readonly Reading[]): string[] =>
    readings.map((reading, index) => `${index === 0 ? head : "or ".padStart(head.length)} ${printReading(reading)}`);
  return [
    ...linesOf("skip", topSkip.length > 0 ? [`skip to ${printPath(topSkip)}`] : []),
    {
      rule: "item",
      text: item.path.length === 0 ? "item page" : `item ${item.run ? "run " : ""}${printPath(item.path)}`,
    },
    ...fields.flatMap((field) =>
      linesOf(fieldRule(field.name), choice(`  ${printFieldType(field).padEnd(width)} `, field.readings)),
    ),
    ...trash.map((path) => ({ rule: "trash", text: `trash ${printPath(path)}` })),
    ...linesOf("next", choice("next ", next)),
  ];
}

function strictLines({ topSkip, item, fields, trash }: StrictGrammar): RuleLine[] {
  return [
    ...linesOf("skip", topSkip.length > 0 ? [`skip to ${printParts(topSkip)}`] : []),
    { rule: "item", text: `item ${printParts(item)}` },
    ...fields.map((field) => ({ rule: fieldRule(field.name), text: `  ${printFieldType(field)}` })),
    ...linesOf("trash", trash.length > 0 ? [`trash ${printParts(trash)}`] : []),
  ];
}

function baselineLines({ items, size, item, cues, markup, frame, next, fields }: Baseline): string[] {
  const line = (...parts: (string | number)[]): string => `  ${parts.join(" ")}`;
  const width = Math.max(...fields.map(({ name }) => printWord(name).length));
  return [
    "drift baseline",
    ...fields.map((field) => line("field", printWord(field.name).padEnd(width + 1), printFigures(field))),
    line("items", items, " tags", size.tags, " text", size.text),
    line("item", ...item.map((token) => (token === TEXT ? "text" : `<${printTagName(token)}>`))),
    line("cues", ...cues),
    line("markup", ...markup),
    line("frame", ...frame.signs, "text", frame.text, "lookalikes", frame.lookalikes, "marks", ...frame.marks),
    ...(next ? [line("next", next)] : []),
  ];
}

function printFigures({ filled, values, form, at, rule, cues }: FieldBaseline): string {
  const figures = [
    `filled ${filled}%`,
    values && `distinct ${values.distinct}%  length ${values.length.join("..")}`,
    ...Object.entries(values?.shapes ?? {}).map(([shape, share]) => `${shape} ${share}%`),
    form && `like ${quote(form)}`,
    at && `at ${at}`,
    `rule ${rule}`,
    cues.length > 0 && `cues ${cues.join(" ")}`,
  ];
  return figures.filter(Boolean).join("  ");
}

export function printFieldType({ name, count }: FieldType): string {
  const isKeyword = /^(?:skip|item|trash|next|or)$/i.test(name);
  return (isKeyword ? quote(name) : printWord(name)) + { one: "", optional: "?", list: "*" }[count];
}

function printWord(word: string): string {
  return /^[\p{L}\p{N}_-]+$/u.test(word) ? word : quote(word);
}

function printTagName(name: string): string {
  return /^[a-z][a-z0-9:_-]*$/.test(name) ? name : quote(name);
}

export function printReading({ from, path, pick, take, cuts }: Reading): string {
  const place = [from === "item" ? "" : from, printPath(path), pick === undefined ? "" : `pick ${pick}`];
  return [place.filter(Boolean).join(" "), [take, ...cuts.map(printCut)].join(" ")].filter(Boolean).join("  ");
}

function printCut(cut: Cut): string {
  if (!("pattern" in cut)) return cut.kind;
  if (cut.kind === "split") return `split ${quote(cut.pattern)}`;
  return `${cut.kind}${cut.optional ? "?" : ""} ${cut.last ? "last " : ""}${quote(cut.pattern)}`;
}

export function printPath(path: Path): string {
  const signs = { inside: "", child: "> ", next: "+ " };
  return path
    .map(({ axis, landmark, filters }) => [signs[axis] + printTagTest(landmark), ...filters.map(printFilter)].join(" "))
    .join(" ");
}

export function printFilter(filter: Filter): string {
  if (filter.kind === "nth") return `nth ${filter.position}`;
  return "label" in filter ? `${filter.kind} ${quote(filter.label)}` : `${filter.kind}(${printPath(filter.path)})`;
}

export function printTagTest({ name, attributes }: TagTest): string {
  return `<${[printTagName(name), ...attributes.map(printAttributeTest)].join(" ")}>`;
}

function printAttributeTest(test: AttributeTest): string {
  switch (test.match) {
    case "present":
      return `[${test.attribute}]`;
    case "word":
      return `.${printWord(test.value)}`;
    case "stem":
      return `.${printWord(test.value)}*`;
    case "equals":
      return test.attribute === "id" ? `#${printWord(test.value)}` : `[${test.attribute}=${quote(test.value)}]`;
    case "prefix":
      return test.attribute === "id" ? `#${printWord(test.value)}*` : `[${test.attribute}^=${quote(test.value)}]`;
    case "contains":
      return `[${test.attribute}*=${quote(test.value)}]`;
  }
}

export function printParts(parts: readonly Part[]): string {
  return parts.map(printPart).join(" ");
}

function printPart(part: Part): string {
  switch (part.kind) {
    case "start": {
      const captures = part.captures.map(({ field, attribute }) => ` ${printWord(field)}=@${attribute}`);
      return `<${printTagName(part.name)}${captures.join("")}>`;
    }
    case "end":
      return `</${printTagName(part.name)}>`;
    case "text":
      return part.field === undefined ? "text" : `${printWord(part.field)}=text`;
    case "optional":
      return `[${printParts(part.tokens)}]`;
    case "repeated":
      return `(${printParts(part.tokens)})*`;
  }
}
