import { remember, sum } from "../../collections.js";

/** Named measurements of a candidate. One that is left out counts as 0. */
export type Features = Readonly<Record<string, number | boolean>>;

/** A weight for each feature. */
export type Scorer = Readonly<Record<string, number>>;

export const scorerNames = [
  "itemSet",
  "itemRule",
  "itemRuleEffect",
  "path",
  "cut",
  "value",
  "support",
  "outcome",
] as const;
export type ScorerName = (typeof scorerNames)[number];
export type Model = Readonly<Record<ScorerName, Scorer>>;

export function score(weights: Scorer, features: Features): number {
  let total = 0;
  for (const name in features) {
    const value = features[name];
    if (value) total += (value === true ? 1 : value) * (weights[name] ?? 0);
  }
  return total;
}

/** A candidate's features in groups, which many candidates share. No name stands in two of them. */
export type Traits = readonly Features[];

/** Scores traits, and each shared group only once. */
export function scorerOfTraits(weights: Scorer): (traits: Traits) => number {
  const scores = new Map<Features, number>();
  return (traits) => sum(traits, (group) => scores.get(group) ?? remember(scores, group, () => score(weights, group)));
}

export function merged(traits: Traits): Record<string, number | boolean> {
  const all: Record<string, number | boolean> = {};
  for (const group of traits) for (const name in group) if (group[name]) all[name] = group[name];
  return all;
}

/** How likely each of several scored candidates is to be the right one. */
export function chances(scores: readonly number[]): number[] {
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  const odds = scores.map((one) => Math.exp(one - top));
  const total = odds.reduce((a, b) => a + b, 0);
  return odds.map((one) => one / total);
}

/** A new string is slow as a property name, so each is made once. */
const namers = new Map<string, (name: string) => string>();

/** What names the features of a group: `prefix.name`. */
export function namer(prefix: string): (name: string) => string {
  return remember(namers, prefix, () => {
    const names = new Map<string, string>();
    return (name) => names.get(name) ?? remember(names, name, () => `${prefix}.${name}`);
  });
}

export function prefixed(prefix: string, features: Features): Features {
  const nameOf = namer(prefix);
  const renamed: Record<string, number | boolean> = {};
  for (const name in features) if (features[name]) renamed[nameOf(name)] = features[name];
  return renamed;
}

/** Brings a count to about the range of the other features: 0 for none, 1 for twenty. */
export function scaled(count: number): number {
  return Math.log1p(count) / 3;
}
