import { least, mean, most, sum } from "../../../collections.js";
import { type Features, scaled } from "../model.js";
import { ratio } from "../shapes.js";
import { isAdvert } from "../vocabulary.js";
import type { ItemSet } from "./item-sets.js";
import { headerFeatures, strangerFeatures } from "./stranger-features.js";
import { SAMPLE_SIZE, type Witness, isStrong } from "./witness.js";

/** How like the example a set's other items are, on the whole and at the worst. */
export function memberFeatures(set: ItemSet, witness: Witness): Features {
  const { example, items } = set;
  const others = witness.likeness.varied(
    items.filter((item) => item !== example),
    SAMPLE_SIZE,
  );
  if (others.length === 0) return {};
  const evidence = others.map(witness.evidenceOf(set));
  const spots = [...set.held.values()];
  const presence = mean(evidence, (one) => one.presence);
  const markup = mean(evidence, (one) => one.markup);
  const shapeAt = (field: number): number => mean(evidence, ({ twins }) => twins[field]?.shape ?? 0);
  const usualShapes = spots.map((_, field) => shapeAt(field));
  // How far an item falls below the others, in the fields that they nearly all have in one shape.
  const oddness = evidence.map(({ twins }) =>
    mean(usualShapes, (usual, field) => Math.max(0, usual - (twins[field]?.shape ?? 0)) * usual),
  );
  const texts = others.map((item) => witness.textLength(item));
  const usualStrong = spots.map((spot) => sum(witness.likeness.twinsOf(spot, example.page).within(example), isStrong));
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
    // The longer a list, the likelier that one of its own items is odd.
    "short.anyOdd": others.length < 12 && oddness.some((odd) => odd > 0.2),
    oddFirst: others[0]!.start < example.start ? Math.max(0, oddness[0]! - most(oddness.slice(1), (odd) => odd)) : 0,
    anyInAside: !witness.isInAside(example) && others.some((item) => witness.isInAside(item)),
    foreignKind: others.some(
      ({ page, start }) =>
        witness.likeness.ofKinds(
          witness.likeness.kindOf(page, start),
          witness.likeness.kindOf(example.page, example.start),
        ) === 0,
    ),
    sameParent: mean(
      others,
      (item) => item.page !== example.page || item.page.parentOf(item.start) === example.page.parentOf(example.start),
    ),
    sameKind: mean(
      others,
      (item) => witness.likeness.kindOf(item.page, item.start) === witness.likeness.kindOf(example.page, example.start),
    ),
    textRatio: mean(texts, (length) => ratio(length, witness.textLength(example))),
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
    ...strangerFeatures(set, others, evidence, witness),
    ...headerFeatures(set, others, evidence),
  };
}
