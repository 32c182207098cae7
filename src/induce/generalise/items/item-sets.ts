import { findItems } from "../../../../templates/builder.js";
import type { GeneralGrammar } from "../../../grammar/grammar.js";
import { groupBy, remember, sortBy, spread, sum, uniqueBy } from "../../../collections.js";
import { agrees } from "../../labels/matching.js";
import { type Spot, obscurity } from "../../labels/spots.js";
import type { Label, Sighting, Task } from "../../labels/task.js";
import type { Item, SamplePage } from "../../sample-page.js";
import { stepTo } from "../landmarks.js";
import type { Likeness } from "../likeness.js";
import { type Condition, contentConditions, contextConditions, exclusions, ownConditions } from "./conditions.js";
import { heldSpots, holdsEnough } from "./held.js";
import { type Alike, Recipes, combine } from "./recipes.js";
import { type Seed, seedsOf } from "./seeds.js";

export type ItemRule = Pick<GeneralGrammar, "topSkip" | "item" | "trash">;

/** One guess at what the items of the pages are. */
export interface ItemSet {
  /** None if each page is one item. */
  readonly seed: Seed | undefined;
  readonly items: readonly Item[];
  /** The item of each example. */
  readonly labelled: readonly Item[];
  /** The leading example's item, and the fields that stand in it. */
  readonly example: Item;
  readonly held: ReadonlyMap<string, Spot>;
  readonly sighting: Sighting;
  readonly recipes: Recipes;
}

/** A set is not worth measuring if most of its items share less of the example's markup than this. */
const MIN_LIKENESS = 0.18;
/** Only a correction makes a set likely that is not among the cheapest. */
const MAX_SETS_PER_SEED = 60;
const MAX_COST = 5;

/** The example with the most values leads: the candidates are built around it. */
export function leadingExample({ examples }: Task): Label {
  return sortBy(examples, ({ sightings }) => -sightings[0]!.spots.size)[0]!;
}

/** Every set of items that holds each example and no rejected item. */
export function itemSetsOf(task: Task, likeness: Likeness, rejected: readonly Item[]): ItemSet[] {
  const { sightings } = leadingExample(task);
  const wholePages = task.pages.map((page) => page.scopeOf(0));
  const sets = [
    ...sightings.slice(0, 1).map((sighting) => placeExamples(task, sighting, undefined, wholePages, new Recipes())),
    ...sightings
      .slice(0, 2)
      .flatMap(seedsOf)
      .flatMap((seed) => setsOfSeed(task, seed, likeness, rejected)),
  ];
  const allowed = sets.filter(
    (set): set is ItemSet => set !== undefined && !set.items.some((item) => isRejected(item, set, rejected)),
  );
  // Two examples are two items, unless no set can tell them apart.
  const apart = allowed.filter(({ labelled }) => new Set(labelled).size === labelled.length);
  return apart.length > 0 && !hasRepeats(task.examples) ? apart : allowed;
}

/** Whether some example only says again, or adds to, what another says. */
function hasRepeats(examples: readonly Label[]): boolean {
  const contradicts = (a: Label, b: Label): boolean =>
    [...a.wanted].some(([field, values]) => b.wanted.has(field) && !agrees(values, b.wanted.get(field)!));
  return examples.some((one, at) => examples.slice(0, at).some((earlier) => !contradicts(one, earlier)));
}

function isRejected({ page, start }: Item, { labelled }: ItemSet, rejected: readonly Item[]): boolean {
  const end = page.outline.tagAfter(start);
  const overlaps = (other: Item): boolean =>
    other.page === page && other.start < end && start < Math.max(other.end, other.start + 1);
  return rejected.some(overlaps) && !labelled.some((item) => item.page === page && item.start === start);
}

export function ruleOf(seed: Seed | undefined, conditions: readonly Condition[]): ItemRule {
  if (!seed) return { topSkip: [], item: { path: [], run: false }, trash: [] };
  const bareTest = { name: seed.reach.page.nameOf(seed.reach.start), attributes: [] };
  const test = conditions.find((condition) => condition.test)?.test ?? bareTest;
  const context = conditions.find((condition) => condition.context)?.context;
  const own = stepTo({ test }, context?.axis ?? "inside", ...conditions.flatMap(({ filters }) => filters ?? []));
  return {
    topSkip: conditions.flatMap(({ topSkip }) => topSkip ?? []),
    item: { path: [...(context?.path ?? []), own], run: seed.run },
    trash: conditions.flatMap(({ trash }) => trash ?? []),
  };
}

export function itemsOf(pages: readonly SamplePage[], rule: ItemRule): Item[] {
  return pages.flatMap((page) => (findItems(page, rule) ?? []).map((scope) => ({ page, ...scope })));
}

