import { least, mean, remember, sum } from "../../../collections.js";
import type { Spot } from "../../labels/spots.js";
import type { Task } from "../../labels/task.js";
import type { Item, SamplePage } from "../../sample-page.js";
import type { Likeness, Twin, Twins } from "../likeness.js";
import { isAside } from "../vocabulary.js";
import type { ItemSet } from "./item-sets.js";

/** Enough items to judge a set by. */
export const SAMPLE_SIZE = 60;

const strength = ({ place, shape }: Twin): number => place * (0.5 + shape / 2);
export const isStrong = ({ place, shape }: Twin): boolean => place > 0.85 && shape > 0.5;

/** What one item has of the example's. */
export interface Evidence {
  readonly markup: number;
  readonly place: number;
  /** For each field, the best of its twins in the item. */
  readonly twins: readonly (Twin | undefined)[];
  readonly presence: number;
  readonly worstShape: number;
  readonly crowded: number;
}

/** Answers questions about single items. Many sets share an item, so it remembers. */
export class Witness {
  readonly task: Task;
  readonly likeness: Likeness;
  readonly #evidence = new Map<SamplePage, Map<string, Map<SamplePage, Map<number, Evidence>>>>();
  readonly #lookAlikes = new Map<SamplePage, Map<string, (Evidence & { item: Item })[]>>();
  readonly #strong = new Map<Twins, number[]>();
  readonly #asides = new Map<SamplePage, Map<number, boolean>>();
  readonly #textBefore = new Map<SamplePage, number[]>();

  constructor(task: Task, likeness: Likeness) {
    this.task = task;
    this.likeness = likeness;
  }

  evidenceOf({ example, held }: ItemSet): (item: Item) => Evidence {
    const likeness = this.likeness;
    const spots = [...held.values()];
    const byPage = remember(
      remember(this.#evidence, example.page, () => new Map()),
      `${example.start} ${example.end}`,
      () => new Map(),
    );
    const twinsIn = (spot: Spot, item: Item): Twin[] => likeness.twinsOf(spot, item.page).within(item);
    const usual = spots.map((spot) => sum(twinsIn(spot, example), isStrong));
    return (item) =>
      remember(
        remember(byPage, item.page, () => new Map()),
        item.start * 2 ** 24 + item.end,
        () => {
          const within = spots.map((spot) => twinsIn(spot, item));
          const twins = within.map((some) =>
            some.reduce<Twin | undefined>((a, b) => (a && strength(a) >= strength(b) ? a : b), undefined),
          );
          return {
            markup: likeness.ofItems(example, item),
            place: likeness.ofPlaces(item.page, item.start, example.page, example.start, 7),
            twins,
            presence: mean(twins, (twin) => (twin ? strength(twin) : 0)),
            worstShape: least(twins, (twin) => twin?.shape ?? 1),
            crowded: mean(within, (some, field) => sum(some, isStrong) > Math.max(1, usual[field]!)),
          };
        },
      );
  }

  /** The elements like the example's in name and size that show some of its fields. */
  lookAlikes(set: ItemSet): readonly (Evidence & { readonly item: Item })[] {
    const { page, start, end } = set.example;
    return remember(
      remember(this.#lookAlikes, page, () => new Map()),
      `${start} ${end}`,
      () => {
        const evidenceOf = this.evidenceOf(set);
        const hasTwin = (item: Item): boolean =>
          [...set.held.values()].some((spot) => this.likeness.twinsOf(spot, item.page).within(item).length > 0);
        return this.task.pages
          .flatMap((other) => other.named(page.nameOf(start)).map((element) => other.scopeOf(element)))
          .filter((item) => item.end - item.start < 4 * (end - start) + 8 && hasTwin(item))
          .map((item) => ({ item, ...evidenceOf(item) }))
          .filter(({ presence }) => presence > 0.2);
      },
    );
  }

  strongTwins(spot: Spot, page: SamplePage): readonly number[] {
    const twins = this.likeness.twinsOf(spot, page);
    return remember(this.#strong, twins, () => twins.all.filter(isStrong).map(({ element }) => element));
  }

  /** Whether an item is of the example's kind, or nearly, and in a parent of the same kind. */
  isKin(example: Item, { page, start }: Item): boolean {
    const { likeness } = this;
    const [own, other] = [likeness.kindOf(example.page, example.start), likeness.kindOf(page, start)];
    const [first] = own.marks;
    return (
      (own === other || (first !== undefined && other.marks.has(first))) &&
      likeness.kindOf(example.page, example.page.parentOf(example.start)) ===
        likeness.kindOf(page, page.parentOf(start))
    );
  }

  /** Whether two items of a page lie in elements of the same kinds, all the way up to the one that holds both. */
  isCousin({ page, start }: Item, other: Item): boolean {
    for (
      let a = page.parentOf(start), b = page.parentOf(other.start);
      a !== b;
      a = page.parentOf(a), b = page.parentOf(b)
    ) {
      if (a <= 0 || b <= 0 || this.likeness.ofKinds(this.likeness.kindOf(page, a), this.likeness.kindOf(page, b)) < 0.3)
        return false;
    }
    return true;
  }

  isInAside({ page, start }: Item): boolean {
    const known = remember(this.#asides, page, () => new Map<number, boolean>());
    const namesOf = (element: number): string[] => [
      page.nameOf(element),
      page.attributes(element).get("id") ?? "",
      ...page.classes(element),
    ];
    return page
      .lineage(start)
      .slice(0, 6)
      .some((element) => remember(known, element, () => namesOf(element).some(isAside)));
  }

  textLength({ page, start, end }: Item): number {
    const before = remember(this.#textBefore, page, () => {
      const lengths = [0];
      for (let tag = 0; tag < page.whole.end; tag++) lengths.push(lengths[tag]! + page.piece(tag).length);
      return lengths;
    });
    return before[end]! - before[start]!;
  }
}
