import { NONE } from "../../../../templates/outline.js";
import type { Take } from "../../../../templates/rules.js";
import type { Reading } from "../../../grammar/grammar.js";
import { sortBy, uniqueBy } from "../../../collections.js";
import { type Spot, isWithin, obscurity, spotsWithin } from "../../labels/spots.js";
import type { Item } from "../../sample-page.js";
import type { Features } from "../model.js";
import { isStress } from "../stress.js";

/** An element of the example, and what to take from it so that the value is in what was taken. */
export interface Source {
  readonly from: Reading["from"];
  readonly element: number;
  readonly take: Take;
  readonly text: string;
  readonly spot: Spot;
  readonly features: Features;
}

const MAX_SPOTS = 7;
/** A value is cut from the text of its own element or of at most this many around it. */
const MAX_WIDER_TEXTS = 2;
const MAX_CLIMB = 6;

/** Attributes that may spell out a text in full where the page shortens it. */
const readerAttribute = /^(?:title|alt|content|datetime|aria-label)$/;

export function sourcesOf(spots: readonly Spot[], item: Item, run: boolean): Source[] {
  const isInHead = ({ page, holder }: Spot): boolean => /^(?:title|meta|link)$/.test(page.nameOf(holder));
  const all = spotsWithin(spots, item);
  const within = all.some((spot) => spot.whole && !isInHead(spot)) ? all.filter((spot) => !isInHead(spot)) : all;
  // Someone who types what the page shows means that text, not a copy that happens to stand in a link or an id.
  const isShown = within.some((spot) => spot.attribute === undefined);
  const plain = within.some((spot) => spot.whole);
  const meant = within.filter(
    ({ attribute, whole }) =>
      attribute === undefined ||
      (whole ? !isShown || readerAttribute.test(attribute) || /^(?:href|src)$/.test(attribute) : !isShown && !plain),
  );
  const sources = sortBy(meant, obscurity)
    .slice(0, MAX_SPOTS)
    .flatMap((spot) => sourcesAt(spot, "item", item, run));
  if (!plain && !isShown && item.start > 0) {
    const elsewhere = spots.filter((spot) => !isWithin(spot, item) && (within.length === 0 || spot.whole));
    const above = sortBy(elsewhere.filter((spot) => spot.last < item.start).toReversed(), obscurity).slice(0, 2);
    const whole = item.page.scopeOf(0);
    sources.push(...above.flatMap((spot) => sourcesAt(spot, "above", whole, false)));
    sources.push(
      ...sortBy(elsewhere, obscurity)
        .slice(0, 3)
        .flatMap((spot) => sourcesAt(spot, "page", whole, false)),
    );
  }
  return uniqueBy(sources, ({ from, element, take }) => `${from} ${element} ${take}`).map((source) => ({
    ...source,
    features: {
      ...source.features,
      unseenCopy: isShown && source.spot.attribute !== undefined,
      altCopy: isShown && source.spot.attribute === "alt",
      partOfCopy: plain && !source.spot.whole,
    },
  }));
}

function sourcesAt(spot: Spot, from: Source["from"], scope: Item, run: boolean): Source[] {
  const { page } = scope;
  const sources: Source[] = [];
  const add = (element: number, take: Take, features: Features): void => {
    sources.push({ from, element, take, text: page.take(element, take, scope.end), spot, features });
  };
  if (spot.attribute !== undefined) {
    add(spot.holder, `@${spot.attribute}`, {});
    return sources;
  }
  let wider = 0;
  const lineage = page.lineage(spot.holder, scope.start).slice(0, MAX_CLIMB);
  for (const [level, element] of lineage.entries()) {
    if (
      level > 0 &&
      page.text(element) !== page.text(lineage[level - 1]!) &&
      ++wider > (spot.whole ? 1 : MAX_WIDER_TEXTS)
    )
      break;
    // A wrapper with more in it than the value's element may hold other text in other items.
    const hasOtherParts =
      level > 0 &&
      (page.outline.firstChild(element) !== lineage[level - 1] ||
        page.outline.nextSibling(lineage[level - 1]!) !== NONE);
    add(element, "text", {
      climbed: level / 3,
      outer: level > 0,
      wider,
      otherParts: hasOtherParts && wider === 0,
      stressedWord: level === 0 && isStress(page, element) && page.text(page.parentOf(element)) === page.text(element),
      innerParagraph: page.nameOf(element) === "p" && page.text(page.parentOf(element)) === page.text(element),
    });
  }
  if (lineage.length > 0)
    add(spot.holder, "own text", {
      childless: page.outline.firstChild(spot.holder) === NONE,
      ownOfWords: page.piece(spot.first).split(" ").length > 3,
    });
  for (const [distance, element] of elementsBefore(spot, scope).entries()) add(element, "next text", { distance });
  if (run && (lineage.length < MAX_WIDER_TEXTS + 1 || !spot.whole)) {
    for (const take of lineage.length === 0 ? (["text", "own text"] as const) : (["text"] as const)) {
      sources.push({ from: "run", element: scope.start, take, text: page.runText(scope, take), spot, features: {} });
    }
  }
  return sources;
}

/** The elements that end just before a value which does not open its own element, the nearest first. */
function elementsBefore({ page, holder, first }: Spot, scope: Item): number[] {
  const before: number[] = [];
  for (let tag = first; tag > holder && tag >= scope.start && before.length < 2; tag--) {
    if (page.parentOf(tag) === holder && page.outline.closers[tag]! <= first) before.push(tag);
  }
  return before;
}
