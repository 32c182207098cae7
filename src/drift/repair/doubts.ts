import type { Values } from "../../../templates/results.js";
import { quote } from "../../escape.js";
import type { Grammar } from "../../grammar/grammar.js";
import { printPath, printReading } from "../../grammar/print.js";
import type { SamplePage } from "../../induce/sample-page.js";
import { columnOf } from "../figures.js";
import { cellOf } from "../sources.js";
import type { ChosenDraft } from "./choose.js";
import type { Placing } from "./drafts.js";
import { gap } from "./model.js";

export interface RepairDoubt {
  readonly code: "items-unsure" | "field-unsure" | "field-not-placed" | "rule-untried";
  readonly message: string;
  readonly field?: string;
}

/** Lower passes more wrong repairs as right, and higher doubts more right ones. scripts/drift/measure.ts counts both. */
const SURE_ITEMS = 0.4;
const SURE_FIELD = 0.6;
/** The learner may add or drop an odd item. If it counts about a third more or fewer, one of the two has erred. */
const MAX_DISAGREEMENT = 0.3;

/** What is unsure about a repaired grammar. `records` are what it reads from the page. */
export function doubtsOf(
  draft: ChosenDraft,
  grammar: Grammar,
  page: SamplePage,
  records: readonly Values[],
): RepairDoubt[] {
  const message = `Could not place the items with confidence. It found ${records.length}: edit the item rule if that is wrong.`;
  return [
    ...(draft.chance < SURE_ITEMS || gap(records.length, draft.list.items.length) > MAX_DISAGREEMENT
      ? [{ code: "items-unsure", message } as const]
      : []),
    ...draft.placings.flatMap((placing) => fieldDoubt(placing, records) ?? []),
    ...(draft.list.origin === "kept" ? [] : untriedRules(grammar, page)),
  ];
}

function fieldDoubt(
  { field: { name: field }, column, chance }: Placing,
  records: readonly Values[],
): RepairDoubt | undefined {
  if (chance >= SURE_FIELD && (!column || columnOf(records, field).some(Boolean))) return undefined;
  const opening = `Could not place ${quote(field)} with confidence.`;
  return column
    ? { code: "field-unsure", message: `${opening} Its rule is a guess: edit it if the preview is wrong.`, field }
    : {
        code: "field-not-placed",
        message: `${opening} Its old rule was kept: edit it, or delete it if the field is gone.`,
        field,
      };
}

/** Where the items have changed, a rule that finds nothing may have been broken by the same change. */
function untriedRules(grammar: Grammar, page: SamplePage): RepairDoubt[] {
  if (grammar.kind === "strict") return [];
  const trash = grammar.trash.filter((path) => page.select(path, page.whole).length === 0);
  const next = cellOf(grammar.next, page.scopeOf(0), false) ? [] : grammar.next.slice(0, 1);
  return [...trash.map((path) => `trash ${printPath(path)}`), ...next.map((one) => `next ${printReading(one)}`)].map(
    (rule) => ({
      code: "rule-untried",
      message: `The rule "${rule}" finds nothing here, and was kept. Try it on a page where it should.`,
    }),
  );
}
