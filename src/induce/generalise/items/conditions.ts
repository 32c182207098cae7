import { NONE } from "../../../../templates/outline.js";
import type { Filter, Path, Step } from "../../../grammar/grammar.js";
import { printFilter } from "../../../grammar/print.js";
import type { TagTest } from "../../../html/tag-test.js";
import { sortBy, uniqueBy } from "../../../collections.js";
import type { Spot } from "../../labels/spots.js";
import type { Item, SamplePage } from "../../sample-page.js";
import { captionFeatures, openingCaption, precedingCaption } from "../captions.js";
import { type Landmark, bare, landmarksOf, stepTo } from "../landmarks.js";
import { type Features, prefixed } from "../model.js";
import { isWord, patternOf, tokenise } from "../shapes.js";
import { isAdvert } from "../vocabulary.js";
import { heldSpots } from "./held.js";
import type { Seed } from "./seeds.js";

/** One thing that is true of the example's item. A rule for items is one condition of each role. */
export interface Condition {
  readonly features: Features;
  readonly cost: number;
  /** The test on the item's own tag. */
  readonly test?: TagTest;
  /** The way to the item, and how the item hangs from its last step. */
  readonly context?: { readonly path: Path; readonly axis: Step["axis"] };
  readonly topSkip?: Path;
  readonly filters?: readonly Filter[];
  readonly trash?: readonly Path[];
}

export const noCondition: Condition = { features: {}, cost: 0 };

/** How many enclosing elements are tried as the list's container. */
const CONTAINER_DEPTH = 7;
/** The cost of leaving out a rejected item by its own words, which keeps others of its kind in. */
const LAST_RESORT = 15;
const containerNames = /^(?:main|table|thead|ol|ul|dl|blockquote|article|section|form|center)$/;

export function ownConditions({ reach: { page, start } }: Seed): Condition[] {
  const landmarks = landmarksOf(page, start);
  const single = landmarks.map(({ test, features, cost }) => ({ test, features: prefixed("own", features), cost }));
  const classes = landmarks.filter(({ features }) => features["class"]).slice(0, 4);
  const pairs = classes.flatMap((first, index) =>
    classes.slice(index + 1).map((second) => ({
      test: { name: first.test.name, attributes: [...first.test.attributes, ...second.test.attributes] },
      features: { ...prefixed("own", { ...first.features, ...second.features }), "own.twoClasses": true },
      cost: first.cost + second.cost + 1,
    })),
  );
  return [...single, ...pairs];
}

export function contextConditions({ reach: { page, start }, run }: Seed): Condition[] {
  const conditions = [noCondition];
  const add = (path: Path, axis: Step["axis"], landmark: Landmark, features: Features, cost: number): void => {
    const all = { ...landmark.features, ...features, any: true, [axis]: true };
    conditions.push({ context: { path, axis }, features: prefixed("context", all), cost: 1 + landmark.cost + cost });
  };
  const ancestors = page.lineage(start).slice(1, CONTAINER_DEPTH + 1);
  for (const [level, ancestor] of ancestors.entries()) {
    const name = page.nameOf(ancestor);
    const between = ancestors
      .slice(0, level)
      .reverse()
      .map((element) => stepTo(bare(page.nameOf(element)), "child"));
    const place = { distance: level / CONTAINER_DEPTH, parent: level === 0, container: containerNames.test(name) };
    for (const landmark of landmarksOf(page, ancestor).slice(0, level < 2 ? 6 : 4)) {
      const step = stepTo(landmark, "inside");
      if (level <= 2) add([step, ...between], "child", landmark, { ...place, chain: level / 2 }, level / 2);
      if (landmark.wording !== "" || place.container) add([step], "inside", landmark, place, level / 4);
    }
    if (level > 2) continue;
    const caption = precedingCaption(page, ancestor);
    const header = name === "table" ? openingCaption(page, ancestor, start) : undefined;
    const filters: [Filter, Features][] = [[{ kind: "nth", position: page.positions[ancestor]! }, { nth: true }]];
    if (caption)
      filters.push([
        { kind: "follows", label: caption },
        { follows: true, ...captionFeatures(caption) },
      ]);
    if (header)
      filters.push([
        { kind: "says", label: header },
        { says: true, ...captionFeatures(header) },
      ]);
    for (const [filter, features] of filters) {
      add(
        [stepTo(bare(name), "inside", filter), ...between],
        "child",
        bare(name),
        { ...place, ...features },
        2 + level,
      );
    }
  }
  const previous = page.previousSiblings[start]!;
  if (run && previous !== NONE) {
    for (const landmark of landmarksOf(page, previous).slice(0, 3))
      add([stepTo(landmark, "inside")], "next", landmark, {}, 1);
  }
  return [...conditions, ...topSkips(page, start)];
}

