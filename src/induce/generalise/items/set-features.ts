import { NONE } from "../../../../templates/outline.js";
import { least, mean, most, sortBy, sum } from "../../../collections.js";
import { type Spot, obscurity } from "../../labels/spots.js";
import type { Task } from "../../labels/task.js";
import type { Item } from "../../sample-page.js";
import type { Likeness } from "../likeness.js";
import { type Features, scaled } from "../model.js";
import { nameFeatures } from "../vocabulary.js";
import type { ItemSet } from "./item-sets.js";
import { leftOutFeatures } from "./left-out-features.js";
import { memberFeatures } from "./member-features.js";
import { Witness } from "./witness.js";

/** Each set's features, among them how it compares with the finer sets that split its items. */
export function setFeatures(sets: readonly ItemSet[], task: Task, likeness: Likeness): Features[] {
  const witness = new Witness(task, likeness);
  const own = sets.map((set) => ownFeatures(set, witness));
  const lists = new Set(task.fields.flatMap(({ name, list }) => (list ? name : [])));
  const regular = sets.flatMap((set, at) => {
    const { presence = 0, markup = 0, hollow = 0 } = own[at]!;
    const singles = [...set.held.keys()].filter((field) => !lists.has(field)).length;
    const quality = Number(presence) * Math.sqrt(Number(markup)) * (1 - Number(hollow));
    const place = set.items.indexOf(set.example);
    const neighbours = [set.items[place - 1], set.items[place + 1]].filter((item) => item !== undefined);
    return quality > 0.5 && singles >= Math.min(2, set.sighting.spots.size) ? { set, quality, neighbours } : [];
  });
  return sets.map(({ example, items, held, seed }, at) => {
    const finer = regular.filter(({ set: other }) => {
      const isInside =
        other.example.page === example.page && other.example.start > example.start && other.example.end <= example.end;
      return isInside && other.held.size >= held.size - 2 && other.items.length > items.length;
    });

    const isInExample = ({ page, start }: Item): boolean =>
      page === example.page && start >= example.start && start < example.end;
    const best = most(finer, ({ set: other, quality }) => (quality * other.held.size) / held.size);
    const bestHere = most(finer, ({ set: other, quality, neighbours }) =>
      neighbours.some(isInExample) ? (quality * other.held.size) / held.size : 0,
    );
    return Object.assign(own[at]!, seed ? { finer: best, finerHere: bestHere } : { "wholePage.finer": best });
  });
}

function ownFeatures(set: ItemSet, witness: Witness): Features {
  const { seed, items, example, held, sighting } = set;
  const spots = [...held.values()];
  const outside = [...sighting.spots].filter(([field]) => !held.has(field)).map(([, [first]]) => first!);
  if (!seed) return { wholePage: true, ...wholePageFeatures(set, witness) };
  const { page } = example;
  const outsideTwins = outside.map((all) => {
    const nearest = all.findLast(({ first }) => first < example.start) ?? all[0]!;
    return sum(witness.task.pages, (other) => witness.strongTwins(nearest, other).length);
  });
  const [own, context, content, exclusion] = set.recipes.cheapest.map(({ conditions }) => conditions[0]!);
  return {
    run: seed.run,
    slack: seed.slack / 4,
    count: scaled(items.length / witness.task.pages.length),
    single: items.length <= witness.task.pages.length,
    few: items.length <= 3,
    heldShare: held.size / sighting.spots.size,
    holdsAll: outside.length === 0,
    outsideBelow: sum(outside, (all) => all[0]!.first > example.start) / 2,
    obscurity: mean(spots, obscurity) / 3,
    partsOfAttributes: mean(spots, (spot) => obscurity(spot) === 3),
    holdsHeadline: spots.some(({ holder }) => page.lineage(holder).some((element) => page.nameOf(element) === "h1")),
    size: scaled(example.end - example.start) / 2,
    valueShare: Math.min(
      1,
      sum(spots, (spot) => witness.textLength({ page, start: spot.first, end: spot.last + 1 })) /
        (1 + witness.textLength(example)),
    ),
    textShare:
      sum(items, (item) => witness.textLength(item)) /
      (1 + sum(witness.task.pages, (one) => witness.textLength(one.scopeOf(0)))),
    inAside: witness.isInAside(example),
    inline:
      /^(?:a|b|big|em|font|i|img|small|span|strong)$/.test(page.nameOf(example.start)) &&
      !seed.run &&
      outside.length > 0,
    runOfWrapped:
      seed.run &&
      items.every(
        (item) =>
          item.page.previousSiblings[item.start] === NONE ||
          item.end === item.page.outline.closers[item.page.parentOf(item.start)],
      ),
    listElement: /^(?:tr|li|article|dt)$/.test(page.nameOf(example.start)),
    itemWord: page.classes(example.start).some((name) => nameFeatures(name)["itemWord"]),
    outsideAsCommon: mean(outsideTwins, (count) => count >= 0.9 * items.length),
    outsideRarer: mean(outsideTwins, (count) => count > 1 && count < 0.9 * items.length),
    outsideIsHeading: mean(outside, (all) => all.some((spot) => isHeadingAbove(spot, example))),
    holdsHeadings: spots.some((spot) => isHeadingAbove(spot, { ...example, start: most(spots, ({ first }) => first) })),
    cost: set.recipes.cost / 5,
    needsOwn: own!.cost > 0,
    needsFleetingOwn: own!.cost >= 2,
    needsContext: context!.cost > 0,
    needsContent: content!.cost > 0,
    needsExclusion: exclusion!.cost > 0,
    excludesAdvert: exclusion!.features["not.advert"] ?? false,
    excludesHeader: exclusion!.features["not.header"] ?? false,
    needsFirstField: content!.features["has.firstField"] ?? false,
    needsOneKind: own!.features["own.look"] ?? content!.features["has.look"] ?? false,
    needsLinkKind: ["linkStart", "linkFileType", "linkParameter"].some((name) => content!.features[`has.${name}`]),
    needsLink: content!.features["has.link"] ?? false,
    needsTopSkip: context!.topSkip !== undefined,
    needsOwnExclusion: Boolean(exclusion!.features["not.own"] && !exclusion!.features["not.advert"]),
    needsShape: content!.features["has.shape"] ?? false,
    needsPosition: context!.features["context.nth"] ?? false,
    needsCaption: Boolean(context!.features["context.follows"] ?? context!.features["context.says"]),
    ...memberFeatures(set, witness),
    ...leftOutFeatures(set, witness),
  };
}

function wholePageFeatures({ sighting: { page, spots } }: ItemSet, witness: Witness): Features {
  const plainest = [...spots.values()].map(([all]) => sortBy(all!, obscurity)[0]!);
  const twinCounts = plainest.map((spot) => witness.strongTwins(spot, page).length);
  return {
    "wholePage.headline": [...spots.values()].some(([all]) =>
      all!.some(({ holder }) => /^(?:h1|title)$/.test(page.nameOf(holder))),
    ),
    "wholePage.loneFields": mean(twinCounts, (count) => count <= 1),
    "wholePage.fewestTwins": scaled(least(twinCounts, (count) => count)),
  };
}

/** Whether a value stands before an item, where the heading of a group would. */
function isHeadingAbove({ page, holder, last, attribute }: Spot, item: Item): boolean {
  const isHeading = (element: number): boolean =>
    /^(?:h\d|caption|dt|th|legend|summary)$/.test(page.nameOf(element)) ||
    page.attributes(element).has("colspan") ||
    /head/i.test(page.classes(element).join());
  return attribute === undefined && last < item.start && page.lineage(holder).slice(0, 3).some(isHeading);
}
