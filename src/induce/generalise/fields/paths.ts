import { NONE } from "../../../../templates/outline.js";
import type { Filter, Path, Step } from "../../../grammar/grammar.js";
import { sum } from "../../../collections.js";
import type { Spot } from "../../labels/spots.js";
import type { Item, SamplePage } from "../../sample-page.js";
import {
  captionFeatures,
  columnCaptions,
  measureCaption,
  openingCaption,
  openingPiece,
  precedingCaption,
  precedingPiece,
} from "../captions.js";
import { type Landmark, bare, landmarksOf, stepTo } from "../landmarks.js";
import { type Features, prefixed, scaled } from "../model.js";
import { hints } from "../vocabulary.js";
import type { Source } from "./sources.js";

export interface PathCandidate {
  readonly path: Path;
  readonly features: Features;
}

/** A step to one element, not yet hung on an axis. */
interface Hop {
  readonly landmark: Landmark;
  readonly filters: Filter[];
  readonly features: Features;
}

/** How many enclosing elements are tried as the first step of a path. */
const MAX_ANCHORS = 6;

/** Short paths from the start of a scope to a source's element. */
export function pathsTo(source: Source, scope: Item, field: string, otherFields: readonly Spot[]): PathCandidate[] {
  const { page, start } = scope;
  const { element } = source;
  if (element === start) return [{ path: [], features: { itself: true } }];
  const hopsTo = (target: number): Hop[] => hopsOf(page, target, source, scope, field, otherFields);
  const step = ({ landmark, filters }: Hop, axis: Step["axis"]): Step => stepTo(landmark, axis, ...filters);
  const candidates: PathCandidate[] = [];

  const leaves = hopsTo(element).map((hop) => ({
    hop,
    features: prefixed("leaf", hop.features),
    inside: step(hop, "inside"),
    child: step(hop, "child"),
  }));
  const plainLeaves = leaves.filter(({ hop }, rank) => rank < 2 || hop.features["nth"] || hop.features["nthLast"]);
  for (const { features, inside } of leaves)
    candidates.push({ path: [inside], features: { ...features, alone: true } });

  const ancestors = page.lineage(element, start + 1).slice(1);
  const top = ancestors.at(-1) ?? element;
  const lead = leadTo(page, start, top);
  const chain = (elements: number[], counted: boolean): Step[] =>
    elements.toReversed().map((one) => stepTo(bare(page.nameOf(one)), "child", ...(counted ? [nthOf(page, one)] : [])));

  // From the item's first element, child by child.
  if (lead && start > 0 && ancestors.length <= 4) {
    const inner = lead.length > 0 ? ancestors.slice(0, -1) : ancestors;
    const features = { rooted: true, siblings: lead.length / 3, steps: inner.length / 3 };
    if (lead.length > 0 && top === element) candidates.push({ path: lead, features });
    else {
      for (const leaf of inner.length === 0 ? leaves : plainLeaves) {
        candidates.push({
          path: [...lead, ...chain(inner, false), leaf.child],
          features: { ...leaf.features, ...features },
        });
        if (inner.length === 0) continue;
        candidates.push({
          path: [...lead, ...chain(inner, true), leaf.child],
          features: { ...leaf.features, ...features, counted: true },
        });
        if (lead.length > 0)
          candidates.push({ path: [...lead, leaf.inside], features: { ...leaf.features, siblings: lead.length / 3 } });
      }
    }
  }

  // From an enclosing element, or from the sibling before one.
  const anchors = ancestors.filter(
    (one, level) => level < 3 || one === top || page.nameOf(one) === "td" || landmarksOf(page, one).length > 1,
  );
  for (const anchor of anchors.slice(0, MAX_ANCHORS)) {
    const level = ancestors.indexOf(anchor);
    const isChild = page.parentOf(anchor) === start && start > 0;
    for (const { steps, features } of [...anchorSteps(hopsTo(anchor), isChild), ...siblingSteps(anchor)]) {
      const described = { ...features, anchored: true, "anchor.distance": Math.min(level, 6) / 3 };
      for (const leaf of plainLeaves) {
        const both = { ...leaf.features, ...described };
        if (leaf.hop.filters.length === 0 || level > 0)
          candidates.push({ path: [...steps, leaf.inside], features: both });
        if (level > 1 || (level === 1 && leaf.hop.landmark.wording !== "")) continue;
        candidates.push({
          path: [...steps, ...chain(ancestors.slice(0, level), false), leaf.child],
          features: { ...both, child: true },
        });
      }
    }
  }
  for (const { steps, features } of siblingSteps(element))
    candidates.push({ path: steps, features: { ...features, besideAnchor: true } });
  return candidates;

  function anchorSteps(hops: Hop[], isChild: boolean): { steps: Step[]; features: Features }[] {
    return hops
      .filter((hop, rank) => rank < 4 || hop.filters.length > 0)
      .map((hop) => ({
        steps: [step(hop, isChild && hop.filters.length > 0 ? "child" : "inside")],
        features: prefixed("anchor", hop.features),
      }));
  }

  /** Steps to an element by way of the one or two siblings before it. */
  function siblingSteps(target: number): { steps: Step[]; features: Features }[] {
    const steps = [stepTo(bare(page.nameOf(target)), "next")];
    let sibling = page.previousSiblings[target]!;
    if (
      sibling > start &&
      page.text(sibling) === "" &&
      page.previousSiblings[sibling]! > start &&
      page.nameOf(sibling) === "td"
    ) {
      steps.unshift(stepTo(bare("td"), "next"));
      sibling = page.previousSiblings[sibling]!;
    }
    if (sibling <= start) return [];
    return hopsTo(sibling)
      .filter((hop, rank) => (hop.filters.length === 0 ? rank < 3 : hop.features["says"] || hop.features["has"]))
      .map((hop) => ({
        steps: [step(hop, "inside"), ...steps],
        features: { ...prefixed("anchor", hop.features), sibling: true },
      }));
  }
}

