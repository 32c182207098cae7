import { groupBy, remember, sortBy } from "../../src/induce/collections.js";
import { chancesOfValues, supportFeatures } from "../../src/induce/generalise/fields/ballots.js";
import { type Model, type Scorer, type ScorerName, scorerNames } from "../../src/induce/generalise/model.js";
import { lot } from "./labels.js";
import { type Lesson, type Part, pack, unpack } from "./lesson.js";

const env = (name: string, value: number): number => Number(process.env[name] ?? value);
// Each was chosen by cross-validation.
const HIDDEN_UNITS: Record<ScorerName, number> = {
  itemSet: env("HS", 0),
  itemRule: env("HR", 0),
  itemRuleEffect: 0,
  value: env("HV", 0),
  support: 0,
  outcome: env("HO", 0),
  path: env("HP", 0),
  cut: env("HP", 0),
};
const EPOCHS = env("EP", 6);
const LEARNING_RATE = env("LR", 0.15);
const WEIGHT_DECAY = env("WD", 0.0005);
/** A feature must show on this many sites to get a weight, so that none is about one site. */
const MIN_SITES = 3;
/** Rows whose share of the error is smaller are skipped, which saves most of the time. */
const NEGLIGIBLE = 1e-4;

/** Fits the model so that the right candidates of each lesson, taken together, are as likely as can be. */
export function train(lessons: readonly Lesson[]): Model {
  // The choice of a reading rests on the vote on each item, so the vote is fitted first.
  const { value } = fitScorers(lessons.flatMap(({ ballots }) => ballots?.lesson ?? []));
  return { ...fitScorers(lessons.map((lesson) => withSupport(lesson, value))), value };
}

export function withSupport(lesson: Lesson, scorer: Scorer): Lesson {
  if (!lesson.ballots) return lesson;
  const {
    lesson: { parts, ends = [] },
    votes,
  } = lesson.ballots;
  const options = unpack(parts[0]!);
  const odds = chancesOfValues(
    ends.map((end, item) => options.slice(ends[item - 1] ?? 0, end)),
    scorer,
  );
  const support = pack(
    "support",
    votes.map((cast) => supportFeatures(cast, odds)),
  );
  return { ...lesson, parts: [...lesson.parts, { ...support, rowOfCandidate: lesson.parts.at(-1)!.rowOfCandidate }] };
}

function fitScorers(lessons: readonly Lesson[]): Model {
  const parts = groupBy(
    lessons.flatMap(({ site, parts: some }) => some.map((part) => ({ site, part }))),
    ({ part }) => part.scorer,
  );
  const networks = new Map(
    scorerNames.map((name) => [name, new Network(name, commonFeatures(parts.get(name) ?? []), HIDDEN_UNITS[name])]),
  );
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const index of sortBy(lessons.keys(), (at) => lot(`${epoch} ${at}`)))
      learnFrom(lessons[index]!, networks, epoch >= EPOCHS / 2);
  }
  return Object.fromEntries([...networks].map(([name, network]) => [name, network.scorer()])) as Record<
    ScorerName,
    Scorer
  >;
}

function commonFeatures(parts: readonly { site: string; part: Part }[]): string[] {
  const sites = new Map<string, Set<string>>();
  for (const { site, part } of parts) for (const name of part.names) remember(sites, name, () => new Set()).add(site);
  return [...sites].flatMap(([name, some]) => (some.size >= MIN_SITES ? name : [])).sort();
}

function learnFrom(
  { parts, merits, ends = [merits.length] }: Lesson,
  networks: Map<ScorerName, Network>,
  averaging: boolean,
): void {
  const scores = new Float64Array(merits.length);
  const passes = parts.map((part) => networks.get(part.scorer)!.forward(part));
  parts.forEach(({ rowOfCandidate }, at) => {
    const rows = passes[at]!.scores;
    for (let candidate = 0; candidate < scores.length; candidate++)
      scores[candidate]! += rows[rowOfCandidate[candidate]!]!;
  });
  // The items of one page say much the same, so each counts for less than a lesson of its own.
  ends.forEach((end, at) =>
    turnIntoErrors(
      scores.subarray(ends[at - 1] ?? 0, end),
      merits.subarray(ends[at - 1] ?? 0, end),
      ends.length ** -env("GW", 0.5),
    ),
  );
  parts.forEach((part, at) => {
    const errors = new Float64Array(part.offsets.length - 1);
    for (let candidate = 0; candidate < scores.length; candidate++)
      errors[part.rowOfCandidate[candidate]!]! += scores[candidate]!;
    networks.get(part.scorer)!.backward(part, passes[at]!, errors, averaging);
  });
}

