import type { Reading } from "../../../grammar/grammar.js";
import { groupBy, remember, sortBy, spread, sum, uniqueBy } from "../../../collections.js";
import type { Item } from "../../sample-page.js";
import type { Likeness } from "../likeness.js";
import { type Model, chances, score, scorerOfTraits } from "../model.js";
import { isFallback, underOtherNames, withLazyImages } from "./fallbacks.js";
import { mostLasting } from "./lasting.js";
import type { Judge } from "./places.js";
import type { FieldProblem } from "./problem.js";
import { type FieldChoice, type ReadingCandidate, readingsOf } from "./readings.js";
import { supportFeatures } from "./support.js";

/** Readings that give the same values in a sample of the items. */
export interface ValueGuess {
  readonly chance: number;
  /** The one likeliest to hold on the site's other pages. */
  readonly reading: Reading;
  /** The same in an ordered choice, with what to try where the markup differs. */
  readonly withFallbacks: readonly Reading[];
  /** The next likeliest few. */
  readonly others: readonly Reading[];
  readonly valuesIn: (item: Item) => readonly string[];
}

interface Ranking {
  /** The items that the guesses were judged by. */
  readonly sample: readonly Item[];
  /** The likeliest first. */
  readonly guesses: readonly ValueGuess[];
}

// Bounds on the look at the items outside the sample.
const CHECKED_GUESSES = 2;
const CHECKED_READINGS = 5;
const CHECKED_ITEMS = 400;
const MAX_DISPUTED = 8;

/** The guesses that one example allows. The greater the `breadth`, the less sound the readings that are tried. */
export function guessValues(
  problem: FieldProblem,
  model: Model,
  likeness: Likeness,
  breadth: number,
): readonly ValueGuess[] {
  const judge = { path: scorerOfTraits(model.path), cut: scorerOfTraits(model.cut), breadth };
  const guessWith = (labelled: readonly Item[]): Ranking => {
    const choice = readingsOf({ ...problem, labelled }, likeness, judge);
    return { sample: choice.sample, guesses: ranked(choice, model, judge, problem.list) };
  };
  const first = guessWith(problem.labelled);
  const disputed = disputedItems(problem, first);
  return (disputed.length === 0 ? first : guessWith([...problem.labelled, ...disputed])).guesses;
}

/** Items outside the sample that tell apart readings which it cannot. In a long list the odd few decide. */
function disputedItems({ items, list }: FieldProblem, { sample, guesses }: Ranking): Item[] {
  const unseen = spread(
    items.filter((item) => !sample.includes(item)),
    CHECKED_ITEMS,
  );
  const disputes = guesses.slice(0, CHECKED_GUESSES).flatMap(({ reading, others }) =>
    unseen.flatMap((item) => {
      const values = [reading, ...others].map((one) => item.page.read(one, item, list).join());
      const sides = values.map((value) => values.indexOf(value));
      return sides.some(Boolean) ? { item, sides: sides.join() } : [];
    }),
  );
  return uniqueBy(disputes, ({ sides }) => sides)
    .slice(0, MAX_DISPUTED)
    .map(({ item }) => item);
}

function ranked(
  { sample, candidates, outcomes, ballots }: FieldChoice,
  model: Model,
  judge: Judge,
  list: boolean,
): ValueGuess[] {
  const soundness = candidates.map(({ place, cut }) => judge.path([place.features]) + judge.cut(cut.traits));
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
  const readingOf = ({ place, cut }: ReadingCandidate): Reading => ({ ...place.reading, cuts: cut.cuts });
  const guesses = [...groupBy(candidates.keys(), (at) => keys[outcomeOf[at]!]).values()].map((group): ValueGuess => {
    const order = sortBy(group, (at) => -soundness[at]!);
    const chosen = mostLasting(order.map((at) => candidates[at]!));
    const others = order.filter((at) => candidates[at] !== chosen);
    const fallback = others.find((at) => isFallback(chosen, candidates[at]!, soundness[order[0]!]! - soundness[at]!));
    const reading = readingOf(chosen);
    const values = new Map(sample.map((item, at) => [item, chosen.outcome.finds[at]?.values ?? []]));
    return {
      chance: sum([...new Set(group.map((at) => outcomeOf[at]!))], (at) => odds[at]!),
      reading,
      withFallbacks: [
        ...withLazyImages(reading, chosen),
        ...underOtherNames(reading, chosen, sample),
        ...(fallback === undefined ? [] : [readingOf(candidates[fallback]!)]),
      ],
      others: others.slice(0, CHECKED_READINGS).map((at) => readingOf(candidates[at]!)),
      valuesIn: (item) => remember(values, item, () => item.page.choose([reading], item, list)?.values ?? []),
    };
  });
  return sortBy(guesses, ({ chance }) => -chance);
}
