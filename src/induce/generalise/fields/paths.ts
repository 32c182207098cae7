import { NONE } from "../../../../templates/outline.js";
import type { Path, Step } from "../../../grammar/grammar.js";
import type { Item, SamplePage } from "../../sample-page.js";
import { bare, landmarksOf, stepTo } from "../landmarks.js";
import { type Features, type Scorer, type Traits, prefixed } from "../model.js";
import { type Hop, hopsOf, nthOf } from "./hops.js";
import type { FieldProblem } from "./problem.js";
import type { Source } from "./sources.js";

export interface PathCandidate {
  readonly path: Path;
  readonly traits: Traits;
}

/** How many enclosing elements are tried as the first step of a path. */
const MAX_ANCHORS = 6;

const [ALONE, COUNTED, CHILD] = [{ alone: true }, { counted: true }, { child: true }];

/** Short paths from the start of a scope to a source's element. */
export function pathsTo(source: Source, scope: Item, problem: FieldProblem): PathCandidate[] {
  const { page, start } = scope;
  const { element } = source;
  if (element === start) return [{ path: [], traits: [{ itself: true }] }];
  const hopsTo = (target: number): Hop[] => hopsOf(target, source, scope, problem);
  const step = ({ landmark, filters }: Hop, axis: Step["axis"]): Step => stepTo(landmark, axis, ...filters);
  const candidates: PathCandidate[] = [];

  const leaves = hopsTo(element).map((hop) => ({
    hop,
    features: prefixed("leaf", hop.features),
    inside: step(hop, "inside"),
    child: step(hop, "child"),
  }));
  const plainLeaves = leaves.filter(({ hop }, rank) => rank < 2 || hop.features["nth"] || hop.features["nthLast"]);
  for (const { features, inside } of leaves) candidates.push({ path: [inside], traits: [features, ALONE] });

  const ancestors = page.lineage(element, start + 1).slice(1);
  const top = ancestors.at(-1) ?? element;
  const lead = leadTo(page, start, top);
  const chain = (elements: number[], counted: boolean): Step[] =>
    elements.toReversed().map((one) => stepTo(bare(page.nameOf(one)), "child", ...(counted ? [nthOf(page, one)] : [])));

  // From the item's first element, child by child.
  if (lead && start > 0 && ancestors.length <= 4) {
    const inner = lead.length > 0 ? ancestors.slice(0, -1) : ancestors;
    const features = { rooted: true, siblings: lead.length / 3, steps: inner.length / 3 };
    if (lead.length > 0 && top === element) candidates.push({ path: lead, traits: [features] });
    else {
      for (const leaf of inner.length === 0 ? leaves : plainLeaves) {
        candidates.push({
          path: [...lead, ...chain(inner, false), leaf.child],
          traits: [leaf.features, features],
        });
        if (inner.length === 0) continue;
        candidates.push({
          path: [...lead, ...chain(inner, true), leaf.child],
          traits: [leaf.features, features, COUNTED],
        });
        if (lead.length > 0)
          candidates.push({ path: [...lead, leaf.inside], traits: [leaf.features, { siblings: lead.length / 3 }] });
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
    const anchored = { anchored: true, "anchor.distance": Math.min(level, 6) / 3 };
    for (const { steps, features } of [...anchorSteps(hopsTo(anchor), isChild), ...siblingSteps(anchor)]) {
      for (const leaf of plainLeaves) {
        const traits = [leaf.features, features, anchored];
        if (leaf.hop.filters.length === 0 || level > 0) candidates.push({ path: [...steps, leaf.inside], traits });
        if (level > 1 || (level === 1 && leaf.hop.landmark.wording !== "")) continue;
        candidates.push({
          path: [...steps, ...chain(ancestors.slice(0, level), false), leaf.child],
          traits: [...traits, CHILD],
        });
      }
    }
  }
  for (const { steps, features } of siblingSteps(element))
    candidates.push({ path: steps, traits: [features, { besideAnchor: true }] });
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

/** The names that some features have on a path's last step and on its anchor. */
export const ofBothSteps = (...names: string[]): string[] =>
  names.flatMap((name) => [`leaf.${name}`, `anchor.${name}`]);

const dear = ofBothSteps("present", "otherAttribute", "content", "look", "layout", "nthLast", "longNumber");
const cheap = ofBothSteps("class", "caption", "hint");

/** What a path's landmarks add to its length, counted in steps. Those by a class or a caption take some off. */
export const stepCosts: Scorer = Object.fromEntries([
  ...dear.map((name) => [name, 1] as const),
  ...cheap.map((name) => [name, -0.5] as const),
]);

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
