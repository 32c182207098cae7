import { NONE } from "../../../../templates/outline.js";
import { least, mean, most, spread, sum } from "../../../collections.js";
import { obscurity } from "../../labels/spots.js";
import type { Task } from "../../labels/task.js";
import type { Likeness } from "../likeness.js";
import { type Features, prefixed, scaled } from "../model.js";
import { nameFeatures } from "../vocabulary.js";
import { groupFeatures, regularSets } from "./group-features.js";
import type { ItemSet } from "./item-sets.js";
import { leftOutFeatures } from "./left-out-features.js";
import { memberFeatures } from "./member-features.js";
import { outsideFeatures } from "./outside-features.js";
import { recipeFeatures } from "./recipe-features.js";
import { wholePageFeatures } from "./whole-page-features.js";
import { SAMPLE_SIZE, Witness } from "./witness.js";

/** A list with less of a page's text than this is not what the page is about. */
const MAIN_TEXT_SHARE = 0.15;

/** Each set's features, among them how it compares with the finer sets that split its items. */
export function setFeatures(sets: readonly ItemSet[], task: Task, likeness: Likeness): Features[] {
  const witness = new Witness(task, likeness);
  const own = sets.map((set) => ownFeatures(set, witness));
  const regular = regularSets(sets, own, task);
  // A page's main list may go on in another container. A box at its side is more often one of several like it.
  const isMinor = most(regular, ({ features }) => Number(features["textShare"])) < MAIN_TEXT_SHARE;
  return sets.map((set, at) => {
    const asMinor = isMinor && minorFeatures(set, own[at]!, witness);
    return Object.assign(own[at]!, groupFeatures(set, regular), asMinor);
  });
}

function minorFeatures(
  { example, items }: ItemSet,
  { twinsLeft = 0, needsContext = 0 }: Features,
  witness: Witness,
): Features {
  const { page } = example;
  const here = spread(
    items.filter((item) => item.page === page),
    SAMPLE_SIZE,
  );
  return prefixed("minor", {
    anyApart: here.some(({ start }) => page.parentOf(start) !== page.parentOf(example.start)),
    anyFarApart: here.some((item) => !witness.isCousin(example, item)),
    twinsLeft,
    needsContext,
  });
}

function ownFeatures(set: ItemSet, witness: Witness): Features {
  const { seed, items, example, held, sighting } = set;
  const spots = [...held.values()];
  if (!seed) return { wholePage: true, ...wholePageFeatures(set, witness) };
  const { page } = example;
  return {
    run: seed.run,
    slack: seed.slack / 4,
    count: scaled(items.length / witness.task.pages.length),
    single: items.length <= witness.task.pages.length,
    few: items.length <= 3,
    obscurity: mean(spots, obscurity) / 3,
    obscured: sum([...held], ([field, spot]) => obscurity(spot) > least(sighting.spots.get(field)![0]!, obscurity)) / 2,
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
      held.size < sighting.spots.size,
    runOfWrapped:
      seed.run &&
      items.every(
        (item) =>
          item.page.previousSiblings[item.start] === NONE ||
          item.end === item.page.outline.closers[item.page.parentOf(item.start)],
      ),
    listElement: /^(?:tr|li|article|dt)$/.test(page.nameOf(example.start)),
    itemWord: page.classes(example.start).some((name) => nameFeatures(name)["itemWord"]),
    ...outsideFeatures(set, witness),
    ...recipeFeatures(set.recipes),
    ...memberFeatures(set, witness),
    ...leftOutFeatures(set, witness),
  };
}
