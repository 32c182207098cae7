import { most, remember } from "../../src/collections.js";
import type { Features, ScorerName } from "../../src/induce/generalise/model.js";

/** One choice that the learner had to make, and which candidates were right. */
export interface Lesson {
  readonly site: string;
  /** How much it counts. The default is 1. */
  readonly weight?: number;
  /** A candidate's score is the sum of one row's score from each part. */
  readonly parts: readonly Part[];
  /** 0 for a wrong candidate. Among right ones the plainer have more, up to 1. */
  readonly merits: Float32Array;
  /** Where a lesson holds several choices, the index at which each one's candidates end. */
  readonly ends?: readonly number[];
  /** For a choice of readings: their outcomes, the vote on each item's values, and what each outcome votes for. */
  readonly field?: { readonly outcomes: Part; readonly vote: Lesson; readonly votes: readonly Uint16Array[] };
}

/** Rows of features, packed: row `r` has the columns and values from `offsets[r]` up to `offsets[r + 1]`. */
export interface Part {
  readonly scorer: ScorerName;
  readonly names: readonly string[];
  readonly offsets: Int32Array;
  readonly columns: Uint16Array;
  readonly values: Float32Array;
  readonly rowOfCandidate: Int32Array;
}

/** None if there is nothing to learn, since no candidate is better than another. */
export function lessonOf(
  site: string,
  merits: readonly number[],
  parts: [ScorerName, readonly Features[]][],
): Lesson[] {
  const best = most(merits, (merit) => merit);
  if (merits.every((merit) => merit === best)) return [];
  return [
    {
      site,
      merits: Float32Array.from(merits, (merit) => merit / best),
      parts: parts.map(([scorer, features]) => pack(scorer, features)),
    },
  ];
}

export function pack(scorer: ScorerName, candidates: readonly Features[]): Part {
  const names = new Map<string, number>();
  const rows = new Map<Features, number>();
  const offsets = [0];
  const columns: number[] = [];
  const values: number[] = [];
  const rowOfCandidate = Int32Array.from(candidates, (features) =>
    remember(rows, features, () => {
      for (const [name, value] of Object.entries(features)) {
        if (!Number.isFinite(Number(value))) throw new Error(`The feature ${name} is ${value}.`);
        if (!value) continue;
        columns.push(remember(names, name, () => names.size));
        values.push(Number(value));
      }
      return offsets.push(columns.length) - 2;
    }),
  );
  return {
    scorer,
    names: [...names.keys()],
    offsets: Int32Array.from(offsets),
    columns: Uint16Array.from(columns),
    values: Float32Array.from(values),
    rowOfCandidate,
  };
}

export function candidateScores(parts: readonly Part[], weightsOf: (part: Part) => ArrayLike<number>): Float64Array {
  const scores = new Float64Array(parts[0]!.rowOfCandidate.length);
  for (const part of parts) {
    const { offsets, columns, values, rowOfCandidate } = part;
    const weights = weightsOf(part);
    const rows = new Float64Array(offsets.length - 1);
    for (let row = 0; row < rows.length; row++) {
      for (let at = offsets[row]!; at < offsets[row + 1]!; at++) rows[row]! += values[at]! * weights[columns[at]!]!;
    }
    for (let candidate = 0; candidate < scores.length; candidate++)
      scores[candidate]! += rows[rowOfCandidate[candidate]!]!;
  }
  return scores;
}
