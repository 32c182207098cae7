import { findItems } from "../../../templates/builder.js";
import { PagegramError } from "../../errors.js";
import type { Field, GeneralGrammar, Grammar, Reading, StrictGrammar } from "../../grammar/grammar.js";
import { sortBy, spread } from "../../collections.js";
import { induce } from "../../induce/induce.js";
import type { Example } from "../../induce/labels/examples.js";
import { taskOf } from "../../induce/labels/task.js";
import type { Item, SamplePage } from "../../induce/sample-page.js";
import { mendedNext } from "../next-link.js";
import { cellOf } from "../sources.js";
import type { ChosenDraft } from "./choose.js";
import type { Placing } from "./drafts.js";

/** Two examples settle most of what one leaves open, and each is a chance to teach a slip of the draft. */
const EXAMPLES = 2;
/** Below this chance, the learner is a better judge of the items than the old rule with other classes. */
const SURE_TRANSPOSITION = 0.75;

/**
 * Turns a draft into rules. Old rules stay, and so do their transpositions. A rule of the draft's own fits only this
 * page, so the learner is shown the draft's records, and finds one that is likely to last.
 */
export function mend(old: Grammar, { list, placings, chance }: ChosenDraft, page: SamplePage): Grammar | undefined {
  const examples = examplesOf(list.sample, placings);
  if (old.kind === "strict") return mendStrict(old, learned(page, examples, true) as StrictGrammar | undefined);
  const isSettled = list.origin === "kept" || (list.origin === "transposed" && chance >= SURE_TRANSPOSITION);
  const needsLearner = !isSettled || placings.some(({ column }) => column?.origin === "new");
  const taught = needsLearner ? (learned(page, examples, false) as GeneralGrammar | undefined) : undefined;
  const rules = taught && !isSettled ? { ...taught, trash: [...old.trash, ...taught.trash] } : list.rules;
  if (!rules) return undefined;
  const items = (findItems(page, rules) ?? []).map((scope) => ({ ...scope, page }));

  const fields = placings.map(({ field, column }): Field => {
    if (!column) return field;
    const lesson = taught?.fields.find(({ name }) => name === field.name)?.readings;
    const choices = column.origin === "new" ? [lesson, column.readings] : [column.readings, lesson];
    const readings = choices.find((one) => one && givesExamples({ ...field, readings: one }, items, examples));
    return { ...field, readings: withOldFallbacks(readings ?? column.readings, field, items) };
  });
  const { topSkip, item, trash } = rules;
  return { ...old, topSkip, item, fields, trash, next: mendedNext(old.next, old.baseline?.next, page) };
}

/** A strict grammar is learned anew. Its fields keep their order, and their types unless items now lack one. */
function mendStrict(old: StrictGrammar, taught: StrictGrammar | undefined): StrictGrammar | undefined {
  if (!taught) return undefined;
  const isOptional = (name: string): boolean =>
    taught.fields.some((one) => one.name === name && one.count === "optional");
  const fields = old.fields.map((field) => (isOptional(field.name) ? { ...field, count: "optional" as const } : field));
  return { ...old, ...taught, fields };
}

/** The fullest records of the sample. A value that the draft lacks is left open, not taught as absent. */
function examplesOf(sample: readonly Item[], placings: readonly Placing[]): Example[] {
  const records = sample.map((_, row) => {
    const entries = placings.flatMap(({ field: { name, count }, column }) => {
      const values = column?.cells[row]?.values;
      return values ? [[name, count === "list" ? values : values[0]!] as const] : [];
    });
    return Object.fromEntries(entries);
  });
  const size = (record: Example): number => Object.keys(record).length;
  const [fullest] = sortBy(records, (record) => -size(record));
  const full = records.filter((record) => size(record) === size(fullest!));
  // The first and the last item of a list are the likeliest to be odd.
  const chosen = spread(full.length > EXAMPLES + 1 ? full.slice(1, -1) : full, EXAMPLES);
  const unshown = placings.filter(
    ({ field, column }) => column && !chosen.some((record) => Object.hasOwn(record, field.name)),
  );
  return [
    ...new Set([
      ...chosen,
      ...unshown.map(({ field }) => records.find((record) => Object.hasOwn(record, field.name))!),
    ]),
  ];
}

/** Examples that conflict are tried again without the last. */
function learned(page: SamplePage, examples: readonly Example[], strict: boolean): Grammar | undefined {
  try {
    return induce(taskOf([{ name: page.name, html: page.outline.stream.html }], examples, []), { strict }).grammar;
  } catch (error) {
    if (!(error instanceof PagegramError)) throw error;
    return examples.length > 1 ? learned(page, examples.slice(0, 1), strict) : undefined;
  }
}

function keysOf({ readings, count }: Field, items: readonly Item[]): string[] {
  return items.map((item) => JSON.stringify(cellOf(readings, item, count === "list")?.values));
}

function givesExamples(field: Field, items: readonly Item[], examples: readonly Example[]): boolean {
  const found = new Set(keysOf(field, items));
  return examples.every(
    (one) => !Object.hasOwn(one, field.name) || found.has(JSON.stringify([one[field.name]].flat())),
  );
}

/** A fallback may be there for other pages, so it stays unless it changes a value on this one. */
function withOldFallbacks(readings: readonly Reading[], old: Field, items: readonly Item[]): readonly Reading[] {
  if (readings.length > 1 || old.readings.length === 1) return readings;
  const longer = [...readings, ...old.readings.slice(1)];
  const [before, after] = [readings, longer].map((some) => keysOf({ ...old, readings: some }, items).join());
  return before === after ? longer : readings;
}
