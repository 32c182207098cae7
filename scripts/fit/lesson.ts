import { remember } from "../../src/induce/collections.js";
import type { Features, ScorerName } from "../../src/induce/generalise/model.js";

/** One choice that the learner had to make, and which candidates were right. */
export interface Lesson {
  readonly site: string;
  /** A candidate's score is the sum of one row's score from each part. */
  readonly parts: readonly Part[];
  readonly right: Uint8Array;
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

/** None if there is nothing to learn, since all candidates are right or none is. */
export function lessonOf(site: string, right: readonly boolean[], parts: [ScorerName, readonly Features[]][]): Lesson[] {
  if (!right.includes(true) || !right.includes(false)) return [];
  return [{ site, right: Uint8Array.from(right, Number), parts: parts.map(([scorer, features]) => pack(scorer, features)) }];
}

function pack(scorer: ScorerName, candidates: readonly Features[]): Part {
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
  return { scorer, names: [...names.keys()], offsets: Int32Array.from(offsets), columns: Uint16Array.from(columns), values: Float32Array.from(values), rowOfCandidate };
}
