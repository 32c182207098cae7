import { firstAtLeast } from "../../../../templates/sorted.js";
import { mean, most, sum } from "../../../collections.js";
import { type Spot, obscurity } from "../../labels/spots.js";
import type { Features } from "../model.js";
import type { ItemSet } from "./item-sets.js";
import { isHeadingAbove } from "./held.js";
import type { Witness } from "./witness.js";

/** Whether the values outside the example's item look like headings, and whether one inside it does. */
export function outsideFeatures(set: ItemSet, witness: Witness): Features {
  const { items, example, held, sighting } = set;
  const { page } = example;
  const spots = [...held.values()];
  const outside = [...sighting.spots].filter(([field]) => !held.has(field)).map(([, [first]]) => meant(first!));
  const outsideTwins = outside.map((all) => {
    const nearest = all.findLast(({ first }) => first < example.start) ?? all[0]!;
    return sum(witness.task.pages, (other) => witness.strongTwins(nearest, other).length);
  });
  const headsGroups = outside.map((all) => isGrouping(all, set, witness));
  return {
    heldShare: held.size / sighting.spots.size,
    holdsAll: outside.length === 0,
    outsideBelow: sum(outside, (all) => all[0]!.first > example.start) / 2,
    outsideIsHeadline: outside.some((all) =>
      all.some(({ holder }) =>
        page
          .lineage(holder)
          .slice(0, 2)
          .some((one) => page.nameOf(one) === "h1"),
      ),
    ),
    outsideGroups: mean(headsGroups, Boolean),
    outsideStray:
      sum(
        outside,
        (all, at) => outsideTwins[at]! > 1 && !headsGroups[at] && !all.some((spot) => isHeadingAbove(spot, example)),
      ) / 2,
    outsideAsCommon: mean(outsideTwins, (count) => count >= 0.9 * items.length),
    outsideLone: mean(outsideTwins, (count) => count <= 1),
    outsideRarer: mean(outsideTwins, (count) => count > 1 && count < 0.9 * items.length),
    outsideIsHeading: mean(outside, (all) => all.some((spot) => isHeadingAbove(spot, example))),
    holdsHeadings: spots.some((spot) => isHeadingAbove(spot, { ...example, start: most(spots, ({ first }) => first) })),
  };
}

/** A value that the page shows is not its copy in a tooltip, which would pass for a heading of what follows it. */
function meant(spots: readonly Spot[]): readonly Spot[] {
  const isShown = spots.some((spot) => obscurity(spot) === 0);
  return isShown ? spots.filter(({ attribute }) => attribute === undefined) : spots;
}

/** Whether values like one outside the items part them into groups, as headings do in any markup. */
function isGrouping(spots: readonly Spot[], { example, items }: ItemSet, witness: Witness): boolean {
  const nearest = spots.findLast(({ last }) => last < example.start);
  const twins = nearest ? witness.strongTwins(nearest, example.page) : [];
  const groups = items.flatMap(({ page, start }) => (page === example.page ? firstAtLeast(twins, start) : []));
  const count = new Set(groups).size;
  return count > 1 && count < groups.length && !groups.includes(0);
}
