import { supportFeatures } from "../../src/induce/generalise/fields/support.js";
import { type Model, type ScorerName, chances, scorerNames } from "../../src/induce/generalise/model.js";
import { type Lesson, type Part, candidateScores, pack } from "./lesson.js";
import { regress } from "./regression.js";

/**
 * Fits in two rounds. The first fits what stands alone: the items, how sound a path and its cuts are, and the vote
 * on each item's values. The second weighs those last two against each other, to choose a field's outcome.
 */
export function train(lessons: readonly Lesson[]): Model {
  const first = regress(
    lessons.flatMap((lesson) => [lesson, ...(lesson.field ? [{ ...lesson.field.vote, weight: lesson.weight }] : [])]),
  );
  const fitted = { ...first, ...regress(lessons.flatMap((lesson) => outcomeLesson(lesson, first))) };
  return Object.fromEntries(scorerNames.map((name) => [name, fitted[name] ?? {}])) as Record<
    ScorerName,
    Model[ScorerName]
  >;
}

function outcomeLesson({ site, weight, parts, merits, field }: Lesson, model: Partial<Model>): Lesson[] {
  if (!field) return [];
  const { vote, votes, outcomes } = field;
  const scoresOf = (some: readonly Part[]): number[] => [
    ...candidateScores(some, ({ scorer, names }) => Float64Array.from(names, (name) => model[scorer]?.[name] ?? 0)),
  ];
  const valueScores = scoresOf(vote.parts);
  const valueChances = vote.ends!.map((end, item) => chances(valueScores.slice(vote.ends![item - 1] ?? 0, end)));
  const support = pack("support", supportFeatures(votes, valueChances, scoresOf(parts), outcomes.rowOfCandidate));
  const right = new Float32Array(votes.length);
  for (const [candidate, outcome] of outcomes.rowOfCandidate.entries()) if (merits[candidate]! > 0) right[outcome] = 1;
  return [{ site, weight, merits: right, parts: [support, { ...outcomes, rowOfCandidate: support.rowOfCandidate }] }];
}
