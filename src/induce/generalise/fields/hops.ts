import { NONE } from "../../../../templates/outline.js";
import type { Filter } from "../../../grammar/grammar.js";
import type { Item, SamplePage } from "../../sample-page.js";
import {
  captionFeatures,
  columnCaptions,
  inEitherNumber,
  measureCaption,
  openingCaption,
  openingPiece,
  precedingCaption,
  precedingPiece,
} from "../captions.js";
import { type Landmark, bare, landmarksOf, stepTo } from "../landmarks.js";
import { type Features, prefixed, scaled } from "../model.js";
import { hints, wordsIn } from "../vocabulary.js";
import type { FieldProblem } from "./problem.js";
import type { Source } from "./sources.js";

/** A step to one element, not yet hung on an axis. */
export interface Hop {
  readonly landmark: Landmark;
  readonly filters: Filter[];
  readonly features: Features;
}

/** The ways to know an element: by its tag, its position, a caption or an icon. */
export function hopsOf(
  element: number,
  source: Source,
  scope: Item,
  { name: field, otherFields, typed, items, list }: FieldProblem,
): Hop[] {
  const { page } = scope;
  const name = page.nameOf(element);
  const kind = {
    stress: /^(?:b|strong|em|i|u|small|font)$/.test(name),
    cell: name === "td" || name === "th",
    heading: /^h\d$/.test(name),
    h1: name === "h1",
    link: name === "a",
    plain: name === "div" || name === "span",
  };
  const rarity = (landmark: Landmark): Features => {
    const count = page.matching(stepTo(landmark, "inside")).length;
    if (scope.start === 0) return { unique: count === 1, common: scaled(count - 1) };
    return landmark.wording === "" ? {} : { surplus: scaled(Math.max(0, count / items.length - 1)) };
  };
  const recurs = (landmark: Landmark): boolean => page.matching(stepTo(landmark, "inside")).length > 1;
  // What an image or a link says of itself changes with the value, unless it says the same in other items.
  const landmarks = landmarksOf(page, element).filter((landmark) => {
    const { content, present, icon, linkEnding } = landmark.features;
    return present || !(icon || linkEnding || (content && element === source.element)) || recurs(landmark);
  });
  const valueWords = source.spot.attribute ? [] : wordsIn(typed[0]!.slice(0, 80)).filter(({ length }) => length > 2);
  const hops: Hop[] = landmarks.map((landmark) => ({
    landmark,
    filters: [],
    features: {
      ...landmark.features,
      ...kind,
      ...rarity(landmark),
      ...(landmark.wording === "" && bareFeatures(name, landmarks)),
      hint: hints(landmark.wording || name, field),
      spellsValue: wordsIn(landmark.wording).some((word) => valueWords.includes(word)),
    },
  }));
  const add = (filter: Filter, features: Features, landmark = landmarks[0]!): void => {
    hops.push({
      landmark,
      filters: [filter],
      features: { ...(landmark.wording && landmark.features), ...kind, ...features },
    });
  };
  const addCaption = (
    filterKind: "says" | "follows" | "under",
    label: string | undefined,
    features: Features = {},
  ): void => {
    // With one item there is no other to show that a text recurs, so it must look like a caption.
    const looksLikeOne = (text: string): boolean =>
      /[:：]$/.test(text) || hints(text, field) > 0 || Boolean(features["stressed"] ?? true);
    if (!label || (scope.start === 0 && source.from === "item" && !looksLikeOne(label))) return;
    const described = {
      [filterKind]: true,
      caption: true,
      ...prefixed("caption", captionFeatures(label)),
      ...features,
      hint: hints(label, field),
    };
    const filter = { kind: filterKind, label: list && filterKind !== "under" ? inEitherNumber(label) : label };
    add(filter, described);
    if (landmarks[1]?.features["class"] && filterKind !== "under") add(filter, described, landmarks[1]);
  };

  const position = page.positions[element]!;
  let count = position;
  for (
    let later = page.outline.nextSibling(element);
    later !== NONE && count < position + 3;
    later = page.outline.nextSibling(later)
  ) {
    if (page.nameOf(later) === name) count++;
  }
  if (count > 1)
    add(nthOf(page, element), { nth: true, column: kind.cell, first: position === 1, position: scaled(position - 1) });
  if (count > 1 && count < position + 3)
    add({ kind: "nth", position: position - count - 1 }, { nthLast: true, last: count === position });

  const isCaption = element < source.spot.first && page.outline.closers[element]! <= source.spot.first;
  // What a link says, such as "Full text", is a caption for where it leads.
  const namesAttribute = source.spot.attribute !== undefined && !isCaption;
  const inValue =
    !isCaption && !namesAttribute && source.spot.whole && precedingPiece(page, source.spot.first, element) === NONE;
  // Another field's value is no caption, though it may be the same in every item here.
  const isValue = (tag: number): boolean =>
    otherFields.some(({ first, last, whole, attribute }) => whole && !attribute && first <= tag && tag <= last);
  const opening = openingCaption(page, element);
  const holdsValue = !source.spot.attribute && opening?.includes(typed[0]!.slice(0, 12));
  if (!inValue && !holdsValue && !isValue(openingPiece(page, element)))
    addCaption("says", opening, {
      ownElement: isCaption,
      linkText: namesAttribute && name === "a",
      namesField: hints(opening ?? "", field) > 0,
    });
  const measure = inValue && !source.spot.attribute && count > 1 && measureCaption(page, element);
  if (measure) addCaption("says", measure, { measure: true });
  const before = precedingPiece(page, element, scope.start);
  if (before !== NONE && !isValue(before)) {
    const owner = page.nameOf(page.outline.owners[before]!);
    addCaption("follows", precedingCaption(page, element, scope.start), {
      inLink: page
        .lineage(page.outline.owners[before]!)
        .slice(0, 3)
        .some((one) => page.nameOf(one) === "a"),
      stressed: /^(?:dt|th|b|strong|label|h[2-6])$/.test(owner),
    });
  }
  if (page.parentOf(element) >= scope.start && scope.start > 0)
    for (const header of columnCaptions(page, element)) addCaption("under", header);

  // A caption may also come after its value, as a unit does.
  const next = page.outline.nextSibling(element);
  const trailing =
    next !== NONE &&
    next < scope.end &&
    element === source.element &&
    /\d/.test(typed[0]!) &&
    !isValue(openingPiece(page, next)) &&
    openingCaption(page, next);
  if (trailing) {
    const path = [stepTo(bare(page.nameOf(next)), "next", { kind: "says", label: trailing })];
    const described = prefixed("caption", captionFeatures(trailing));
    add({ kind: "has", path }, { ...described, caption: true, trailing: true, hint: hints(trailing, field) });
  }

  // An icon or a marked child may be all that tells one of several like elements from the rest.
  const child = page.outline.firstChild(element);
  if (
    child !== NONE &&
    (namesAttribute ? name === "a" : count > 1 && page.outline.tagAfter(child) <= source.spot.first)
  ) {
    const inner = page.outline.firstChild(child);
    for (const sign of [child, ...(inner === NONE ? [] : [inner])].flatMap((one) =>
      landmarksOf(page, one).slice(1, 4),
    )) {
      add(
        { kind: "has", path: [stepTo(sign, "inside")] },
        { has: true, hint: hints(sign.wording, field), ...prefixed("has", rarity(sign)) },
      );
    }
  }
  return hops;
}

export function nthOf(page: SamplePage, element: number): Filter {
  return { kind: "nth", position: page.positions[element]! };
}

/** What a tag's name alone is worth depends on the name, and on what else the element could be known by. */
function bareFeatures(name: string, landmarks: readonly Landmark[]): Features {
  return {
    bareBox: /^(?:div|span|font)$/.test(name),
    bareStress: /^(?:b|strong|em|i|u|small|su[bp])$/.test(name),
    bareLink: name === "a",
    bareHeading: /^h\d$/.test(name),
    barePart: /^(?:p|li|td|ul)$/.test(name),
    bareButNamed: landmarks.some(({ features, cost }) => features["class"] && cost < 2),
  };
}
