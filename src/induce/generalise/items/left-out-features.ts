import { least, mean, most, spread, sum } from "../../../collections.js";
import type { Item } from "../../sample-page.js";
import { type Features, scaled } from "../model.js";
import type { ItemSet } from "./item-sets.js";
import { SAMPLE_SIZE, type Witness } from "./witness.js";

/** How much that looks like a value, or like an item, lies outside a set's items. */
export function leftOutFeatures(set: ItemSet, witness: Witness): Features {
  const { example, items, held, seed } = set;
  const covered = new Map(witness.task.pages.map((page) => [page, new Uint8Array(page.whole.end + 1)]));
  for (const { page, start, end } of items) covered.get(page)!.fill(1, start, Math.max(end, start + 1));
  const counts = [...held.values()].map((spot) => {
    const count = { inside: 0, outside: 0 };
    for (const [page, tags] of covered) {
      const strong = witness.strongTwins(spot, page);
      const inside = sum(strong, (element) => tags[element]!);
      count.inside += inside;
      count.outside += strong.length - inside;
    }
    return count;
  });
  const lists = new Set(witness.task.fields.flatMap(({ name, list }) => (list ? name : [])));
  const perItem = [...held.keys()].flatMap((field, at) => (lists.has(field) ? [] : counts[at]!.inside / items.length));
  const coverage = counts.map(({ inside, outside }) => (inside + outside === 0 ? 1 : inside / (inside + outside)));

  const parents = new Set(
    items.filter((item) => item.page === example.page).map(({ page, start }) => page.parentOf(start)),
  );
  const evidenceOf = witness.evidenceOf(set);
  const isApart = ({ page, start, end }: Item): boolean =>
    !covered.get(page)![start] && !covered.get(page)!.subarray(start, end).includes(1);
  const rivals = seed!.run ? [] : witness.lookAlikes(set).filter(({ item }) => isApart(item));
  const siblings = rivals.filter(
    ({ item }) => item.page === example.page && parents.has(item.page.parentOf(item.start)),
  );
  const titled = rivals.filter(({ twins: [first] }) => first !== undefined && first.place > 0.7 && first.shape > 0.5);
  const weakest = least(spread(items, SAMPLE_SIZE), (item) => evidenceOf(item).presence);
  return {
    coverage: mean(coverage, (share) => share),
    bestCoverage: most(coverage, (share) => share),
    firstCoverage: coverage[0]!,
    twinsLeft: scaled(least(counts, ({ outside }) => outside)),
    anyTwinsLeft: counts.every(({ outside }) => outside > 0),
    firstTwinsLeft: counts[0]!.outside > 0,
    twinsPerItem:
      Math.min(
        3,
        least(perItem, (count) => count),
      ) / 3,
    repeatedFields: mean(perItem, (count) => count > 1.15),
    unevenlyRepeated: mean(perItem, (count) => count > 1.02 && Math.abs(count - Math.round(count)) > 0.02),
    oncePerItem: mean(perItem, (count) => count === 1),
    exactlyTheTwins: counts.some(({ inside, outside }) => inside === items.length && outside === 0),
    exactShare: mean(counts, ({ inside, outside }) => inside === items.length && outside === 0),
    moreItemsThanTwins: counts.every(({ inside }) => inside < items.length),
    kinLeft: titled.some(
      ({ item }) => witness.isKin(example, item) && (item.page !== example.page || witness.isCousin(example, item)),
    ),
    titledSiblingLeft: titled.some((rival) => siblings.includes(rival)),
    titledAmidLeft: titled.some(
      ({ item }) => item.page === example.page && item.start > items[0]!.start && item.start < items.at(-1)!.start,
    ),
    fullSiblingLeft: siblings.some(({ presence }) => presence > 0.75),
    shareLeft: titled.length / (titled.length + items.length),
    bestRival: most(rivals, ({ presence }) => presence),
    bestRivalMarkup: most(rivals, ({ markup }) => markup),
    bestRivalPlace: most(rivals, ({ presence, place }) => presence * place),
    rivalLead: Math.max(0, most(rivals, ({ presence }) => presence) - weakest),
    strongRivals: scaled(sum(rivals, ({ presence }) => presence > 0.7)),
    twinAmid: siblings.some(
      ({ item, presence, worstShape }) =>
        presence > 0.45 && worstShape > 0.5 && item.start > items[0]!.start && item.start < items.at(-1)!.start,
    ),
    twinSibling: siblings.some(({ presence, markup }) => presence > 0.6 && markup > 0.6),
    twinRival: rivals.some(({ presence, markup, place }) => presence > 0.8 && markup > 0.6 && place > 0.8),
    bestSibling: most(siblings, ({ presence }) => presence),
    bestSiblingMarkup: most(siblings, ({ markup }) => markup),
    bestSiblingShape: most(siblings, ({ presence, worstShape }) => presence * worstShape),
    siblingsLeft: scaled(sum(siblings, ({ presence }) => presence > 0.5)),
    siblingsAmid: scaled(
      sum(
        siblings,
        ({ item, presence }) => presence > 0.4 && item.start > items[0]!.start && item.start < items.at(-1)!.start,
      ),
    ),
    sameKindLeft: scaled(
      sum(rivals, ({ item, place }) => place > 0.95 && witness.likeness.kindOf(item.page, item.start).marks.size > 0),
    ),
  };
}
