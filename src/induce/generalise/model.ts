/** Named measurements of a candidate. One that is left out counts as 0. */
export type Features = Readonly<Record<string, number | boolean>>;

/**
 * Turns features into a score. Each feature has a direct weight, then one weight for each hidden
 * unit; a unit adds to the score only when its sum is above 0.
 */
export interface Scorer {
  readonly weights: Readonly<Record<string, readonly number[]>>;
  readonly biases: readonly number[];
  readonly outputs: readonly number[];
}

export const scorerNames = [
  "itemSet",
  "itemRule",
  "itemRuleEffect",
  "value",
  "support",
  "outcome",
  "path",
  "cut",
] as const;
export type ScorerName = (typeof scorerNames)[number];
export type Model = Readonly<Record<ScorerName, Scorer>>;

export function score({ weights, biases, outputs }: Scorer, features: Features): number {
  const sums = [0, ...biases];
  for (const name in features) {
    const value = Number(features[name]);
    const row = value === 0 ? undefined : weights[name];
    if (row) for (let unit = 0; unit < row.length; unit++) sums[unit]! += value * row[unit]!;
  }
  return outputs.reduce((total, output, unit) => total + output * Math.max(0, sums[unit + 1]!), sums[0]!);
}

/** How likely each of several scored candidates is to be the right one. */
export function chances(scores: readonly number[]): number[] {
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  const odds = scores.map((one) => Math.exp(one - top));
  const total = odds.reduce((a, b) => a + b, 0);
  return odds.map((one) => one / total);
}

export function prefixed(prefix: string, features: Features): Features {
  const renamed: Record<string, number | boolean> = {};
  for (const name in features) if (features[name]) renamed[`${prefix}.${name}`] = features[name];
  return renamed;
}

/** Brings a count to about the range of the other features: 0 for none, 1 for twenty. */
export function scaled(count: number): number {
  return Math.log1p(count) / 3;
}
