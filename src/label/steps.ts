import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import { withCommentsMoved } from "../grammar/comments.js";
import type { Grammar } from "../grammar/grammar.js";
import type { Doubt } from "../induce/generalise/doubts.js";
import { type Example, wantedOf } from "../induce/labels/examples.js";
import type { SamplePage } from "../induce/sample-page.js";
import { proposalFor } from "../induce/unlabelled/propose.js";
import { surestPart } from "../proposal.js";
import type { Scene } from "./edits.js";
import { type Earlier, learnable, withHandWork } from "./hand-work.js";
import { type Labels, noLabels, showsAValue, withEveryFieldShown, withValuesMoved } from "./labels.js";
import { learnLabels } from "./learn-labels.js";
import { locate } from "./locate.js";
import type { View } from "./protocol.js";

/** One state of the work, which undo can return to. */
export interface Step extends Earlier {
  readonly origin: View["origin"];
  readonly labels: Labels;
  readonly doubts: readonly Doubt[];
  readonly queries: ReadonlyMap<string, string>;
}

export const emptyStep: Step = {
  origin: "labelled",
  labels: noLabels,
  grammar: null,
  untouched: [],
  doubts: [],
  queries: new Map(),
};

export async function sceneOf({ grammar, labels }: Step, page: SamplePage): Promise<Scene> {
  return { labels, page, rows: grammar ? await locate(grammar, page) : [] };
}

export function doubtOf({ doubts }: Step, { name }: SamplePage): Doubt | undefined {
  return doubts.find(({ page }) => page === name);
}

export function opened(grammar: Grammar): Step {
  const fields = grammar.fields.map(({ name, count }) => ({ name, list: count === "list" }));
  return {
    ...emptyStep,
    origin: "opened",
    labels: { ...noLabels, fields },
    grammar,
    untouched: fields.map(({ name }) => name),
  };
}

/** What `learn` finds with no label. Where it finds nothing, the user starts with nothing. */
export function proposed(page: SamplePage, adapt = (example: Example) => example): Step {
  const proposal = proposalFor([page]);
  if (!proposal) return emptyStep;
  const whole = adapt(proposal.example);
  if (Object.keys(whole).length === 0) return emptyStep;
  const readings = [whole, surestPart(whole)].map((example): Labels => {
    const fields = Object.entries(example).map(([name, value]) => ({ name, list: Array.isArray(value) }));
    const wanted = [...wantedOf(example)];
    const values = new Map(wanted.map(([name, texts]) => [name, texts.map((value) => ({ value }))]));
    return { fields, marks: [{ page, anchor: proposal.anchor, values }], rejects: [] };
  });
  try {
    return { ...relearned(emptyStep, { page, rows: [] }, readings), origin: "proposed" };
  } catch (error) {
    if (error instanceof PagegramError) return emptyStep;
    throw error;
  }
}

/** Learns from the first of some readings of an edit that a grammar can honour. */
export function relearned(before: Step, { page, rows }: Omit<Scene, "labels">, readings: readonly Labels[]): Step {
  let fault: unknown;
  for (const reading of readings) {
    try {
      const labels = withEveryFieldShown({ ...reading, marks: reading.marks.filter(showsAValue) }, page, rows);
      const { grammar, doubts } = learnLabels(learnable(labels, before));
      return { ...before, origin: "labelled", labels, grammar: withHandWork(grammar, before, labels, page), doubts };
    } catch (error) {
      if (!(error instanceof PagegramError)) throw error;
      fault ??= error;
    }
  }
  throw fault;
}

/** Renames a field, or with no name removes it. The other rules stay as they are. */
export function withFieldRenamed(step: Step, scene: Scene, from: string, to: string | undefined): Step {
  if (to === from) return step;
  if (to === "" || step.labels.fields.some(({ name }) => name === to))
    throw new PagegramError("bad-labels", `${to ? `${quote(to)} is taken` : "The name is empty"}. Choose another.`);
  const renamed = <F extends { name: string }>(fields: readonly F[]): F[] =>
    fields.flatMap((field) => (field.name !== from ? field : to === undefined ? [] : { ...field, name: to }));
  const shown = withEveryFieldShown(step.labels, scene.page, scene.rows);
  const labels = { ...withValuesMoved(shown, from, to), fields: renamed(shown.fields) };
  if (labels.fields.length === 0) return { ...emptyStep, queries: step.queries };
  const grammar = step.grammar && to !== undefined ? withCommentsMoved(step.grammar, from, to) : step.grammar;
  if (grammar?.kind !== "general") return relearned({ ...step, grammar }, { ...scene, rows: [] }, [labels]);
  const { baseline: _outdated, ...rules } = grammar;
  const untouched = step.untouched.flatMap((name) => (name === from ? (to ?? []) : name));
  return {
    ...step,
    origin: "labelled",
    labels,
    untouched,
    grammar: { ...rules, fields: renamed(rules.fields) },
    doubts: [],
  };
}
