import type { Reading } from "../../../grammar/grammar.js";
import { groupBy, remember, sortBy, sum } from "../../collections.js";
import { agrees, agreesExactly } from "../../labels/matching.js";
import type { Task } from "../../labels/task.js";
import type { Item } from "../../sample-page.js";
import type { ItemSet } from "../items/item-sets.js";
import type { Likeness } from "../likeness.js";
import { type Features, type Model, type Scorer, chances, score } from "../model.js";
import { type FieldChoice, type FieldProblem, readingsOf } from "./readings.js";
import { supportFeatures } from "./support.js";

/** Readings that give the same values on the pages at hand. */
export interface ValueGuess {
  readonly chance: number;
  /** The one likeliest to hold on the site's other pages. */
  readonly reading: Reading;
  /** For each item of the sample. */
  readonly values: readonly (readonly string[])[];
}

export interface FieldGuess {
  readonly readings: readonly Reading[];
  readonly sample: readonly Item[];
  /** The guesses that fit all examples, the chosen one first. */
  readonly guesses: readonly ValueGuess[];
}

/** What an example says of one field. */
interface Answer {
  readonly item: Item;
  readonly typed: readonly string[];
  readonly problem: FieldProblem | undefined;
}

export function answersFor(task: Task, set: ItemSet, { name, list }: Task["fields"][number]): Answer[] {
  const otherFields = [...set.held].flatMap(([field, spot]) => (field === name ? [] : spot));
  const answers = task.examples.flatMap(({ wanted, sightings }, index) => {
    const typed = wanted.get(name);
    if (!typed) return [];
    const item = set.labelled[index]!;
    const spots = sightings.find(({ page }) => page === item.page)!.spots.get(name)?.[0];
    const known = { name, list, run: set.seed?.run ?? false, items: set.items, labelled: set.labelled };
    return {
      item,
      typed,
      problem: spots && { ...known, example: item, typed, spots, otherFields: item === set.example ? otherFields : [] },
    };
  });
  return sortBy(answers, ({ item }) => Number(item !== set.example));
}

/** The readings for a field that honour every answer: one if that will do, else an ordered choice. */
export function guessField(answers: readonly Answer[], model: Model, likeness: Likeness): FieldGuess | undefined {
  const options = answers.flatMap(({ problem }) => {
    if (!problem) return [];
    const choice = readingsOf(problem, likeness);
    const valuesFor = (guess: ValueGuess, { item }: Answer): readonly string[] =>
      guess.values[choice.sample.indexOf(item)]!;
    return { sample: choice.sample, guesses: guessValues(choice, model), valuesFor };
  });
  for (const fits of [agreesExactly, agrees]) {
    const fitting = options.map(({ sample, guesses, valuesFor }) => ({
      sample,
      guesses: guesses.filter((guess) => answers.every((answer) => fits(valuesFor(guess, answer), answer.typed))),
    }));
    const [best] = sortBy(
      fitting.filter(({ guesses }) => guesses.length > 0),
      ({ guesses }) => -guesses[0]!.chance,
    );
    if (best) return { ...best, readings: [best.guesses[0]!.reading] };
  }

  const readings: Reading[] = [];
  for (let open = answers; open.some(({ typed }) => typed.length > 0);) {
    // Each reading must settle an answer, and leave those that it does not settle to the next.
    const steps = options.flatMap(({ guesses, valuesFor }) =>
      guesses.flatMap((guess) => {
        const left = open.filter((answer) => valuesFor(guess, answer).length === 0);
        const fits = open.every((answer) => left.includes(answer) || agrees(valuesFor(guess, answer), answer.typed));
        return fits && left.length < open.length ? { guess, left } : [];
      }),
    );
    const [step] = sortBy(steps, ({ guess }) => -guess.chance);
    if (!step) return undefined;
    readings.push(step.guess.reading);
    open = step.left;
  }
  return { readings, sample: [], guesses: [] };
}

function guessValues({ candidates, outcomes, ballots }: FieldChoice, model: Model): ValueGuess[] {
  const scores = new Map<Features, number>();
  const scoreOf = (scorer: Scorer, features: Features): number =>
    remember(scores, features, () => score(scorer, features));
  const soundness = candidates.map(
    ({ place, cut }) => scoreOf(model.path, place.features) + scoreOf(model.cut, cut.features),
  );
  const valueChances = ballots.options.map((values) => chances(values.map((features) => score(model.value, features))));

  const ranks = new Map([...outcomes.keys()].map((outcome, at) => [outcome, at]));
  const votes = [...outcomes.keys()].map((outcome) => ballots.votes.get(outcome)!);
  const outcomeOf = candidates.map(({ outcome }) => ranks.get(outcome)!);
  const support = supportFeatures(votes, valueChances, soundness, outcomeOf);
  const odds = chances(
    [...outcomes.values()].map((features, at) => score(model.outcome, features) + score(model.support, support[at]!)),
  );

  // Outcomes may differ in their elements alone, and then count as one guess.
  const keys = votes.map((cast) => cast.join());
  const guesses = [...groupBy(candidates.keys(), (at) => keys[outcomeOf[at]!]).values()].map((group): ValueGuess => {
    const { place, cut, outcome } =
      candidates[group.reduce((best, at) => (soundness[at]! > soundness[best]! ? at : best))]!;
    return {
      chance: sum([...new Set(group.map((at) => outcomeOf[at]!))], (at) => odds[at]!),
      reading: { ...place.reading, cuts: cut.cuts },
      values: outcome.finds.map((find) => find?.values ?? []),
    };
  });
  return sortBy(guesses, ({ chance }) => -chance);
}
