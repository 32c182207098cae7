import type { Reading } from "../../../grammar/grammar.js";
import { sortBy } from "../../../collections.js";
import type { agrees } from "../../labels/matching.js";
import type { ValueGuess } from "./guesses.js";
import type { Answer } from "./problem.js";

/** How likely it is, before the examples are seen, that a field needs one reading more. */
export const CHANCE_OF_CHOICE = 0.02;
/** An ordered choice is sought among this many guesses for each of its steps. */
const MAX_BRANCHES = 6;

/** Each reading must settle an answer, and find nothing in the items of those that it leaves to the next. */
export function orderedChoice(
  open: readonly Answer[],
  guesses: readonly ValueGuess[],
  fits: typeof agrees,
  branches = MAX_BRANCHES,
): { readings: Reading[]; chance: number } | undefined {
  if (open.every(({ typed }) => typed.length === 0)) return { readings: [], chance: 1 / CHANCE_OF_CHOICE };
  const steps = guesses.flatMap((guess) => {
    const isLeft = ({ item }: Answer): boolean => guess.valuesIn(item).length === 0;
    if (!open.every((answer) => isLeft(answer) || fits(guess.valuesIn(answer.item), answer.typed))) return [];
    const left = open.filter(isLeft);
    return left.length < open.length ? { guess, left } : [];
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
