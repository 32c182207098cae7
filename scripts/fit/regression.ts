import { groupBy, remember, sortBy } from "../../src/collections.js";
import type { Model, Scorer, ScorerName } from "../../src/induce/generalise/model.js";
import { familyOf } from "../corpus.js";
import { lot } from "./labels.js";
import { type Lesson, type Part, candidateScores } from "./lesson.js";
import { signOf } from "./signs.js";

// Cross-validation changes little around these values.
const EPOCHS = 16;
const LEARNING_RATE = 0.3;
const WEIGHT_DECAY = 0.00025;
/** Few lessons show a rule to fail, and many a set. */
const OWN_DECAYS: Partial<Record<ScorerName, number>> = { itemSet: 0.0001, itemRule: 0.0005, itemRuleEffect: 0.0005 };
/** A feature must show on this many sites to get a weight, so that none is about one site. */
const MIN_SITES = 3;

/** Fits the scorers of some lessons so that the right candidates of each, taken together, are as likely as can be. */
export function regress(lessons: readonly Lesson[]): Partial<Model> {
  const uses = groupBy(
    lessons.flatMap(({ site, parts }) => parts.map((part) => ({ site, part }))),
    ({ part }) => part.scorer,
  );
  const fits = new Map([...uses].map(([name, some]) => [name, new Weights(name, commonFeatures(some))]));
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const index of sortBy(lessons.keys(), (at) => lot(`${epoch} ${at}`))) {
      const lesson = lessons[index]!;
      const errors = errorsOf(
        lesson,
        candidateScores(lesson.parts, (part) => fits.get(part.scorer)!.of(part)),
      );
      for (const part of lesson.parts) fits.get(part.scorer)!.step(part, errors, epoch >= EPOCHS / 2);
    }
  }
  return Object.fromEntries([...fits].map(([name, weights]) => [name, weights.scorer()]));
}

function commonFeatures(uses: readonly { site: string; part: Part }[]): string[] {
  const sites = new Map<string, Set<string>>();
  for (const { site, part } of uses)
    for (const name of part.names) remember(sites, name, () => new Set()).add(familyOf(site));
  return [...sites].flatMap(([name, some]) => (some.size >= MIN_SITES ? name : [])).sort();
}

/** The slope of the loss at each candidate: its chance, less its share of the right candidates' chance. */
function errorsOf({ weight = 1, merits, ends = [merits.length] }: Lesson, scores: Float64Array): Float64Array {
  // The items of one page say much the same, so each counts for less than a lesson of its own.
  const share = weight / Math.sqrt(ends.length);
  const errors = new Float64Array(scores.length);
  for (const [choice, end] of ends.entries()) {
    const start = ends[choice - 1] ?? 0;
    let top = -Infinity;
    for (let at = start; at < end; at++) top = Math.max(top, scores[at]!);
    let total = 0;
    let right = 0;
    for (let at = start; at < end; at++) {
      total += errors[at] = Math.exp(scores[at]! - top);
      right += merits[at]! * errors[at]!;
    }
    for (let at = start; at < end; at++) errors[at]! *= right > 0 ? share * (1 / total - merits[at]! / right) : 0;
  }
  return errors;
}

/** One scorer, while AdaGrad fits it. */
class Weights {
  readonly #features: Map<string, number>;
  readonly #indexes = new Map<Part["names"], number[]>();
  readonly #signs: number[];
  readonly #decay: number;
  readonly #weights: Float64Array;
  readonly #squares: Float64Array;
  /** The result is the mean of the later steps' weights, which is far steadier than the last. */
  readonly #totals: Float64Array;
  #steps = 0;

  constructor(name: ScorerName, features: readonly string[]) {
    this.#features = new Map(features.map((feature, at) => [feature, at]));
    this.#decay = OWN_DECAYS[name] ?? WEIGHT_DECAY;
    this.#signs = features.map((feature) => signOf(name, feature));
    this.#weights = new Float64Array(features.length);
    this.#squares = new Float64Array(features.length).fill(0.1);
    this.#totals = new Float64Array(features.length);
  }

  /** The weight of each of a part's columns. */
  of(part: Part): Float64Array {
    const indexes = this.#indexesOf(part);
    const weights = new Float64Array(indexes.length);
    for (let at = 0; at < indexes.length; at++) if (indexes[at]! >= 0) weights[at] = this.#weights[indexes[at]!]!;
    return weights;
  }

  #indexesOf({ names }: Part): number[] {
    return remember(this.#indexes, names, () => names.map((name) => this.#features.get(name) ?? -1));
  }

  step(part: Part, errors: Float64Array, averaging: boolean): void {
    const { names, offsets, columns, values, rowOfCandidate } = part;
    const rowErrors = new Float64Array(offsets.length - 1);
    for (let candidate = 0; candidate < errors.length; candidate++)
      rowErrors[rowOfCandidate[candidate]!]! += errors[candidate]!;
    const columnSlopes = new Float64Array(names.length);
    for (let row = 0; row < rowErrors.length; row++) {
      for (let at = offsets[row]!; at < offsets[row + 1]!; at++)
        columnSlopes[columns[at]!]! += values[at]! * rowErrors[row]!;
    }
    const slopes = new Float64Array(this.#weights.length);
    this.#indexesOf(part).forEach((at, column) => at >= 0 && (slopes[at] = columnSlopes[column]!));
    for (let at = 0; at < slopes.length; at++) {
      slopes[at]! += this.#decay * this.#weights[at]!;
      this.#squares[at]! += slopes[at]! * slopes[at]!;
      const weight = this.#weights[at]! - (LEARNING_RATE * slopes[at]!) / Math.sqrt(this.#squares[at]!);
      this.#weights[at] = weight * this.#signs[at]! < 0 ? 0 : weight;
      if (averaging) this.#totals[at]! += this.#weights[at]!;
    }
    if (averaging) this.#steps++;
  }

  scorer(): Scorer {
    const rounded = [...this.#features].map(
      ([name, at]) => [name, Math.round((100 * this.#totals[at]!) / this.#steps) / 100] as const,
    );
    return Object.fromEntries(rounded.filter(([, weight]) => weight !== 0));
  }
}