/** The list may start after a heading or an element with an id. */
function topSkips(page: SamplePage, start: number): Condition[] {
  const conditions: Condition[] = [];
  for (let element = start - 1; element > 0 && conditions.length < 3; element--) {
    if (!page.isElement(element) || !/^h[1-3r]$/.test(page.nameOf(element)) || page.outline.closers[element]! > start)
      continue;
    const first = landmarksOf(page, element).find(
      (landmark) => page.matching(stepTo(landmark, "inside"))[0] === element,
    );
    if (!first) continue;
    const features = prefixed("context", { ...first.features, any: true, topSkip: true });
    conditions.push({ topSkip: [stepTo(first, "inside")], features, cost: 4 + first.cost });
  }
  return conditions;
}

/** What the example's item holds, and so other items may have to. */
export function contentConditions(seed: Seed): Condition[] {
  const { page, start } = seed.reach;
  const conditions: Condition[] = [];
  const add = (filter: Filter, features: Features, cost: number): void => {
    conditions.push({ filters: [filter], features: prefixed("has", { ...features, any: true }), cost: 1 + cost });
  };
  const held = [...heldSpots(seed.sighting, seed.reach).values()];
  for (const [index, spot] of held.entries()) {
    const field = { firstField: index === 0, lateField: index / held.length, link: spot.attribute === "href" };
    for (const [path, features, cost] of waysTo(seed, spot))
      add({ kind: "has", path }, { ...features, ...field }, cost + index / 4);
  }
  const children = page.select([stepTo(bare("td"), "child")], page.scopeOf(start));
  if (children.length > 1) {
    add(
      { kind: "has", path: [stepTo(bare("td"), "child", { kind: "nth", position: children.length })] },
      { lastCell: true },
      2,
    );
  }
  const next = page.outline.nextSibling(start);
  if (seed.run && next !== NONE) {
    for (const landmark of landmarksOf(page, next).slice(0, 3)) {
      add(
        { kind: "has", path: [stepTo(landmark, "next")] },
        { ...landmark.features, sibling: true },
        1 + landmark.cost,
      );
    }
  }
  const caption = openingCaption(page, start);
  if (caption) add({ kind: "says", label: caption }, { ownCaption: true, ...captionFeatures(caption) }, 3);
  return [noCondition, ...uniqueBy(conditions, ({ filters }) => printFilter(filters![0]!))];
}

/** Paths from the item's first element to a value's element, or to one on the way there. */
function waysTo({ reach: { page, start } }: Seed, spot: Spot): [Path, Features, number][] {
  const lineage = page.lineage(spot.holder, start).reverse();
  const top = lineage[0];
  if (top === undefined) return [];
  const lead: Step[] = [];
  for (let sibling = start; sibling !== top; lead.push(stepTo(bare(page.nameOf(sibling)), "next"))) {
    sibling = page.outline.nextSibling(sibling);
    if (sibling === NONE || lead.length === 3) return [];
  }
  const inner = lineage.slice(1);
  const ways: [Path, Features, number][] = [];
  const add = (steps: Step[], features: Features, cost: number): void => {
    ways.push([
      [...lead, ...steps],
      { ...features, sibling: lead.length > 0, steps: steps.length / 4 },
      cost + lead.length,
    ]);
  };
  const chain = (elements: number[]): Step[] =>
    elements.map((element) => {
      const position: Filter[] =
        page.nameOf(element) === "td" ? [{ kind: "nth", position: page.positions[element]! }] : [];
      return stepTo(bare(page.nameOf(element)), "child", ...position);
    });

  for (const [level, element] of inner.entries()) {
    const isHolder = element === spot.holder;
    if (level > 0 && level < inner.length - 3) continue;
    for (const landmark of landmarksOf(page, element).slice(0, isHolder ? 5 : 3)) {
      const features = { ...landmark.features, holder: isHolder };
      add([stepTo(landmark, "inside")], features, landmark.cost + 0.5);
      if (level > 3) continue;
      const outer = inner.slice(0, level).map((one) => stepTo(bare(page.nameOf(one)), "child"));
      add([...outer, stepTo(landmark, "child")], { ...features, child: true }, landmark.cost + 0.5 + level / 2);
    }
  }
  if (inner.length > 0 && inner.length <= 4) {
    if (page.nameOf(inner[0]!) === "td") add(chain(inner), { child: true, column: true, holder: true }, 2);
    const opening = tokenise(spot.attribute ? "" : page.text(inner[0]!).slice(0, 20));
    const shape = opening.slice(0, 3).findIndex((token) => /\d/.test(token)) + 1 || Number(isWord(opening[0] ?? ""));
    if (shape > 0) {
      const label = patternOf(opening.slice(0, shape), "any");
      const cell = chain(inner)[0]!;
      add(
        [{ ...cell, filters: [...cell.filters, { kind: "says", label }] }],
        { child: true, shape: true, number: label.includes("{number}") },
        2.5,
      );
    }
  }
  return ways;
}

