import { remember, sortBy, sum } from "../../../collections.js";
import type { Condition } from "./conditions.js";

/** Conditions that pick the same elements on the pages at hand. */
export interface Alike {
  /** One bit for each element with the seed's tag name. */
  readonly members: bigint;
  readonly count: number;
  /** The cheapest first. */
  readonly conditions: readonly Condition[];
}

/** One group of conditions for each role. */
export type Recipe = readonly Alike[];

const MAX_RECIPES = 24;

export function costOf(recipe: Recipe): number {
  return sum(recipe, ({ conditions }) => conditions[0]!.cost);
}

/** The recipes that leave one set of elements. They are spelled out only for the few sets that get a rule. */
export class Recipes {
  readonly #ways: { earlier: Recipes; alike: Alike }[] = [];
  #all: Recipe[] | undefined;
  cheapest: Recipe = [];
  cost = 0;

  add(earlier: Recipes, alike: Alike): void {
    const cost = earlier.cost + alike.conditions[0]!.cost;
    if (this.#ways.push({ earlier, alike }) > 1 && cost >= this.cost) return;
    this.cheapest = [...earlier.cheapest, alike];
    this.cost = cost;
  }

  /** The cheapest first. */
  all(): Recipe[] {
    if (this.#ways.length === 0) return [[]];
    this.#all ??= sortBy(
      this.#ways.flatMap(({ earlier, alike }) => earlier.all().map((recipe) => [...recipe, alike])),
      costOf,
    ).slice(0, MAX_RECIPES);
    return this.#all;
  }
}

/** The sets that one group of each role leaves, each with the recipes for it, the cheapest first. */
export function combine(roles: readonly (readonly Alike[])[]): [members: bigint, Recipes][] {
  let sets: [bigint, Recipes][] = [[-1n, new Recipes()]];
  for (const role of roles) {
    // A Map hashes a bigint by its lowest word alone, which most sets share.
    const narrowed = new Map<string, [bigint, Recipes]>();
    for (const [members, recipes] of sets) {
      for (const alike of role) {
        const left = members & alike.members;
        remember(narrowed, left.toString(32), (): [bigint, Recipes] => [left, new Recipes()])[1].add(recipes, alike);
      }
    }
    sets = [...narrowed.values()];
  }
  return sortBy(sets, ([, { cost }]) => cost);
}
