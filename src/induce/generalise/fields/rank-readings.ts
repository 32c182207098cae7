import type { Field, Reading } from "../../../grammar/grammar.js";
import { sortBy, sum } from "../../../collections.js";
import { agrees, agreesExactly } from "../../labels/matching.js";
import type { Item } from "../../sample-page.js";
import type { Likeness } from "../likeness.js";
import type { Model } from "../model.js";
import { type ValueGuess, guessValues } from "./guesses.js";
import { CHANCE_OF_CHOICE, orderedChoice } from "./ordered-choice.js";
import type { Answer } from "./problem.js";

export interface FieldGuess {
  readonly readings: readonly Reading[];
  /** How likely the model found it that the examples would come out as they did. */
  readonly chance: number;
  /** The guesses that fit all examples, the chosen one first. None for an ordered choice. */
  readonly guesses: readonly ValueGuess[];
}

/** How a field was read before a correction. */
export interface Precedent {
  readonly readings: readonly Reading[];
  /** The values that the user saw and left alone. */
  readonly passedOver: readonly Answer[];
}

/** How likely it is that a user passes over a wrong value to correct a later one. */
const CHANCE_OF_OVERSIGHT = 0.03;
/** How likely it is that the first example is so odd that it hides the right reading. */
const CHANCE_OF_ODD_EXAMPLE = 0.03;
/** Where an answer shows the soundest readings wrong, the search widens until it finds some that are likely enough. */
const SEARCHES = [
  { breadth: 1, enough: 0.01 },
  { breadth: 1.75, enough: 0 },
  { breadth: 10, enough: 0 },
];

/** The readings for a field that honour every answer: one, or an ordered choice if that is likelier. */
export function guessField(
  answers: readonly Answer[],
  model: Model,
  likeness: Likeness,
  precedent?: Precedent,
): FieldGuess | undefined {
  const problems = answers.flatMap(({ problem }) => problem ?? []);
  if (!problems[0]) return undefined;
  const count = problems[0].list ? "list" : "optional";
  const withPassedOver = [...answers, ...(precedent?.passedOver ?? [])];
  const first = guessValues(problems[0], model, likeness, 1);
  const kept = likeliest((fits) => singleFits([first], withPassedOver, count, fits));
  if (withPassedOver.length === 1 || (kept && kept.guesses[0] === first[0])) return kept;

  const filled = precedent && withGapsFilled(precedent, count, answers, model, likeness);
  for (const { breadth, enough } of SEARCHES) {
    const options = problems.map((problem, at) =>
      at === 0 && breadth === 1 ? first : guessValues(problem, model, likeness, breadth),
    );
    const best = likeliest((fits) => {
      const fitting = (some: readonly Answer[]): FieldGuess[] => [
        ...singleFits(options, some, count, fits),
        ...choiceFits(options, some, fits),
      ];
      if (!precedent) return fitting(answers);
      return [
        ...fitting(withPassedOver),
        ...(filled && honours(answers, (item) => valuesOf({ ...filled, count }, item), fits) ? [filled] : []),
        ...fitting(answers).map((guess) => ({ ...guess, chance: guess.chance * CHANCE_OF_OVERSIGHT })),
      ];
    });
    if (best && best.chance >= enough) return best;
  }
  return undefined;
}

export function valuesOf({ readings, count }: Omit<Field, "name">, item: Item): string[] {
  return item.page.choose(readings, item, count === "list")?.values ?? [];
}

/** What matches to the letter is what the user meant, if there is any. */
function likeliest(guessesThat: (fits: typeof agrees) => FieldGuess[]): FieldGuess | undefined {
  const exact = guessesThat(agreesExactly);
  return sortBy(exact.length > 0 ? exact : guessesThat(agrees), ({ chance }) => -chance)[0];
}

function honours(answers: readonly Answer[], read: (item: Item) => readonly string[], fits: typeof agrees): boolean {
  return answers.every(({ item, typed }) => fits(read(item), typed));
}

function singleFits(
  options: readonly (readonly ValueGuess[])[],
  answers: readonly Answer[],
  count: Field["count"],
  fits: typeof agrees,
): FieldGuess[] {
  const readingsOf = ({ reading, withFallbacks, valuesIn }: ValueGuess): readonly Reading[] | undefined => {
    if (
      withFallbacks.length > 1 &&
      honours(answers, (item) => valuesOf({ readings: withFallbacks, count }, item), fits)
    )
      return withFallbacks;
    return honours(answers, valuesIn, fits) ? [reading] : undefined;
  };
  const fitting = options.map((guesses) => guesses.filter(readingsOf));
  const massOf = (guesses: readonly ValueGuess[]): number => sum(guesses, ({ chance }) => chance);
  const [guesses] = sortBy(fitting, (some) => -massOf(some));
  if (!guesses?.[0]) return [];
  // The later answers are as likely as the first makes them, though they may show the reading better.
  const chance = Math.max(massOf(fitting[0]!), CHANCE_OF_ODD_EXAMPLE * massOf(guesses));
  return [{ guesses, readings: readingsOf(guesses[0])!, chance }];
}

function choiceFits(
  options: readonly (readonly ValueGuess[])[],
  answers: readonly Answer[],
  fits: typeof agrees,
): FieldGuess[] {
  const choice = orderedChoice(answers, options.flat(), fits);
  return choice && choice.readings.length > 1 ? [{ ...choice, guesses: [] }] : [];
}

/** Where a field is wrong only in finding nothing, more readings are learned from just the items that it misses. */
function withGapsFilled(
  { readings, passedOver }: Precedent,
  count: Field["count"],
  answers: readonly Answer[],
  model: Model,
  likeness: Likeness,
): FieldGuess | undefined {
  if (readings.length === 0) return undefined;
  const field = { readings, count };
  const isGap = (item: Item): boolean => valuesOf(field, item).length === 0;
  if (!answers.every(({ item, typed }) => isGap(item) || agrees(valuesOf(field, item), typed))) return undefined;
  const open = answers
    .filter(({ item }) => isGap(item))
    .map(({ problem, ...answer }) => ({
      ...answer,
      problem: problem && { ...problem, items: problem.items.filter(isGap), labelled: problem.labelled.filter(isGap) },
    }));
  const rest = guessField(open, model, likeness, {
    readings: [],
    passedOver: passedOver.filter(({ item }) => isGap(item)),
  });
  return rest && { readings: [...readings, ...rest.readings], chance: CHANCE_OF_CHOICE * rest.chance, guesses: [] };
}
