import type { Reading } from "../../../grammar/grammar.js";
import { sortBy, sum } from "../../collections.js";
import { agrees, agreesExactly } from "../../labels/matching.js";
import type { Item } from "../../sample-page.js";
import type { Likeness } from "../likeness.js";
import type { Model } from "../model.js";
import { type ValueGuess, guessValues } from "./guesses.js";
import type { Answer } from "./problem.js";

export interface FieldGuess {
  readonly readings: readonly Reading[];
  /** How likely the model found it that the examples would come out as they did. */
  readonly chance: number;
  readonly sample: readonly Item[];
  /** The guesses that fit all examples, the chosen one first. */
  readonly guesses: readonly ValueGuess[];
}

/** How likely it is, before the examples are seen, that a field needs one reading more. */
const CHANCE_OF_CHOICE = 0.02;
/** An ordered choice is sought among this many guesses for each of its steps. */
const MAX_BRANCHES = 6;

/** The readings for a field that honour every answer: one, or an ordered choice if that is likelier. */
export function guessField(answers: readonly Answer[], model: Model, likeness: Likeness): FieldGuess | undefined {
  // A correction shows that the soundest readings were wrong, so then all are tried.
  const isThorough = answers.length > 1;
  const options = answers.flatMap(({ problem }) => (problem ? guessValues(problem, model, likeness, isThorough) : []));
  for (const fits of [agreesExactly, agrees]) {
    const singles = options.flatMap(({ sample, guesses }) => {
      const fitting = guesses.filter((guess) =>
        answers.every(({ item, typed }) => fits(guess.values.get(item)!, typed)),
      );
      return fitting[0]
        ? {
            sample,
            guesses: fitting,
            readings: answers.length > 1 ? [fitting[0].reading] : fitting[0].withFallbacks,
            chance: sum(fitting, ({ chance }) => chance),
          }
        : [];
    });
    const choice =
      answers.length > 1 &&
      orderedChoice(
        answers,
        options.flatMap(({ guesses }) => guesses),
        fits,
      );
    const [best] = sortBy(
      [...singles, ...(choice && choice.readings.length > 1 ? [{ ...choice, sample: [], guesses: [] }] : [])],
      ({ chance }) => -chance,
    );
    if (best) return best;
  }
  return undefined;
}

/** Each reading must settle an answer, and find nothing in the items of those that it leaves to the next. */
function orderedChoice(
  open: readonly Answer[],
  guesses: readonly ValueGuess[],
  fits: typeof agrees,
  branches = MAX_BRANCHES,
): Pick<FieldGuess, "readings" | "chance"> | undefined {
  if (open.every(({ typed }) => typed.length === 0)) return { readings: [], chance: 1 / CHANCE_OF_CHOICE };
  const steps = guesses.flatMap((guess) => {
    const left = open.filter(({ item }) => guess.values.get(item)!.length === 0);
    const settles = open.every((answer) => left.includes(answer) || fits(guess.values.get(answer.item)!, answer.typed));
    return settles && left.length < open.length ? { guess, left } : [];
  });
  const choices = sortBy(steps, ({ guess }) => -guess.chance)
    .slice(0, branches)
    .flatMap(({ guess, left }) => {
      const rest = orderedChoice(left, guesses, fits, Math.ceil(branches / 3));
      return rest
        ? { readings: [guess.reading, ...rest.readings], chance: CHANCE_OF_CHOICE * guess.chance * rest.chance }
        : [];
    });
  return sortBy(choices, ({ chance }) => -chance)[0];
}
