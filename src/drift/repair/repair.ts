import type { Values } from "../../../templates/results.js";
import { PagegramError } from "../../errors.js";
import { figuresOf } from "../../grammar/baseline.js";
import type { Grammar } from "../../grammar/grammar.js";
import type { NamedPage } from "../../html/named-page.js";
import { checkLearnable } from "../../induce/limit.js";
import { SamplePage } from "../../induce/sample-page.js";
import { type Report, check } from "../check/check.js";
import type { Change } from "../diff/change.js";
import { diffGrammars } from "../diff/grammars.js";
import { observe } from "../observe.js";
import { profiled } from "../profile.js";
import { chooseDraft } from "./choose.js";
import { type RepairDoubt, doubtsOf } from "./doubts.js";
import { mend } from "./mend.js";

export interface RepairOptions {
  /** The HTML of a page from before the change. A grammar with no drift baseline needs one. */
  readonly before?: string | undefined;
}

export interface Repair {
  readonly grammar: Grammar;
  /** How it differs from the old grammar. */
  readonly changes: Change[];
  /** What its rules read from the page, also from items that lack a required field. */
  readonly records: Values[];
  /** The repair is a success if there are none. */
  readonly doubts: RepairDoubt[];
}

/** Learns a grammar for a changed page from what the old grammar knows, with no new example. */
export async function repair(
  given: Grammar,
  changed: string | NamedPage,
  { before }: RepairOptions = {},
): Promise<Repair> {
  const { name, html } = typeof changed === "string" ? { name: "the page", html: changed } : changed;
  const refusal = (cause: string): PagegramError => new PagegramError("cannot-repair", `${name}: ${cause}`);
  checkLearnable([{ name, html }]);
  const old = before === undefined ? given : await measuredOn(given, before);
  const report = await check(old, html);
  if (report.verdict === "page-truncated") throw refusal(report.problems[0]!.message);
  const page = new SamplePage(html, name);
  const { grammar: rules, doubts } = await attempt(old, page, report, refusal);
  const { result } = await observe(lenient(rules), page);
  const { baseline } = await profiled(lenient(rules), [page]);
  const grammar = withOldFigures({ ...rules, ...(baseline && { baseline }) }, old, doubts);
  return { grammar, changes: diffGrammars(given, grammar), records: result.records, doubts };
}

async function attempt(
  old: Grammar,
  page: SamplePage,
  report: Report,
  refusal: (cause: string) => Error,
): Promise<Pick<Repair, "grammar" | "doubts">> {
  const { verdict, fields, problems } = report;
  const isWhole = verdict === "fine" && fields.every(({ now }) => now.filled > 0);
  // A strict grammar that reads a page has matched every token of its items.
  if (isWhole && (!old.baseline || old.kind === "strict")) return { grammar: old, doubts: [] };
  if (!old.baseline) {
    throw refusal(
      "some rules find nothing, and the grammar has no drift baseline to tell what they found. Add --before with a page that it still reads.",
    );
  }
  const draft = chooseDraft(old, page, report);
  const grammar = draft && mend(old, draft, page);
  const doubts = grammar && doubtsOf(draft, grammar, page, (await observe(lenient(grammar), page)).result.records);
  if (grammar && doubts?.length === 0) return { grammar, doubts };
  // On a page that seems to hold no list, a guess would be a menu or a form.
  if (verdict === "no-results") throw refusal("it seems to have no results. Repair on a page that has some.");
  if (verdict === "page-blocked" || verdict === "page-needs-javascript") throw refusal(problems[0]!.message);
  if (grammar && doubts) return { grammar, doubts };
  throw refusal("nothing on it is like the old items. Learn the site again, with an example.");
}

/** With no field required, one that was not placed does not hide the records that the others give. */
function lenient(grammar: Grammar): Grammar {
  const fields = grammar.fields.map((field) => (field.count === "one" ? { ...field, count: "optional" } : field));
  return { ...grammar, fields } as Grammar;
}

async function measuredOn(grammar: Grammar, before: string): Promise<Grammar> {
  const measured = await profiled(grammar, [before]);
  if (measured !== grammar) return measured;
  throw new PagegramError(
    "bad-usage",
    "The grammar finds no item on the page from before. Give one that it still reads.",
  );
}

/** A field that was not placed keeps its old figures, so that a parser goes on reporting it. */
function withOldFigures(grammar: Grammar, old: Grammar, doubts: readonly RepairDoubt[]): Grammar {
  if (!grammar.baseline) return grammar;
  const fields = grammar.baseline.fields.map((figures) => {
    const isLost = doubts.some(({ code, field }) => code === "field-not-placed" && field === figures.name);
    const earlier = isLost && figuresOf(old, figures.name);
    if (!earlier) return figures;
    const { isEdited: _isEdited, at: _at, ...kept } = earlier;
    return kept;
  });
  return { ...grammar, baseline: { ...grammar.baseline, fields } };
}
