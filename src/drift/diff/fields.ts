import { quote } from "../../escape.js";
import { ruleOf } from "../../grammar/baseline.js";
import type { FieldType, Grammar, Reading } from "../../grammar/grammar.js";
import { printFieldType, printReading } from "../../grammar/print.js";
import { type Change, type ChangeKind, change } from "./change.js";

const countNames = { one: "required", optional: "optional", list: "a list" };

export function fieldChanges(older: Grammar, newer: Grammar): Change[] {
  const pairs = pairFields(older, newer);
  const line = (grammar: Grammar, field?: FieldType): string =>
    field ? `${printFieldType(field)}  ${ruleOf(grammar, field.name)}` : "";
  const changes = pairs.flatMap(([was, now]) => {
    const field = (now ?? was)!.name;
    return differences(older, newer, was, now).map(([kind, words, breaking]): Change => ({
      ...change(kind, `Field ${quote(field)} ${words}`, line(older, was), line(newer, now)),
      field,
      ...(kind === "field-renamed" && { renamedFrom: was!.name }),
      breaking,
    }));
  });
  const kept = pairs.flatMap(([was, now]) => (was && now ? newer.fields.findIndex((one) => one === now) : []));
  if (kept.every((place, at) => at === 0 || place > kept[at - 1]!)) return changes;
  const order = ({ fields }: Grammar): string => fields.map(({ name }) => name).join(", ");
  return [
    ...changes,
    change("order-changed", "The fields, and so the columns, changed order", order(older), order(newer)),
  ];
}

type Pair = [was: FieldType | undefined, now: FieldType | undefined];

/** By name, and else by rule: a field that is read as a vanished one was is that field, renamed. */
function pairFields(older: Grammar, newer: Grammar): Pair[] {
  const named = ({ fields }: Grammar, name: string): FieldType | undefined => fields.find((one) => one.name === name);
  const added = new Set<FieldType>(newer.fields.filter(({ name }) => !named(older, name)));
  const pairs = older.fields.map((was): Pair => {
    const now =
      named(newer, was.name) ?? [...added].find(({ name }) => ruleOf(newer, name) === ruleOf(older, was.name));
    if (now) added.delete(now);
    return [was, now];
  });
  return [...pairs, ...Array.from(added, (now): Pair => [undefined, now])];
}

type Difference = [kind: ChangeKind, words: string, breaking: boolean];

function differences(older: Grammar, newer: Grammar, ...[was, now]: Pair): Difference[] {
  if (!was) return [["field-added", "was added", false]];
  if (!now) return [["field-removed", "was removed", true]];
  const found: Difference[] = [];
  if (was.name !== now.name) found.push(["field-renamed", `was renamed from ${quote(was.name)}`, true]);
  if (was.count !== now.count) {
    const from = now.count === "list" ? "a single value" : countNames[was.count];
    const isNarrowed = was.count === "optional" && now.count === "one";
    found.push(["type-changed", `turned from ${from} to ${countNames[now.count]}`, !isNarrowed]);
  }
  if (older.kind === "general" && newer.kind === "general") {
    const readings = (grammar: typeof older, field: FieldType) => grammar.fields.find((one) => one === field)!.readings;
    found.push(...readingDifferences(readings(older, was), readings(newer, now)));
  }
  return found;
}

const readingParts: [ChangeKind, words: string, print: (reading: Reading) => string][] = [
  [
    "landmark-changed",
    "is found by another landmark",
    (reading) => printReading({ ...reading, take: "text", cuts: [] }),
  ],
  ["take-changed", "takes another part of its element", ({ take }) => take],
  ["cut-changed", "is cut in another way", ({ cuts }) => printReading({ from: "item", path: [], take: "text", cuts })],
];

function readingDifferences([was, ...older]: readonly Reading[], [now, ...newer]: readonly Reading[]): Difference[] {
  const found = readingParts
    .filter(([, , print]) => print(was!) !== print(now!))
    .map(([kind, words]): Difference => [kind, words, false]);
  if (older.map(printReading).join("\n") === newer.map(printReading).join("\n")) return found;
  const words =
    older.length === 0 ? "gained a fallback" : newer.length === 0 ? "lost its fallback" : "has other fallbacks";
  return [...found, ["fallback-changed", words, false]];
}
