import { figuresOf } from "../../grammar/baseline.js";
import type { Baseline, Field, Grammar } from "../../grammar/grammar.js";
import { groupBy, mean, most, sortBy, sum } from "../../collections.js";
import type { SamplePage } from "../../induce/sample-page.js";
import { sizeOf } from "../profile.js";
import { fieldOf } from "../sources.js";
import { type Column, type DescribedColumn, candidateColumns } from "./columns.js";
import { type List, candidateLists, cueShare, nearness } from "./lists.js";
import { type Features, type Model, chancesOf, gap } from "./model.js";
import { placesIn } from "./readings.js";
import { relationFeatures } from "./relations.js";

/** A list of the changed page, with the likeliest column for each field. */
export interface Draft {
  readonly list: List;
  readonly placings: readonly Placing[];
}

export interface Guess {
  readonly column: Column | undefined;
  /** How likely the column's values are the field's, given that the list is right. */
  readonly chance: number;
}

export interface Placing extends Guess {
  readonly field: Field;
  /** What the old rule gives, if anything. */
  readonly kept?: Guess | undefined;
}

/** A column counts as taken once its field has this chance. */
const TAKEN = 0.35;

/** A draft for each list that may be the right one, and what speaks for it. The `misread` fields now get other things. */
export function draftsOf(
  grammar: Grammar,
  page: SamplePage,
  model: Model,
  misread: readonly string[] = [],
): (Draft & { features: Features })[] {
  const drafts = candidateLists(grammar, grammar.baseline!, page).map((list) => ({
    list,
    placings: place(grammar, list, model, misread),
  }));
  return drafts.map((draft) => ({ ...draft, features: listFeatures(draft, drafts, grammar.baseline!) }));
}

/** The surest field chooses first. Then each chooses again, in the light of all the others. */
function place(grammar: Grammar, list: List, model: Model, misread: readonly string[]): Placing[] {
  const places = placesIn(list.sample);
  const fields = grammar.fields.map(({ name }) => fieldOf(grammar, name));
  const columnsFor = (field: Field): DescribedColumn[] =>
    candidateColumns(grammar, field, list, places, misread.includes(field.name));
  const candidates = new Map(fields.map((field) => [field, columnsFor(field)]));
  const placed = new Map<Field, Placing>();
  const best = (field: Field): Placing => {
    const others = [...placed.values()].flatMap((one) =>
      one.field !== field && one.chance >= TAKEN ? one.column! : [],
    );
    return choose(grammar, field, among(candidates.get(field)!, others), model);
  };
  const order = sortBy(fields, (field) => -best(field).chance);
  for (const field of [...order, ...order]) placed.set(field, best(field));
  return fields.map((field) => placed.get(field)!);
}

/** The columns that are left for a field once others are taken. Two fields share one only if they did before. */
export function among(columns: readonly DescribedColumn[], taken: readonly Column[]): DescribedColumn[] {
  return columns
    .filter(({ key, origin }) => origin === "kept" || !taken.some((other) => other.key === key))
    .map((column) => ({ ...column, features: { ...column.features, ...relationFeatures(column, taken) } }));
}

function choose(grammar: Grammar, field: Field, columns: readonly DescribedColumn[], model: Model): Placing {
  // A rule that was written by hand has no figures to be judged by, so it stands while it finds anything.
  const isByHand = figuresOf(grammar, field.name)?.isEdited ?? true;
  const old = columns.find(({ origin }) => origin === "kept");
  if (isByHand && old) return { field, column: old, chance: 1 };
  const chances = chancesOf(
    columns.map(({ features }) => features),
    model.column,
  );
  const likeliestFirst = sortBy(columns.keys(), (at) => nearness[columns[at]!.origin] - chances[at]!);
  const alike = [...groupBy(likeliestFirst, (at) => columns[at]!.key).values()];
  const guesses = alike.map((some): Guess => ({ column: columns[some[0]!], chance: sum(some, (at) => chances[at]!) }));
  const [best = { column: undefined, chance: 0 }] = sortBy(guesses, ({ chance }) => -chance);
  return { field, ...best, kept: old && guesses.find(({ column }) => column === old) };
}

function listFeatures(draft: Draft, rivals: readonly Draft[], baseline: Baseline): Features {
  const { origin, items, sample, prominence } = draft.list;
  const fit = ({ placings }: Draft): number => mean(placings, ({ chance }) => chance);
  // An item that shows no field gives no record, and one that shows few is likely no item.
  const shown = (one: Draft): number[] =>
    one.list.sample.map((_, row) => mean(one.placings, ({ column }) => Boolean(column?.cells[row])));
  const yieldOf = (one: Draft): number => one.list.items.length * mean(shown(one), (share) => share > 0.5);
  const { tags, text } = sizeOf(sample);
  return {
    kept: origin === "kept",
    transposed: origin === "transposed",
    run: origin === "new" && sample.some(({ page, start, end }) => end > page.outline.tagAfter(start) + 1),
    prominence,
    foremost: prominence === 1,
    obscure: prominence === 0 && items.length > 1,
    sole: items.length === 1 && baseline.items > 1,
    fit: fit(draft),
    logFit: mean(draft.placings, ({ chance }) => Math.log(chance + 0.01)),
    fitBehindBest: most(rivals, fit) - fit(draft),
    distance: mean(sample, ({ distance }) => distance),
    unevenness: most(sample, ({ distance }) => distance) - mean(sample, ({ distance }) => distance),
    sparse: mean(shown(draft), (share) => share > 0 && share <= 0.5),
    textGap: gap(text, baseline.size.text),
    tagsGap: gap(tags, baseline.size.tags),
    countGap: gap(items.length, baseline.items),
    sameCount: items.length === baseline.items,
    fewerThanRival: gap(
      yieldOf(draft),
      most(
        rivals.filter((one) => fit(one) >= fit(draft) * 0.8),
        yieldOf,
      ),
    ),
    cues: cueShare(draft.list, baseline),
    sameRank: cueShare(draft.list, baseline, "rank"),
    far: Math.min(1, 3 * mean(sample, ({ distance }) => distance)) * Number(origin !== "new"),
  };
}