function setsOfSeed(task: Task, seed: Seed, likeness: Likeness, rejected: readonly Item[]): (ItemSet | undefined)[] {
  const { page, start } = seed.reach;
  const name = page.nameOf(start);
  const example = page.scopeOf(start);
  const base = task.pages.flatMap((other) => other.named(name).map((element) => other.scopeOf(element)));
  const exampleBit = 1n << BigInt(base.findIndex((item) => item.page === page && item.start === start));
  const resemblance = new Map<Item, number>();
  const resembles = (item: Item): number => remember(resemblance, item, () => likeness.ofItems(example, item));

  const group = (conditions: Condition[]): Alike[] =>
    [...groupBy(conditions, (condition) => membersOf(task.pages, name, ruleOf(seed, [condition])))]
      .map(([digits, alike]) => [BigInt(`0x${digits}`), alike] as const)
      .filter(([members]) => (members & exampleBit) !== 0n)
      .map(([members, alike]) => ({
        members,
        count: members.toString(2).replaceAll("0", "").length,
        conditions: sortBy(alike, ({ cost }) => cost),
      }));
  const sameKind = base.filter(
    (item) => likeness.ofKinds(likeness.kindOf(item.page, item.start), likeness.kindOf(page, start)) > 0.3,
  );
  const suspects = uniqueBy(spread(sameKind, 200), (item) => item.page.classes(item.start).join().replace(/\d+/g, ""));
  const roles = [
    group(ownConditions(seed)),
    group(contextConditions(seed)),
    group(contentConditions(seed)),
    group(exclusions(seed, suspects.slice(0, 12), rejected)),
  ];

  const sets: (ItemSet | undefined)[] = [];
  const isCorrected = task.examples.length + rejected.length > 1;
  for (const [members, recipes] of combine(roles)) {
    if (!isCorrected && (sets.length === MAX_SETS_PER_SEED || recipes.cost > MAX_COST)) break;
    const bits = members.toString(2);
    const starts: Item[] = [];
    for (let at = bits.length; at > 0 && (at = bits.lastIndexOf("1", at - 1)) >= 0;)
      starts.push(base[bits.length - 1 - at]!);
    // Another page may have another template.
    const probes = spread(
      starts.filter((item) => item.page === page),
      9,
    );
    if (sum(probes, (item) => resembles(item) < MIN_LIKENESS) > probes.length / 2) continue;
    const items = [...groupBy(starts, (item) => item.page)].flatMap(([other, some]) =>
      other
        .scopes(
          some.map((item) => item.start),
          seed.run,
        )
        .map((scope) => ({ page: other, ...scope })),
    );
    sets.push(placeExamples(task, seed.sighting, seed, items, recipes));
  }
  return sets;
}

/** In hexadecimal digits, one bit for each element with the name: whether the rule takes it. */
function membersOf(pages: readonly SamplePage[], name: string, rule: ItemRule): string {
  const bits = Buffer.alloc((sum(pages, (page) => page.named(name).length) >> 3) + 1);
  let offset = 0;
  for (const page of pages) {
    const named = page.named(name);
    let at = 0;
    for (const { start } of findItems(page, rule) ?? []) {
      while (named[at] !== start) at++;
      bits[(offset + at) >> 3]! |= 1 << ((offset + at) & 7);
    }
    offset += named.length;
  }
  return bits.reverse().toString("hex");
}

/** Finds each example's item among the items. The others must hold the fields that the leading one does. */
function placeExamples(
  task: Task,
  sighting: Sighting,
  seed: Seed | undefined,
  items: Item[],
  recipes: Recipes,
): ItemSet | undefined {
  const example = items.find(({ page, start }) => page === sighting.page && start === (seed?.reach.start ?? 0))!;
  const held = heldSpots(sighting, example);
  // If another item shows more of the example, that one is the example, and some other seed stands for it.
  const isOutshone =
    held.size < sighting.spots.size &&
    items.some((item) => item.page === sighting.page && heldSpots(sighting, item).size > held.size);
  if (!holdsEnough(sighting, example, held) || isOutshone) return undefined;
  const labelled: Item[] = [];
  for (const label of task.examples) {
    const item = label.sightings.includes(sighting) ? example : itemOf(label, items, held, [example, ...labelled]);
    if (!item) return undefined;
    labelled.push(item);
  }
  return { seed, items, labelled, example, held, sighting, recipes };
}

/** The item that shows a label's values most plainly, and is no other label's if that can be helped. */
export function itemOf(
  label: Label,
  items: readonly Item[],
  inside: ReadonlyMap<string, Spot>,
  taken: readonly Item[],
): Item | undefined {
  const holders = label.sightings.flatMap((sighting) =>
    items.flatMap((item) => {
      if (item.page !== sighting.page) return [];
      const held = heldSpots(sighting, item);
      // A heading or a page-level value may stand in one item by chance.
      const isOutside = (field: string): boolean =>
        !inside.get(field)?.whole && sighting.spots.get(field)![0]![0]!.last < item.start;
      const lacking = [...sighting.spots.keys()].filter((field) => inside.has(field) && !held.has(field));
      return held.size > lacking.length && lacking.length <= 1 && lacking.every(isOutside)
        ? { item, rank: sum([...held.values()], (spot) => obscurity(spot) - 4) + (taken.includes(item) ? 100 : 0) }
        : [];
    }),
  );
  return sortBy(holders, ({ rank }) => rank)[0]?.item;
}
