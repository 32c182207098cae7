import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import type { Grammar } from "../grammar/grammar.js";
import { sortBy } from "../collections.js";
import type { Doubt } from "../induce/generalise/doubts.js";
import { induce } from "../induce/induce.js";
import { valueNotFound } from "../induce/labels/not-found.js";
import { findSpots, spotsWithin } from "../induce/labels/spots.js";
import type { Label } from "../induce/labels/task.js";
import type { Labels, Mark } from "./labels.js";

/** Runs the one learner. A typed example must be searched for, but here each value is held to where it was clicked. */
export function learnLabels({ fields, marks, rejects }: Labels): { grammar: Grammar; doubts: Doubt[] } {
  const unseen = fields.find(({ name }) => !marks.some(({ values }) => values.get(name)?.length));
  if (unseen) {
    throw new PagegramError(
      "bad-example",
      `No item is left that shows ${quote(unseen.name)}. Go to a page that has one, or remove the field.`,
    );
  }
  const task = {
    pages: [...new Set([...marks, ...rejects].map(({ page }) => page))],
    fields,
    examples: sortBy(marks, ({ values }) => -values.size).map(labelOf),
    rejects: rejects.map(labelOf),
  };
  return induce(task, {});
}

function labelOf({ page, values }: Mark): Label {
  const spots = [...values]
    .filter(([, pins]) => pins.length > 0)
    .map(([field, pins]) => {
      const found = pins.map(({ value, element }) => {
        const all = findSpots(page, value);
        if (all.length === 0) throw valueNotFound([page], field, value);
        const pinned = element === undefined ? [] : spotsWithin(all, page.scopeOf(element));
        return pinned.length > 0 ? pinned : all;
      });
      return [field, found] as const;
    });
  const wanted = new Map([...values].map(([field, pins]) => [field, pins.map(({ value }) => value)]));
  return { wanted, sightings: [{ page, spots: new Map(spots) }] };
}