/** Replaces each score by the slope of the loss: its chance, less its share of the right candidates' chance. */
function turnIntoErrors(scores: Float64Array, merits: Float32Array, weight: number): void {
  const top = scores.reduce((a, b) => Math.max(a, b));
  let total = 0;
  let rightTotal = 0;
  for (let at = 0; at < scores.length; at++) {
    total += scores[at] = Math.exp(scores[at]! - top);
    rightTotal += merits[at]! * scores[at]!;
  }
  for (let at = 0; at < scores.length; at++)
    scores[at]! *= rightTotal > 0 ? weight * (1 / total - merits[at]! / rightTotal) : 0;
}

interface Pass {
  readonly scores: Float64Array;
  readonly sums: Float64Array;
  /** Where the weights of each of the part's columns start, or -1. */
  readonly starts: Int32Array;
}

/** A `Scorer` being fitted by AdaGrad. Its weights lie in rows: one a feature, then the biases, then the outputs. */
class Network {
  readonly #features: Map<string, number>;
  readonly #weights: Float64Array;
  readonly #squares: Float64Array;
  readonly #gradient: Float64Array;
  /** The result is the mean of the later steps' weights, which is far steadier than the last. */
  readonly #totals: Float64Array;
  readonly #biases: number;
  readonly #outputs: number;
  readonly #width: number;
  #steps = 0;

  constructor(name: string, features: readonly string[], hiddenUnits: number) {
    const width = (this.#width = hiddenUnits + 1);
    this.#features = new Map(features.map((feature, row) => [feature, row * width]));
    this.#biases = features.length * width;
    this.#outputs = this.#biases + width;
    const size = this.#outputs + width;
    const draw = (at: number): number =>
      lot(`${name} ${features[Math.floor(at / width)]} ${at % width} ${env("SEED", 0)}`) / 2 ** 31 - 1;
    this.#weights = Float64Array.from({ length: size }, (_, at) =>
      at % width === 0 ? 0 : at >= this.#outputs ? ((at % width) % 2 ? 0.5 : -0.5) : draw(at) / 5,
    );
    this.#squares = new Float64Array(size).fill(env("EPS", 0.1));
    this.#gradient = new Float64Array(size);
    this.#totals = new Float64Array(size);
  }

  forward({ names, offsets, columns, values }: Part): Pass {
    const [weights, width] = [this.#weights, this.#width];
    const starts = Int32Array.from(names, (name) => this.#features.get(name) ?? -1);
    const scores = new Float64Array(offsets.length - 1);
    const sums = new Float64Array(scores.length * width);
    for (let row = 0; row < scores.length; row++) {
      const base = row * width;
      for (let at = offsets[row]!; at < offsets[row + 1]!; at++) {
        const start = starts[columns[at]!]!;
        const value = values[at]!;
        if (start >= 0) for (let unit = 0; unit < width; unit++) sums[base + unit]! += value * weights[start + unit]!;
      }
      scores[row] = sums[base]!;
      for (let unit = 1; unit < width; unit++) {
        sums[base + unit] = Math.max(0, sums[base + unit]! + weights[this.#biases + unit]!);
        scores[row]! += sums[base + unit]! * weights[this.#outputs + unit]!;
      }
    }
    return { scores, sums, starts };
  }

  backward({ offsets, columns, values }: Part, { sums, starts }: Pass, errors: Float64Array, averaging: boolean): void {
    const [weights, gradient, width] = [this.#weights, this.#gradient.fill(0), this.#width];
    const unitErrors = new Float64Array(width);
    for (let row = 0; row < errors.length; row++) {
      const error = (unitErrors[0] = errors[row]!);
      if (Math.abs(error) < NEGLIGIBLE) continue;
      for (let unit = 1; unit < width; unit++) {
        const activity = sums[row * width + unit]!;
        unitErrors[unit] = activity > 0 ? error * weights[this.#outputs + unit]! : 0;
        gradient[this.#outputs + unit]! += error * activity;
        gradient[this.#biases + unit]! += unitErrors[unit]!;
      }
      for (let at = offsets[row]!; at < offsets[row + 1]!; at++) {
        const start = starts[columns[at]!]!;
        if (start >= 0)
          for (let unit = 0; unit < width; unit++) gradient[start + unit]! += values[at]! * unitErrors[unit]!;
      }
    }
    for (let at = 0; at < weights.length; at++) {
      const slope = gradient[at]! + (at % width ? env2 : WEIGHT_DECAY) * weights[at]!;
      this.#squares[at]! += slope * slope;
      weights[at]! -= (LEARNING_RATE * slope) / Math.sqrt(this.#squares[at]!);
      if (averaging) this.#totals[at]! += weights[at]!;
    }
    if (averaging) this.#steps++;
  }

  scorer(): Scorer {
    const row = (start: number): number[] =>
      Array.from(
        this.#totals.subarray(start, start + this.#width),
        (total) => Math.round((100 * total) / Math.max(1, this.#steps)) / 100 + 0,
      );
    const weights = Object.fromEntries([...this.#features].map(([name, start]) => [name, row(start)]));
    return { weights, biases: row(this.#biases).slice(1), outputs: row(this.#outputs).slice(1) };
  }
}
const env2 = env("WD2", 0.002);
