import { NONE } from "../../../../templates/outline.js";
import { groupBy, sortBy, sum, uniqueBy } from "../../../collections.js";
import { type Spot, obscurity } from "../../labels/spots.js";
import type { Sighting } from "../../labels/task.js";
import type { Item, SamplePage } from "../../sample-page.js";
import { heldSpots, holdsEnough } from "./held.js";

/** A guess at where the example's item starts. */
export interface Seed {
  readonly sighting: Sighting;
  /** The element or, for a run, the siblings that the item may reach. */
  readonly reach: Item;
  readonly run: boolean;
  /** How many elements lie between this one and the innermost that holds the same fields. */
  readonly slack: number;
}

// Bounds on the search, which keep learning quick where a value stands in many places.
const ANCHOR_FIELDS = 3;
const ANCHOR_SPOTS = 8;
const MAX_SLACK = 3;
const MAX_RUN_SIBLINGS = 16;
const MAX_SEEDS = 14;
/** A value outside the item is a heading above it, or now and then one at the foot of the page. */
const MAX_FIELDS_BELOW = 1;

export function seedsOf(sighting: Sighting): Seed[] {
  const { page } = sighting;
  const rarest = sortBy(sighting.spots.values(), ([spots]) => spots!.length).slice(0, ANCHOR_FIELDS);
  const anchors = rarest.flatMap(([spots]) => sortBy(spots!, obscurity).slice(0, ANCHOR_SPOTS));
  const elements: Seed[] = [];
  const runs: Seed[] = [];
  const weigh = (item: Item): number =>
    sum([...heldSpots(sighting, item).values()], (spot) => (obscurity(spot) === 3 ? 0.5 : 1));

  for (const anchor of anchors) {
    let slack = 0;
    const lineage = page.lineage(anchor.holder).slice(0, 40);
    const weights = [...lineage, 0].map((element) => weigh(page.scopeOf(element)));
    for (const [level, element] of lineage.entries()) {
      slack = weights[level] === weights[level - 1] ? slack + 1 : 0;
      if (slack <= MAX_SLACK) elements.push({ sighting, reach: page.scopeOf(element), run: false, slack });
      if (weights[level + 1]! > weights[level]!) runs.push(...runsAround(sighting, element));
    }
    // Loose text has no element of its own, so its item starts at a tag beside it.
    const before = anchor.attribute === undefined ? siblingBefore(page, anchor) : NONE;
    if (before !== NONE && sighting.spots.size === 1) runs.push(...runsAround(sighting, before));
  }

  const best = (seeds: Seed[], count: number): Seed[] => {
    const distinct = uniqueBy(seeds, ({ reach }) => reach.start);
    const likely = distinct.filter(
      ({ reach }) =>
        weigh(reach) >= Math.max(0.5, sighting.spots.size / 2 - 1, sighting.spots.size - 4) &&
        holdsEnough(sighting, reach, heldSpots(sighting, reach)) &&
        sum([...sighting.spots.values()], ([spots]) => spots![0]!.first >= reach.end) <= MAX_FIELDS_BELOW,
    );
    // Each number of fields held gets its turn, since the rest may be headings or page-level values.
    const turns = [...groupBy(likely, ({ reach }) => weigh(reach))].flatMap(([weight, group]) =>
      sortBy(group, ({ reach, slack }) => slack + Math.log(reach.end - reach.start + 1)).map((seed, turn) => ({
        seed,
        rank: turn - 2 * weight,
      })),
    );
    return sortBy(turns, ({ rank }) => rank)
      .slice(0, count)
      .map(({ seed }) => seed);
  };
  return [...best(elements, MAX_SEEDS), ...best(runs, MAX_SEEDS / 2)];
}

function siblingBefore(page: SamplePage, { holder, first }: Spot): number {
  for (let tag = first; tag > holder; tag--) if (page.parentOf(tag) === holder) return tag;
  return NONE;
}

/** Runs that start at an element or a little before it. They start with a value, or just ahead of one. */
function runsAround(sighting: Sighting, element: number): Seed[] {
  const { page } = sighting;
  if (/^t[dh]$/.test(page.nameOf(element))) return [];
  let last = element;
  for (let count = 0; count < MAX_RUN_SIBLINGS && last !== NONE; count++) last = page.outline.nextSibling(last);
  const end = last === NONE ? page.outline.closers[page.parentOf(element)]! : last;

  const seeds: Seed[] = [];
  let fields = 0;
  let slack = 0;
  for (let start = element, count = 0; start !== NONE && count < MAX_RUN_SIBLINGS / 2; count++) {
    const reach = { page, start, end };
    const held = heldSpots(sighting, reach).size;
    slack = held > fields ? 0 : slack + 1;
    fields = held;
    const opensWithValue = heldSpots(sighting, page.scopeOf(start)).size > 0;
    if (slack <= 1 || opensWithValue) seeds.push({ sighting, reach, run: true, slack });
    start = page.previousSiblings[start]!;
  }
  return seeds;
}
