import { obscurity, spotsWithin } from "../../labels/spots.js";
import { most, sortBy, sum, uniqueBy } from "../../../collections.js";
import type { Task } from "../../labels/task.js";
import type { Item } from "../../sample-page.js";
import type { Likeness } from "../likeness.js";
import { type Model, chances, score } from "../model.js";
import { rulesOf } from "./item-rules.js";
import { type ItemRule, type ItemSet, itemSetsOf } from "./item-sets.js";
import { setFeatures } from "./set-features.js";

/** Sets that would give the same records, such as each `li` and the `div` in each `li`. */
export interface ItemGuess {
  readonly chance: number;
  /** The likeliest first. */
  readonly sets: readonly { readonly set: ItemSet; readonly chance: number }[];
}

/** Rules are sought among this many sets of a guess. */
const MAX_SETS = 6;
/** How much a set's own chance counts in the choice of a rule, beside the rule's score. */
const SET_WEIGHT = 0.3;

/** Enough to put a set that shows less of the example behind any that has a sound rule. */
const NARROWNESS = 4;

/** The guesses at the items, the likeliest first. */
export function guessItems(task: Task, model: Model, likeness: Likeness, rejected: readonly Item[]): ItemGuess[] {
  const sets = itemSetsOf(task, likeness, rejected);
  const odds = chances(setFeatures(sets, task, likeness).map((features) => score(model.itemSet, features)));
  const groups: ItemGuess["sets"][number][][] = [];
  for (const scored of sortBy(
    sets.map((set, at) => ({ set, chance: odds[at]! })),
    ({ chance }) => -chance,
  )) {
    const group = groups.find(([first]) => giveSameRecords(first!.set, scored.set));
    if (group) group.push(scored);
    else groups.push([scored]);
  }
  return sortBy(
    groups.map((group) => ({ sets: group, chance: sum(group, ({ chance }) => chance) })),
    ({ chance }) => -chance,
  );
}

export function overlaps(a: Item, b: Item): boolean {
  return a.page === b.page && (a.start === b.start || (a.start < b.end && b.start < a.end));
}

/** How much of the example a set's item shows, and how plainly. */
function plainness({ held, sighting, example }: ItemSet): number {
  return sum([...held], ([field, spot]) => {
    const shown = spotsWithin(sighting.spots.get(field)![0]!, example).filter((one) => obscurity(one) < 3);
    return 4 - obscurity(spot) + Math.min(shown.length, 3) / 4;
  });
}

function giveSameRecords(a: ItemSet, b: ItemSet): boolean {
  return (
    !a.seed === !b.seed &&
    a.items.length === b.items.length &&
    a.held.size === b.held.size &&
    a.items.every((item, at) => overlaps(item, b.items[at]!))
  );
}

/** For each set of a guess, the rule likeliest to hold on the site's other pages; the likeliest of these first. */
export function bestItemRules({ sets }: ItemGuess, model: Model): { set: ItemSet; rule: ItemRule }[] {
  // The sets give the same items, but a narrow one may cut off the place where a value plainly stands.
  const plainest = most(sets.slice(0, MAX_SETS), ({ set }) => plainness(set));
  const scored = sets.slice(0, MAX_SETS).flatMap(({ set, chance }) =>
    rulesOf(set).map(({ rule, features, effects }) => ({
      set,
      rule,
      score:
        score(model.itemRule, features) +
        score(model.itemRuleEffect, effects) +
        SET_WEIGHT * Math.log(chance) -
        (plainness(set) < plainest ? NARROWNESS : 0),
    })),
  );
  return uniqueBy(
    sortBy(scored, (one) => -one.score),
    ({ set }) => set,
  );
}
