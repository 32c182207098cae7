// Which of an example's values stand in an item, and which above it.
import { sortBy } from "../../../collections.js";
import { type Spot, obscurity, spotsWithin } from "../../labels/spots.js";
import type { Sighting } from "../../labels/task.js";
import type { Item } from "../../sample-page.js";

/** For each field whose values all stand in an item, the plainest spot of the first. */
export function heldSpots({ spots }: Sighting, item: Item): Map<string, Spot> {
  const held = new Map<string, Spot>();
  for (const [field, values] of spots) {
    const firsts = spotsWithin(values[0]!, item);
    if (firsts.length > 0 && values.every((all, at) => at === 0 || spotsWithin(all, item).length > 0))
      held.set(field, sortBy(firsts, obscurity)[0]!);
  }
  return held;
}

/** The values outside an item are the smaller part of a record, unless all of them are headings above it. */
export function holdsEnough({ spots }: Sighting, item: Item, held: ReadonlyMap<string, Spot>): boolean {
  const isHeading = ([first]: readonly (readonly Spot[])[]): boolean =>
    first!.some((spot) => isHeadingAbove(spot, item));
  return (
    held.size * 2 >= spots.size ||
    (held.size > 0 && [...spots].every(([field, values]) => held.has(field) || isHeading(values)))
  );
}

/** Whether a value stands before an item, where the heading of a group would. */
export function isHeadingAbove({ page, holder, last, attribute }: Spot, item: Item): boolean {
  const isHeading = (element: number): boolean =>
    /^(?:h\d|caption|dt|th|legend|summary)$/.test(page.nameOf(element)) ||
    page.attributes(element).has("colspan") ||
    /head/i.test(page.classes(element).join());
  return attribute === undefined && last < item.start && page.lineage(holder).slice(0, 3).some(isHeading);
}
