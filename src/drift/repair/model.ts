import { type Features, type Scorer, score } from "../../induce/generalise/model.js";
import weights from "./weights.json" with { type: "json" };

export type { Features, Scorer as Weights };

/** What ranks the candidates. scripts/drift/fit.ts fits it. */
export interface Model {
  readonly list: Scorer;
  readonly column: Scorer;
}

export const fitted: Model = weights;

/** The chance of each candidate to be the right one. What they leave of 1 is the chance that none is. */
export function chancesOf(candidates: readonly Features[], weights: Scorer): number[] {
  const odds = candidates.map((features) => Math.exp((weights.bias ?? 0) + score(weights, features)));
  const total = odds.reduce((a, b) => a + b, 1);
  return odds.map((one) => one / total);
}

/** How far apart two amounts are: 0 if equal, and 1 if one is about three times the other. */
export function gap(a: number, b: number): number {
  return Math.min(3, Math.abs(Math.log((a + 1) / (b + 1))));
}
