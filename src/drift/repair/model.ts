import weights from "./weights.json" with { type: "json" };

/** Named measurements of a candidate. One that is left out counts as 0. */
export type Features = Readonly<Record<string, number | boolean>>;
export type Weights = Readonly<Record<string, number>>;

/** What ranks the candidates. scripts/drift/fit.ts fits it. */
export interface Model {
  readonly list: Weights;
  readonly column: Weights;
}

export const fitted: Model = weights;

/** The chance of each candidate to be the right one. What they leave of 1 is the chance that none is. */
export function chancesOf(candidates: readonly Features[], weights: Weights): number[] {
  const odds = candidates.map((features) => {
    let score = weights.bias ?? 0;
    for (const name in features) score += Number(features[name]) * (weights[name] ?? 0);
    return Math.exp(score);
  });
  const total = odds.reduce((a, b) => a + b, 1);
  return odds.map((one) => one / total);
}

/** How far apart two amounts are: 0 if equal, and 1 if one is about three times the other. */
export function gap(a: number, b: number): number {
  return Math.min(3, Math.abs(Math.log((a + 1) / (b + 1))));
}
