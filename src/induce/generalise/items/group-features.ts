import { firstAtLeast } from "../../../../templates/sorted.js";
import { most, sum } from "../../../collections.js";
import type { Task } from "../../labels/task.js";
import type { Item } from "../../sample-page.js";
import type { Features } from "../model.js";
import type { ItemSet } from "./item-sets.js";

/** A set whose items are much alike, and so may be what a coarser set's items are groups of. */
export interface RegularSet {
  readonly set: ItemSet;
  readonly features: Features;
  readonly quality: number;
  /** Of its items on the example's page. */
  readonly starts: readonly number[];
}

const MIN_QUALITY = 0.5;
/** A finer set may lack this many of a group's fields, as headings. */
const MAX_HEADINGS = 2;

export function regularSets(sets: readonly ItemSet[], described: readonly Features[], task: Task): RegularSet[] {
  const lists = new Set(task.fields.flatMap(({ name, list }) => (list ? name : [])));
  return sets.flatMap((set, at) => {
    const features = described[at]!;
    const { presence = 0, markup = 0, hollow = 0 } = features;
    const singles = sum([...set.held.keys()], (field) => !lists.has(field));
    const quality = Number(presence) * Math.sqrt(Number(markup)) * (1 - Number(hollow));
    if (quality <= MIN_QUALITY || singles < Math.min(2, set.sighting.spots.size)) return [];
    const starts = set.items.flatMap(({ page, start }) => (page === set.example.page ? start : []));
    return { set, features, quality, starts };
  });
}

/** How plainly a set's items are groups of the items of some finer set. */
export function groupFeatures({ example, items, held, seed }: ItemSet, regular: readonly RegularSet[]): Features {
  const here = items.filter(({ page }) => page === example.page);
  const finer = regular.flatMap(({ set: other, features, quality, starts }) => {
    const isInside =
      other.example.page === example.page && other.example.start > example.start && other.example.end <= example.end;
    if (!isInside || other.held.size < held.size - MAX_HEADINGS || starts.length <= here.length) return [];
    const countIn = ({ start, end }: Item): number => firstAtLeast(starts, end) - firstAtLeast(starts, start);
    // A group gives one record, so the others in it would be lost.
    const lost = sum(here, (item) => Math.max(0, countIn(item) - 1)) / starts.length;
    const holdsAll = other.held.size >= held.size;
    const merit = (quality * other.held.size) / held.size;
    return lost === 0 ? [] : { merit, quality, lost, holdsAll, features, splitsExample: countIn(example) > 1 };
  });
  if (!seed) {
    return {
      "wholePage.finer": most(finer, ({ merit }) => merit),
      "wholePage.finerHoldsAll": most(finer, ({ quality, holdsAll }) => (holdsAll ? quality : 0)),
    };
  }
  return {
    finer: most(finer, ({ merit }) => merit),
    finerHere: most(finer, ({ merit, splitsExample }) => (splitsExample ? merit : 0)),
    finerShare: most(finer, ({ merit, lost }) => merit * Math.sqrt(lost)),
    finerUnderHeadings: most(finer, ({ quality, features }) => quality * Number(features["outsideGroups"])),
  };
}
