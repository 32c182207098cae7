import { sortBy } from "../../../collections.js";
import type { Spot } from "../../labels/spots.js";
import type { Task } from "../../labels/task.js";
import type { Item } from "../../sample-page.js";
import type { ItemSet } from "../items/item-sets.js";
import { heldSpots } from "../items/held.js";

/** What is known when a field's reading is to be chosen. */
export interface FieldProblem {
  readonly name: string;
  readonly list: boolean;
  readonly run: boolean;
  readonly items: readonly Item[];
  /** The item that the candidates are built from, its values, and where the first of them stands. */
  readonly example: Item;
  readonly typed: readonly string[];
  readonly spots: readonly Spot[];
  /** In the order that they were typed, so many of them before this field. */
  readonly otherFields: readonly Spot[];
  readonly earlierFields: number;
  /** The first that was typed is most often what the item is called, which every item has. */
  readonly isFirst: boolean;
  /** Items that must be in the sample. */
  readonly labelled: readonly Item[];
}

/** What an example says of one field. */
export interface Answer {
  readonly item: Item;
  readonly typed: readonly string[];
  /** None if it says that the item lacks the field. */
  readonly problem: FieldProblem | undefined;
}

/** The leading example's comes first. */
export function answersFor(task: Task, set: ItemSet, { name, list }: Task["fields"][number]): Answer[] {
  const answers = task.examples.flatMap(({ wanted, sightings }, index) => {
    const typed = wanted.get(name);
    if (!typed) return [];
    const item = set.labelled[index]!;
    const sighting = sightings.find(({ page }) => page === item.page)!;
    const spots = sighting.spots.get(name)?.[0];
    const held = heldSpots(sighting, item);
    const known = {
      name,
      list,
      isFirst: name === task.fields[0]!.name,
      run: set.seed?.run ?? false,
      items: set.items,
      labelled: set.labelled,
    };
    const otherFields = [...held].flatMap(([field, spot]) => (field === name ? [] : spot));
    const earlierFields = Math.max(0, [...held.keys()].indexOf(name));
    return { item, typed, problem: spots && { ...known, example: item, typed, spots, otherFields, earlierFields } };
  });
  return sortBy(answers, ({ item }) => Number(item !== set.example));
}
