import { checked } from "../../../templates/drift.js";
import type { Problem } from "../../../templates/result-types.js";
import type { Values } from "../../../templates/results.js";
import { figuresOf } from "../../grammar/baseline.js";
import type { Grammar } from "../../grammar/grammar.js";
import { lowerKnowledge } from "../../grammar/lower.js";
import { mean, spread } from "../../collections.js";
import { SamplePage } from "../../induce/sample-page.js";
import { type RecordChange, diffRecords } from "../diff/records.js";
import { type Figures, columnOf, figuresOfColumn } from "../figures.js";
import { align, tokensOfItem } from "../item-tokens.js";
import { observe } from "../observe.js";

export interface CheckOptions {
  /** The records that the page must give, exactly and in order. */
  readonly approved?: readonly Values[] | undefined;
  /** The page's own address, to resolve its links against. */
  readonly baseUrl?: string | undefined;
}

export interface CheckProblem extends Omit<Problem, "code"> {
  readonly code: Problem["code"] | "records-differ" | "no-records";
}

export interface Report {
  /** The first problem's code, if there is one. */
  readonly verdict: "fine" | "no-results" | CheckProblem["code"];
  readonly problems: CheckProblem[];
  /** How many records the page gives. */
  readonly records: number;
  /** The mean share of an item's tokens that do not align with the learned item's, from 0 to 1. */
  readonly distance: number | null;
  readonly fields: FieldReport[];
  /** How the records differ from the approved ones, if there are any. */
  readonly differences?: RecordChange[];
}

export interface FieldReport {
  readonly name: string;
  readonly now: Figures;
  readonly learned: Figures | null;
}

/** The distance is measured on this many items, since an alignment takes far longer than reading an item. */
const ALIGNED_ITEMS = 50;

/** Reports how well a page fits a grammar. It finds the problems that the compiled parser does, by the same code. */
export async function check(grammar: Grammar, html: string, { approved, baseUrl }: CheckOptions = {}): Promise<Report> {
  const page = new SamplePage(html, "page");
  const { result, items } = await observe(grammar, page, baseUrl === undefined ? {} : { baseUrl });
  const { records, problems: drift } = checked(result, page.outline, items, lowerKnowledge(grammar));
  const problems: CheckProblem[] = [...drift];
  const differences = approved && diffRecords(approved, records);
  if (differences?.length) problems.push(recordsDiffer(differences.length));
  const { baseline, empty } = grammar;
  if (records.length + problems.length === 0 && !baseline && !empty && !approved) problems.push(noRecords);

  const aligned = baseline && records.length > 0 ? spread(items, ALIGNED_ITEMS) : [];
  const distance = mean(aligned, (item) => align(baseline!.item, tokensOfItem(item).symbols).distance);
  return {
    verdict: problems[0]?.code ?? (records.length > 0 ? "fine" : "no-results"),
    problems,
    records: records.length,
    distance: aligned.length > 0 ? Number(distance.toFixed(2)) : null,
    fields: grammar.fields.map(({ name }) => ({
      name,
      now: figuresOfColumn(columnOf(records, name)),
      learned: learnedFigures(grammar, name),
    })),
    ...(differences && { differences }),
  };
}

function learnedFigures(grammar: Grammar, name: string): Figures | null {
  const figures = figuresOf(grammar, name);
  if (!figures) return null;
  const { filled, values, form } = figures;
  return { filled, ...(values && { values }), ...(form && { form }) };
}

function recordsDiffer(count: number): CheckProblem {
  const subject = count === 1 ? "1 record is" : `${count} records are`;
  const message = `${subject} not as approved. Fix the grammar, or approve the new ones with pagegram extract --out FILE --force.`;
  return { code: "records-differ", message };
}

const noRecords: CheckProblem = {
  code: "no-records",
  message:
    'The page gives no records, and the grammar has no drift baseline to tell why. If that is right, add a rule such as: empty when "No results"',
};