/** What look-alikes have and the example lacks: header cells, nested items, the classes of adverts and rejects. */
export function exclusions(
  { reach: { page, start } }: Seed,
  suspects: readonly Item[],
  rejected: readonly Item[],
): Condition[] {
  const example = page.scopeOf(start);
  const name = page.nameOf(start);
  const conditions: Condition[] = [];
  const lacks = (landmark: Landmark, features: Features, cost: number): void => {
    const path = [stepTo(landmark, "inside")];
    if (page.select(path, example).length > 0) return;
    conditions.push({
      filters: [{ kind: "lacks", path }],
      features: prefixed("not", { ...features, any: true, lacks: true }),
      cost,
    });
  };
  const trash = (step: Step, features: Features, cost: number): void => {
    if (page.matching(step).some((element) => element <= start && start < page.outline.tagAfter(element))) return;
    conditions.push({ trash: [[step]], features: prefixed("not", { ...features, any: true, trash: true }), cost });
  };
  if (name === "tr") {
    lacks(bare("th"), { header: true }, 1.5);
    lacks(bare("tr"), { nested: true }, 2);
    for (const part of ["thead", "tfoot"]) trash(stepTo(bare(part), "inside"), { header: true }, 1.5);
  }
  const unwanted = rejected.map(({ page: other, start: inner }) =>
    other.scopeOf(other.lineage(inner).find((element) => other.nameOf(element) === name) ?? inner),
  );
  for (const suspect of [...unwanted, ...suspects]) {
    const isRejected = unwanted.includes(suspect);
    const other = suspect.page;
    const inside = Array.from(
      { length: Math.min(suspect.end - suspect.start, 60) },
      (_, at) => suspect.start + at,
    ).slice(1);
    for (const element of [
      ...other.lineage(suspect.start).slice(0, 5),
      ...inside.filter((tag) => other.isElement(tag)),
    ]) {
      const words = [...other.classes(element), other.attributes(element).get("id") ?? ""];
      if (!isRejected && element !== suspect.start && !words.some(isAdvert)) continue;
      for (const landmark of landmarksOf(other, element)) {
        const advert = isAdvert(landmark.wording);
        if (!isRejected && !advert && !(element === suspect.start && landmark.features["class"])) continue;
        const features = { ...landmark.features, advert, own: element === suspect.start && !isRejected };
        const cost = landmark.cost + (advert || isRejected ? 1 : 3);
        if (element <= suspect.start) trash(stepTo(landmark, "inside"), features, cost);
        else lacks(landmark, features, cost + 1);
      }
    }
  }
  const distinct = uniqueBy(conditions, ({ filters, trash: paths }) => JSON.stringify([filters, paths]));
  const singles = sortBy(distinct, ({ cost }) => cost).slice(0, rejected.length > 0 ? 40 : 8);
  // Whatever else fails, all rejected items can be left out at once, each by the words that it starts with.
  const captions = unwanted.map(({ page: other, start: element }) => other.text(element).split(/(?<=^[^]{30,})\s/)[0]!);
  const byWords = captions.map((text) => [
    stepTo(bare(name), "inside", { kind: "says", label: text.replaceAll("\n", " ") }),
  ]);
  const lastResort =
    unwanted.length > 0 && captions.every(Boolean) ? [{ trash: byWords, features: {}, cost: LAST_RESORT }] : [];
  return [noCondition, ...singles, ...lastResort];
}
