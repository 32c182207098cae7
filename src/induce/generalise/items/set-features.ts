import { least, mean, most, remember, sortBy, spread, sum } from "../../collections.js";
import { type Spot, obscurity } from "../../labels/spots.js";
import type { Task } from "../../labels/task.js";
import type { Item, SamplePage } from "../../sample-page.js";
import type { Likeness, Twin } from "../likeness.js";
import { type Features, scaled } from "../model.js";
import { ratio } from "../shapes.js";
import { isAdvert, isAside, nameFeatures } from "../vocabulary.js";
import { type ItemSet, costOf } from "./item-sets.js";

/** Enough items to judge a set by. */
const SAMPLE_SIZE = 60;

const strength = ({ place, shape }: Twin): number => place * (0.5 + shape / 2);
const isStrong = ({ place, shape }: Twin): boolean => place > 0.85 && shape > 0.5;

/** Whether a value stands before an item, where the heading of a group would. */
function isHeadingAbove({ page, holder, last, attribute }: Spot, item: Item): boolean {
  const isHeading = (element: number): boolean =>
    /^(?:h\d|caption|dt|th|legend|summary)$/.test(page.nameOf(element)) ||
    page.attributes(element).has("colspan") ||
    /head/i.test(page.classes(element).join());
  return attribute === undefined && last < item.start && page.lineage(holder).slice(0, 3).some(isHeading);
}

function isInAside({ page, start }: Item): boolean {
  const namesOf = (element: number): string[] => [
    page.nameOf(element),
    page.attributes(element).get("id") ?? "",
    ...page.classes(element),
  ];
  return page
    .lineage(start)
    .slice(0, 6)
    .some((element) => namesOf(element).some(isAside));
}

/** What one item has of the example's. */
interface Evidence {
  readonly markup: number;
  readonly place: number;
  /** For each field, the best of its twins in the item. */
  readonly twins: readonly (Twin | undefined)[];
  readonly presence: number;
  readonly worstShape: number;
  readonly crowded: number;
}

/** Describes sets of items by how alike they are, and by what they leave out. */
export class SetFeatures {
  readonly #task: Task;
  readonly #likeness: Likeness;
  readonly #evidence = new Map<string, Map<SamplePage, Map<number, Evidence>>>();
  readonly #textBefore = new Map<SamplePage, number[]>();

  constructor(task: Task, likeness: Likeness) {
    this.#task = task;
    this.#likeness = likeness;
  }

