import type { Reading } from "../../../grammar/grammar.js";
import type { Item } from "../../sample-page.js";
import type { ReadingCandidate } from "./readings.js";

/** A fallback that is much less sound than the reading finds look-alikes more often than values. */
const MAX_SHORTFALL = 2.5;

/**
 * A value that is a link or in bold in every item here may be plain text in one elsewhere. So a reading may fall
 * back on another that gives the same values from the element around it, if that is known by more than its place.
 */
export function isFallback(chosen: ReadingCandidate, other: ReadingCandidate, shortfall: number): boolean {
  const { reading, features } = other.place;
  const [inner, outer] = [chosen.outcome.finds[0]!, other.outcome.finds[0]!];
  const { page } = inner.item;
  const last = reading.path.at(-1);
  const isKnown =
    last !== undefined &&
    (last.landmark.attributes.length > 0 || features["leaf.caption"] || features["leaf.heading"]) &&
    reading.pick === undefined &&
    reading.path.every(({ filters }) => filters.every(({ kind }) => kind !== "nth"));
  return (
    shortfall < MAX_SHORTFALL &&
    Boolean(isKnown && features["uniqueEverywhere"]) &&
    [chosen, other].every(({ place, cut }) => place.reading.take === "text" && cut.cuts.length === 0) &&
    /^(?:a|b|em|font|i|span|strong)$/.test(page.nameOf(inner.element)) &&
    page.parentOf(inner.element) === outer.element &&
    chosen.outcome.finds.every(Boolean)
  );
}

/** Tags that an editor uses for one another. */
const synonyms = new Map([
  ["b", "strong"],
  ["strong", "b"],
  ["i", "em"],
  ["em", "i"],
]);
/** A name that links to its owner's page is plain text where there is no such page. */
const PLAIN_NAMES = ["a", "span", "div", "p"];

/** The same reading at another tag name, where that has the value in just the items that the reading has none in. */
export function underOtherNames(reading: Reading, { outcome }: ReadingCandidate, sample: readonly Item[]): Reading[] {
  const last = reading.path.at(-1);
  if (!last || reading.from !== "item" || outcome.finds.every(Boolean)) return [];
  const { name, attributes } = last.landmark;
  const names = attributes.some(({ attribute }) => attribute === "class")
    ? PLAIN_NAMES
    : [synonyms.get(name) ?? []].flat();
  return names.flatMap((other) => {
    const variant = { ...reading, path: reading.path.with(-1, { ...last, landmark: { name: other, attributes } }) };
    const finds = sample.map((item) => item.page.read(variant, item, false).length > 0);
    return finds.includes(true) && outcome.finds.every((own, at) => Boolean(own) !== finds[at]) ? variant : [];
  });
}

const lazyAttribute = /^data-(?:lazy-?)?(?:src|original|lazy)$/;

/** An image that loads late has a stand-in as its `src`, and its address in another attribute, which comes first. */
export function withLazyImages(reading: Reading, { outcome }: ReadingCandidate): Reading[] {
  if (reading.cuts.length > 0 || !reading.take.startsWith("@")) return [reading];
  if (lazyAttribute.test(reading.take.slice(1)))
    return outcome.finds.every(Boolean) ? [reading] : [reading, { ...reading, take: "@src" }];
  const lazyOnes = outcome.finds.map(
    (find) => find && [...find.item.page.attributes(find.element).keys()].find((name) => lazyAttribute.test(name)),
  );
  const lazy = lazyOnes.find(Boolean);
  return reading.take === "@src" && lazy && !lazyOnes[0] ? [{ ...reading, take: `@${lazy}` }, reading] : [reading];
}