/** Orders the paths where not all can be tried: short ones first, and those by a class or a caption. */
export function costOfPath(path: Path, features: Features): number {
  const count = (...names: string[]): number =>
    sum(names, (name) => Number(features[`leaf.${name}`] ?? 0) + Number(features[`anchor.${name}`] ?? 0));
  return (
    (path.length +
      count("present", "otherAttribute", "content", "look", "layout", "nthLast", "longNumber") -
      count("class", "caption", "hint") / 2) /
    3
  );
}

/** The steps along a run from its first element to `top`; none if `top` is a child of that element. */
function leadTo(page: SamplePage, start: number, top: number): Step[] | undefined {
  const lead: Step[] = [];
  if (page.parentOf(top) === start) return lead;
  for (
    let sibling = page.outline.nextSibling(start);
    sibling !== NONE && lead.length < 4;
    sibling = page.outline.nextSibling(sibling)
  ) {
    lead.push(stepTo(bare(page.nameOf(sibling)), "next"));
    if (sibling === top) return lead;
  }
  return undefined;
}

function nthOf(page: SamplePage, element: number): Filter {
  return { kind: "nth", position: page.positions[element]! };
}

function hopsOf(
  page: SamplePage,
  element: number,
  source: Source,
  scope: Item,
  field: string,
  otherFields: readonly Spot[],
): Hop[] {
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
    return scope.start === 0 ? { unique: count === 1, common: scaled(count - 1) } : {};
  };
  const recurs = (landmark: Landmark): boolean => page.matching(stepTo(landmark, "inside")).length > 1;
  // What an image or a link says of itself changes with the value, unless it says the same in other items.
  const landmarks = landmarksOf(page, element).filter((landmark) => {
    const { content, present, icon, linkEnding } = landmark.features;
    return present || !(icon || linkEnding || (content && element === source.element)) || recurs(landmark);
  });
  const hops: Hop[] = landmarks.map((landmark) => ({
    landmark,
    filters: [],
    features: { ...landmark.features, ...kind, ...rarity(landmark), hint: hints(landmark.wording || name, field) },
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
    add({ kind: filterKind, label }, described);
    if (landmarks[1]?.features["class"] && filterKind !== "under")
      add({ kind: filterKind, label }, described, landmarks[1]);
  };

  const position = page.positions[element]!;
  let count = position;
  for (
    let next = page.outline.nextSibling(element);
    next !== NONE && count < position + 3;
    next = page.outline.nextSibling(next)
  ) {
    if (page.nameOf(next) === name) count++;
  }
  if (count > 1) add(nthOf(page, element), { nth: true, first: position === 1, position: scaled(position - 1) });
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
  if (!inValue && !isValue(openingPiece(page, element)))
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
