import type { Field, Reading } from "../../../grammar/grammar.js";
import { sortBy, sum } from "../../../collections.js";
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
  const count = answers.some(({ problem }) => problem?.list) ? "list" : "optional";
  const allGuesses = options.flatMap(({ guesses }) => guesses);
  for (const fits of [agreesExactly, agrees]) {
    const honours = (read: (item: Item) => readonly string[]): boolean =>
      answers.every(({ item, typed }) => fits(read(item), typed));
    const found = options.flatMap(({ sample, guesses }): FieldGuess[] => {
      const fitting = guesses.filter(({ values }) => honours((item) => values.get(item)!));
      if (!fitting[0]) return [];
      const { reading, withFallbacks } = fitting[0];
      const readings = honours((item) => valuesOf({ readings: withFallbacks, count }, item))
        ? withFallbacks
        : [reading];
      return [{ sample, guesses: fitting, readings, chance: sum(fitting, ({ chance }) => chance) }];
    });
    const choice = isThorough && orderedChoice(answers, allGuesses, fits);
    if (choice && choice.readings.length > 1) found.push({ ...choice, sample: [], guesses: [] });
    if (found.length > 0) return sortBy(found, ({ chance }) => -chance)[0];
  }
  return undefined;
}

export function valuesOf({ readings, count }: Omit<Field, "name">, item: Item): string[] {
  return item.page.choose(readings, item, count === "list")?.values ?? [];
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