  /** Each set's features, among them how it compares with the finer sets that split its items. */
  ofAll(sets: readonly ItemSet[]): Features[] {
    const own = sets.map((set) => this.#of(set));
    const lists = new Set(this.#task.fields.flatMap(({ name, list }) => (list ? name : [])));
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
          other.example.page === example.page &&
          other.example.start > example.start &&
          other.example.end <= example.end;
        return isInside && other.held.size >= held.size - 2 && other.items.length > items.length;
      });

      const isInExample = ({ page, start }: Item): boolean =>
        page === example.page && start >= example.start && start < example.end;
      const best = most(finer, ({ set: other, quality }) => (quality * other.held.size) / held.size);
      const bestHere = most(finer, ({ set: other, quality, neighbours }) =>
        neighbours.some(isInExample) ? (quality * other.held.size) / held.size : 0,
      );
      return { ...own[at], [seed ? "finer" : "wholePage.finer"]: best, ...(seed && { finerHere: bestHere }) };
    });
  }

  #of(set: ItemSet): Features {
    const { seed, items, example, held, sighting } = set;
    const spots = [...held.values()];
    const outside = [...sighting.spots].filter(([field]) => !held.has(field)).map(([, [first]]) => first!);
    if (!seed) return { wholePage: true, ...this.#pageFeatures(set) };
    const { page } = example;
    const outsideTwins = outside.map((all) => {
      const nearest = all.findLast(({ first }) => first < example.start) ?? all[0]!;
      return sum(this.#task.pages, (other) => sum(this.#likeness.twinsOf(nearest, other).all, isStrong));
    });
    const [own, context, content, exclusion] = set.recipes[0]!.map(({ conditions }) => conditions[0]!);
    return {
      run: seed.run,
      slack: seed.slack / 4,
      count: scaled(items.length / this.#task.pages.length),
      single: items.length <= this.#task.pages.length,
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
        sum(spots, (spot) => this.#textLength({ page, start: spot.first, end: spot.last + 1 })) /
          (1 + this.#textLength(example)),
      ),
      textShare:
        sum(items, (item) => this.#textLength(item)) /
        (1 + sum(this.#task.pages, (one) => this.#textLength(one.scopeOf(0)))),
      inAside: isInAside(example),
      listElement: /^(?:tr|li|article|dt)$/.test(page.nameOf(example.start)),
      itemWord: page.classes(example.start).some((name) => nameFeatures(name)["itemWord"]),
      outsideAsCommon: mean(outsideTwins, (count) => count >= 0.9 * items.length),
      outsideRarer: mean(outsideTwins, (count) => count > 1 && count < 0.9 * items.length),
      outsideIsHeading: mean(outside, (all) => all.some((spot) => isHeadingAbove(spot, example))),
      holdsHeadings: spots.some((spot) =>
        isHeadingAbove(spot, { ...example, start: most(spots, ({ first }) => first) }),
      ),
      cost: costOf(set.recipes[0]!) / 5,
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
      ...this.#likenessFeatures(set),
      ...this.#leftOutFeatures(set),
    };
  }

  #pageFeatures({ sighting: { page, spots } }: ItemSet): Features {
    const plainest = [...spots.values()].map(([all]) => sortBy(all!, obscurity)[0]!);
    const twinCounts = plainest.map((spot) => sum(this.#likeness.twinsOf(spot, page).all, isStrong));
    return {
      "wholePage.headline": [...spots.values()].some(([all]) =>
        all!.some(({ holder }) => /^(?:h1|title)$/.test(page.nameOf(holder))),
      ),
      "wholePage.loneFields": mean(twinCounts, (count) => count <= 1),
      "wholePage.fewestTwins": scaled(least(twinCounts, (count) => count)),
    };
  }

  #evidenceOf({ example, held }: ItemSet): (item: Item) => Evidence {
    const likeness = this.#likeness;
    const spots = [...held.values()];
    const byPage = remember(this.#evidence, `${example.page.name} ${example.start} ${example.end}`, () => new Map());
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

  #likenessFeatures(set: ItemSet): Features {
    const { example, items } = set;
    const others = this.#likeness.varied(
      items.filter((item) => item !== example),
      SAMPLE_SIZE,
    );
    if (others.length === 0) return {};
    const evidence = others.map(this.#evidenceOf(set));
    const spots = [...set.held.values()];
    const presence = mean(evidence, (one) => one.presence);
    const markup = mean(evidence, (one) => one.markup);
    const shapeAt = (field: number): number => mean(evidence, ({ twins }) => twins[field]?.shape ?? 0);
    const usualShapes = spots.map((_, field) => shapeAt(field));
    // How far an item falls below the others, in the fields that they nearly all have in one shape.
    const oddness = evidence.map(({ twins }) =>
      mean(usualShapes, (usual, field) => Math.max(0, usual - (twins[field]?.shape ?? 0)) * usual),
    );
    const texts = others.map((item) => this.#textLength(item));
    const usualStrong = spots.map((spot) => sum(this.#likeness.twinsOf(spot, example.page).within(example), isStrong));
    return {
      markup,
      leastMarkup: least(evidence, (one) => one.markup),
      markupGap: markup - least(evidence, (one) => one.markup),
      unlike: mean(evidence, (one) => one.markup < 0.35),
      presence,
      leastPresence: least(evidence, (one) => one.presence),
      presenceGap: presence - least(evidence, (one) => one.presence),
      hollow: mean(evidence, (one) => one.presence < 0.4),
      anyEmpty: evidence.some((one) => one.presence < 0.15),
      lacksFirstField: mean(evidence, ({ twins }) => !twins[0] || twins[0].shape === 0),
      anyLacksFirstField: evidence.some(({ twins }) => !twins[0] || twins[0].shape === 0),
      rarestField: least(
        spots.map((_, field) => mean(evidence, ({ twins }) => twins[field] !== undefined)),
        (share) => share,
      ),
      worstShape: mean(evidence, (one) => one.worstShape),
      oddest: most(oddness, (odd) => odd),
      oddEnds: Math.max(oddness[0]!, oddness.at(-1)!) - most(oddness.slice(1, -1), (odd) => odd),
      crowded: mean(evidence, (one) => one.crowded),
      mostCrowded: most(evidence, (one) => one.crowded),
      oddShare: mean(oddness, (odd) => odd > 0.2),
      oddestShape: most(evidence, ({ twins }) =>
        most(usualShapes, (usual, field) => (twins[field] && usual > 0.8 ? usual - twins[field].shape : 0)),
      ),
      exampleCrowded: scaled(least(usualStrong, (count) => Math.max(0, count - 1))),
      place: mean(evidence, (one) => one.place),
      leastPlace: least(evidence, (one) => one.place),
      anyElsewhere: evidence.some((one) => one.place < 0.6),
      elsewhereAndOdd: most(evidence, (one) => (1 - one.place) * (1 - one.presence) * 4),
      anyHollow: evidence.some((one) => one.presence < 0.55),
      anyUnlike: evidence.some((one) => one.markup < 0.3),
      anyOdd: oddness.some((odd) => odd > 0.2),
      anyInAside: !isInAside(example) && others.some(isInAside),
      foreignKind: others.some(
        ({ page, start }) =>
          this.#likeness.ofKinds(
            this.#likeness.kindOf(page, start),
            this.#likeness.kindOf(example.page, example.start),
          ) === 0,
      ),
      sameParent: mean(
        others,
        (item) => item.page !== example.page || item.page.parentOf(item.start) === example.page.parentOf(example.start),
      ),
      sameKind: mean(
        others,
        (item) => this.#likeness.kindOf(item.page, item.start) === this.#likeness.kindOf(example.page, example.start),
      ),
      textRatio: mean(texts, (length) => ratio(length, this.#textLength(example))),
      leastText: least(texts, (length) => length) / (1 + mean(texts, (length) => length)),
      cutShort: mean(others, ({ page, start, end }) => end < page.outline.closers[start]!),
      exampleCutShort: example.end < example.page.outline.closers[example.start]!,
      adverts: others.some(({ page, start }) =>
        page
          .lineage(start)
          .slice(0, 3)
          .some((element) => page.classes(element).some(isAdvert)),
      ),
      distinct:
        new Set(evidence.map(({ twins }, at) => (twins[0] ? others[at]!.page.text(twins[0].element) : at))).size /
        others.length,
    };
  }

  #leftOutFeatures(set: ItemSet): Features {
    const { example, items, held, seed } = set;
    const covered = new Map(this.#task.pages.map((page) => [page, new Uint8Array(page.whole.end + 1)]));
    for (const { page, start, end } of items) covered.get(page)!.fill(1, start, Math.max(end, start + 1));
    const counts = [...held.values()].map((spot) => {
      const count = { inside: 0, outside: 0 };
      for (const [page, tags] of covered) {
        for (const twin of this.#likeness.twinsOf(spot, page).all)
          if (isStrong(twin)) count[tags[twin.element] ? "inside" : "outside"]++;
      }
      return count;
    });
    const lists = new Set(this.#task.fields.flatMap(({ name, list }) => (list ? name : [])));
    const perItem = [...held.keys()].flatMap((field, at) =>
      lists.has(field) ? [] : counts[at]!.inside / items.length,
    );
    const coverage = counts.map(({ inside, outside }) => (inside + outside === 0 ? 1 : inside / (inside + outside)));

    const parents = new Set(
      items.filter((item) => item.page === example.page).map(({ page, start }) => page.parentOf(start)),
    );
    const apart = [...covered].flatMap(([page, tags]) =>
      page
        .named(example.page.nameOf(example.start))
        .filter((element) => {
          const end = page.outline.closers[element]!;
          return (
            !seed!.run &&
            !tags[element] &&
            end - element < 4 * (example.end - example.start) + 8 &&
            !tags.subarray(element, end).includes(1)
          );
        })
        .map((element) => page.scopeOf(element)),
    );
    const evidenceOf = this.#evidenceOf(set);
    const rivals = apart.map((item) => ({ item, ...evidenceOf(item) })).filter(({ presence }) => presence > 0.2);
    const siblings = rivals.filter(
      ({ item }) => item.page === example.page && parents.has(item.page.parentOf(item.start)),
    );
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
        sum(rivals, ({ item, place }) => place > 0.95 && this.#likeness.kindOf(item.page, item.start).marks.size > 0),
      ),
    };
  }

  #textLength({ page, start, end }: Item): number {
    const before = remember(this.#textBefore, page, () => {
      const lengths = [0];
      for (let tag = 0; tag < page.whole.end; tag++) lengths.push(lengths[tag]! + page.piece(tag).length);
      return lengths;
    });
    return before[end]! - before[start]!;
  }
}
