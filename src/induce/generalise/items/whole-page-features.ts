import { least, mean, most, sortBy, sum } from "../../../collections.js";
import { obscurity } from "../../labels/spots.js";
import { type Features, scaled } from "../model.js";
import type { ItemSet } from "./item-sets.js";
import type { Witness } from "./witness.js";

/** What speaks for and against the page being about the example alone. */
export function wholePageFeatures({ sighting: { page, spots } }: ItemSet, witness: Witness): Features {
  const plainest = [...spots.values()].map(([all]) => sortBy(all!, obscurity)[0]!);
  const twinCounts = plainest.map((spot) => witness.strongTwins(spot, page).length);
  return {
    "wholePage.headline": [...spots.values()].some(([all]) =>
      all!.some(({ holder }) => /^(?:h1|title)$/.test(page.nameOf(holder))),
    ),
    "wholePage.loneFields": mean(twinCounts, (count) => count <= 1),
    "wholePage.twinned": mean(twinCounts, (count) => count > 2),
    "wholePage.allTwinned": twinCounts.every((count) => count > 1),
    "wholePage.sameTwins": mean(twinCounts, (count) => count > 2 && sum(twinCounts, (other) => other === count) > 1),
    "wholePage.hasLink": plainest.some(({ attribute, holder }) => attribute === "href" && page.nameOf(holder) === "a"),
    "wholePage.span": scaled(most(plainest, ({ last }) => last) - least(plainest, ({ first }) => first)) / 2,
    "wholePage.fewestTwins": scaled(least(twinCounts, (count) => count)),
  };
}
