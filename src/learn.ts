import type { Values } from "../templates/results.js";
import { load } from "./compile.js";
import { PagegramError } from "./errors.js";
import { quote } from "./escape.js";
import type { Grammar } from "./grammar/grammar.js";
import type { Doubt } from "./induce/generalise/doubts.js";
import type { InduceOptions } from "./induce/induce.js";
import { type Example, type Wanted, asExamples } from "./induce/labels/examples.js";
import { hasMarks } from "./induce/labels/marks.js";
import { agrees } from "./induce/labels/matching.js";
import type { Task } from "./induce/labels/task.js";
import type { NamedPage } from "./html/named-page.js";
import { checkLearnable } from "./induce/limit.js";
import { surestPart } from "./proposal.js";

export interface LearnOptions extends InduceOptions {
  /** Records that the pages show. Without any, and with no marks in a page, the main list is learned. */
  readonly examples?: Example | readonly Example[] | undefined;
  /** Records that must not come out. */
  readonly rejects?: Example | readonly Example[] | undefined;
}

export interface Learned {
  readonly grammar: Grammar;
  /** The examples that were given, or else those that were proposed. */
  readonly examples: Example[];
  /** What the compiled parser reads from each page. */
  readonly records: Values[][];
  /** Records on which a nearly as likely grammar disagrees, the gravest first. */
  readonly doubts: Doubt[];
}

/** Learns a page grammar. A page is its HTML, with a name for errors if you like. */
export async function learn(
  pages: string | NamedPage | readonly (string | NamedPage)[],
  options: LearnOptions = {},
): Promise<Learned> {
  const named = [pages]
    .flat()
    .map((page, index) => (typeof page === "string" ? { name: `page ${index + 1}`, html: page } : page));
  checkInput(named, options);
  const examples = asExamples(options.examples ?? [], "examples");
  if (examples.length > 0 || named.some(({ html }) => hasMarks(html))) return learnFrom(named, examples, options);

  const proposed = (await import("./induce/unlabelled/propose.js")).proposeExamples(named);
  return learnFrom(named, proposed, options).catch((error: unknown) => {
    if (!(error instanceof PagegramError)) throw error;
    return learnFrom(named, proposed.map(surestPart), options);
  });
}

async function learnFrom(pages: readonly NamedPage[], examples: Example[], options: LearnOptions): Promise<Learned> {
  const [{ taskOf }, { induce }, { profiled }] = await Promise.all([
    import("./induce/labels/task.js"),
    import("./induce/induce.js"),
    import("./drift/profile.js"),
  ]);
  const task = taskOf(pages, examples, asExamples(options.rejects ?? [], "rejects"));
  const { grammar: rules, doubts } = induce(task, options);
  const grammar = await profiled(rules, task.pages);
  const parser = await load(grammar);
  const records = task.pages.map((page) => parser.read(page.outline.stream.html).records);
  checkRecords(task, grammar, records.flat());
  return { grammar, examples, records, doubts };
}

function checkInput(
  pages: readonly NamedPage[],
  { strict, next, separatorLength, highDistance, variation }: LearnOptions,
): void {
  if (pages.length === 0) throw new PagegramError("bad-usage", "There is no page to learn from. Give at least one.");
  if (strict && next !== undefined)
    throw new PagegramError(
      "bad-usage",
      "A strict grammar has no rule for the next page. Leave out --strict or --next.",
    );
  checkLearnable(pages);
  for (const [name, value, least] of [
    ["SeparatorLength", separatorLength, 1],
    ["HighDistance", highDistance, 0],
    ["Variation", variation, 0],
  ] as const) {
    if (value === undefined) continue;
    if (!strict)
      throw new PagegramError("bad-usage", `${name} only steers a strict grammar. Add --strict, or leave it out.`);
    if (!Number.isInteger(value) || value < least)
      throw new PagegramError("bad-usage", `${name} must be a whole number of at least ${least}.`);
  }
}

/** No grammar leaves the learner unless its compiled parser honours every label. */
function checkRecords({ examples, rejects, pages }: Task, grammar: Grammar, records: readonly Values[]): void {
  const comesOut = ({ wanted }: { wanted: Wanted }): boolean =>
    records.some((record) => [...wanted].every(([field, typed]) => agrees([record[field] ?? []].flat(), typed)));
  const broken = examples.find((example) => !comesOut(example)) ?? rejects.find(comesOut);
  if (!broken) return;
  const record = quote([...broken.wanted.values()].flat().join(", ").slice(0, 80));
  const fault = examples.includes(broken)
    ? `misses the example ${record}`
    : `still gives the rejected record ${record}`;
  const advice =
    grammar.kind === "strict"
      ? "Try other values for --high-distance and --variation, or leave out --strict."
      : "Label another item instead.";
  throw new PagegramError(
    "no-grammar-found",
    `${pages.map(({ name }) => name).join(", ")}: the best grammar ${fault}. ${advice}`,
  );
}
