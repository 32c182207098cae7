import { quote } from "../../escape.js";
import { figuresOf } from "../../grammar/baseline.js";
import type { GeneralGrammar, Grammar } from "../../grammar/grammar.js";
import { printParts, printPath, printReading } from "../../grammar/print.js";
import { describeFigures, shapeOverlap } from "../figures.js";
import { canonical } from "./canonical.js";
import { type Change, type ChangeKind, change } from "./change.js";
import { fieldChanges } from "./fields.js";

/** Two pages of one site often differ by less, in a fill rate or in the mix of shapes. In percentage points. */
const LARGE_SHIFT = 50;

/** Stands for a file that does not exist on one side, so that all rules are added or removed. */
const nothing: GeneralGrammar = {
  kind: "general",
  topSkip: [],
  item: { path: [], run: false },
  fields: [],
  trash: [],
  next: [],
};

/** What differs in meaning between two grammars, in the order of the file. */
export function diffGrammars(oldGrammar: Grammar | undefined, newGrammar: Grammar | undefined): Change[] {
  const [older, newer] = [canonical(oldGrammar ?? nothing), canonical(newGrammar ?? nothing)];
  const [was, now] = [rulesOf(older), rulesOf(newer)];
  const compared = (kind: ChangeKind, subject: string, part: keyof typeof was): Change[] =>
    ruleChanges(kind, subject, was[part], now[part]);
  const fields = fieldChanges(older, newer);
  const isOtherKind = oldGrammar && newGrammar && older.kind !== newer.kind;
  return [
    ...(isOtherKind ? [change("kind-changed", "The grammar is of another kind", older.kind, newer.kind)] : []),
    ...compared("top-skip-changed", "The top-skip", "topSkip"),
    ...compared("item-changed", "The item", "item"),
    ...fields,
    ...compared("trash-changed", "A trash rule", "trash"),
    ...compared("next-changed", "The link to the next page", "next"),
    ...compared("empty-changed", "A text for no results", "empty"),
    ...(oldGrammar && newGrammar ? baselineChanges(oldGrammar, newGrammar, fields) : []),
  ];
}

/** The lines of each kind of rule. Their order means nothing. */
function rulesOf(grammar: Grammar): Record<"topSkip" | "item" | "trash" | "next" | "empty", string[]> {
  const lines = (keyword: string, ...rules: string[]): string[] =>
    [...new Set(rules)].filter(Boolean).map((rule) => `${keyword} ${rule}`);
  const empty = lines("empty when", ...(grammar.empty ?? []).map(quote));
  if (grammar.kind === "strict") {
    const { topSkip, item, trash } = grammar;
    return {
      topSkip: lines("skip to", printParts(topSkip)),
      item: lines("item", printParts(item)),
      trash: lines("trash", printParts(trash)),
      next: [],
      empty,
    };
  }
  const { topSkip, item, fields, trash, next } = grammar;
  return {
    topSkip: lines("skip to", printPath(topSkip)),
    item: fields.length === 0 ? [] : lines(item.run ? "item run" : "item", printPath(item.path) || "page"),
    trash: lines("trash", ...trash.map(printPath)),
    next: lines("next", next.map(printReading).join(" or ")),
    empty,
  };
}

function ruleChanges(kind: ChangeKind, subject: string, older: readonly string[], newer: readonly string[]): Change[] {
  const removed = older.filter((rule) => !newer.includes(rule));
  const added = newer.filter((rule) => !older.includes(rule));
  if (removed.length === 1 && added.length === 1) return [change(kind, `${subject} changed`, removed[0]!, added[0]!)];
  return [
    ...removed.map((rule) => change(kind, `${subject} was removed`, rule, "")),
    ...added.map((rule) => change(kind, `${subject} was added`, "", rule)),
  ];
}

function baselineChanges(older: Grammar, newer: Grammar, fields: readonly Change[]): Change[] {
  if (!older.baseline || !newer.baseline) {
    const rule = ({ baseline }: Grammar): string[] => (baseline ? ["drift baseline"] : []);
    return ruleChanges("baseline-changed", "The drift baseline", rule(older), rule(newer));
  }
  return newer.fields.flatMap(({ name }) => {
    const oldName = fields.find(({ field, renamedFrom }) => field === name && renamedFrom)?.renamedFrom ?? name;
    if (!older.fields.some((field) => field.name === oldName)) return [];
    const [was, now] = [figuresOf(older, oldName), figuresOf(newer, name)];
    if (!was || !now) return [];
    const shapeShift = was.values && now.values ? 100 - shapeOverlap(was.values, now.values) : 0;
    if (Math.max(Math.abs(was.filled - now.filled), shapeShift) <= LARGE_SHIFT) return [];
    const summary = `Field ${quote(name)} has other drift figures`;
    return { ...change("baseline-changed", summary, describeFigures(was), describeFigures(now)), field: name };
  });
}
