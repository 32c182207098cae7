import { firstAtLeast } from "../../../../templates/sorted.js";
import type { Path, Reading } from "../../../grammar/grammar.js";
import { mean, most, sortBy } from "../../../collections.js";
import type { Item } from "../../sample-page.js";
import { columnCaptions, precedingCaption } from "../captions.js";
import { type Features, type Traits, merged, scaled, scorerOfTraits } from "../model.js";
import { hints, isLinkName, isTitleName } from "../vocabulary.js";
import { type PathCandidate, pathsTo, stepCosts } from "./paths.js";
import type { FieldProblem } from "./problem.js";
import { MIN_RECURRENCE } from "./signposts.js";
import type { Source } from "./sources.js";

/** All of a reading but its cuts. */
export interface Place {
  readonly reading: Omit<Reading, "cuts">;
  readonly features: Features;
}

/** A place as far as the example alone shows it. Few are kept, so their features are not yet put together. */
export interface Draft extends Pick<Place, "reading"> {
  /** Orders the places where not all can be tried. */
  readonly cost: number;
  readonly traits: Traits;
}

/** Scores how sound a place is, and a cut. The search is `breadth` times as wide as one example needs. */
export interface Judge extends Record<"path" | "cut", (traits: Traits) => number> {
  readonly breadth: number;
}

/** A reading may pass over at most this many matches in an item, which bounds the work on loose paths. */
const MAX_MATCHES = 60;
/** Given a judge, only the soundest paths to a source are run. */
const MAX_PATHS = 100;

export const isOutside = ({ from }: Pick<Reading, "from">): boolean => from === "above" || from === "page";

/** The elements that a place reads in each item, in the order that it tries them. */
export function matchesOf(
  { reading }: Pick<Place, "reading">,
  items: readonly Item[],
  list: boolean,
): (readonly number[])[] {
  let everywhere: { page: Item["page"]; all: readonly number[] } | undefined;
  return items.map((item) => {
    const { page } = item;
    if (isOutside(reading) && everywhere?.page !== page) everywhere = { page, all: page.sources(reading, page.whole) };
    const all = everywhere?.all ?? page.sources(reading, item);
    if (reading.from !== "above") return list || all.length <= MAX_MATCHES ? all : all.slice(0, MAX_MATCHES + 1);
    const before = firstAtLeast(all, item.start);
    return all.slice(Math.max(0, before - MAX_MATCHES), before).reverse();
  });
}

/** The places that lead to a source. */
export function draftsOf(source: Source, problem: FieldProblem, isCut: boolean, judge?: Judge): Draft[] {
  const { from, take, element } = source;
  const { example, list } = problem;
  const { page } = example;
  const paths: PathCandidate[] =
    from === "run"
      ? [{ path: [], traits: [] }]
      : pathsTo(source, isOutside(source) ? page.scopeOf(0) : example, problem);
  const shared = merged([sourceFeatures(source, problem, isCut)]);
  const addedSteps = scorerOfTraits(stepCosts);
  const costOf = ({ path, traits }: PathCandidate): number => (path.length + addedSteps(traits)) / 3;

  const promising =
    judge && paths.length > MAX_PATHS * judge.breadth
      ? sortBy(paths, (path) => -judge.path([...path.traits, { cost: costOf(path) }])).slice(
          0,
          MAX_PATHS * judge.breadth,
        )
      : paths;

  return promising.flatMap((candidate) => {
    const { path, traits } = candidate;
    const reading = { from, path, take };
    const own = matchesOf({ reading }, [example], true)[0]!;
    const rank = own.indexOf(element);
    if (rank < 0 || rank > MAX_MATCHES) return [];
    const passesOver = own.slice(0, rank).some((earlier) => page.take(earlier, take, page.whole.end) !== "");
    const mayPick = !list && from === "item" && path.length <= 2 && path.every(({ filters }) => filters.length === 0);
    // Other items may have more matches than the example: a former price before the price, say.
    const mayPickLast =
      own.length > 1 ? rank === own.length - 1 : path.length === 1 && example.start > 0 && take === "text" && !isCut;
    const picks = [
      ...(!passesOver || isCut ? [undefined] : []),
      ...(mayPick && own.length > 1 && rank < 2 ? [rank + 1] : []),
      ...(mayPick && mayPickLast ? [-1] : []),
    ];
    const wantsOne = !list && from !== "above";
    return picks.map((pick) => {
      const cost = costOf(candidate) + Number(pick !== undefined) / 3;
      const picking = {
        cost,
        pick: pick !== undefined && pick > 1,
        pickFirst: pick === 1,
        pickLast: pick === -1,
        passesOver: passesOver && !pick,
        pickLastOfOne: pick === -1 && own.length === 1,
        skipsEmpty: rank > 0 && !passesOver,
        ambiguousHere: wantsOne && own.length > 1,
        matches: wantsOne ? scaled(own.length - 1) : 0,
      };
      const lone = example.start === 0 ? [loneFeatures(path, pick, traits)] : [];
      return { reading: pick ? { ...reading, pick } : reading, cost, traits: [picking, ...lone, shared, ...traits] };
    });
  });
}

/** A page with one item has no others to show a path up, so there it counts more what the path goes by. */
function loneFeatures(path: Path, pick: number | undefined, traits: Traits): Features {
  const has = (...names: string[]): boolean => traits.some((group) => names.some((name) => group[name]));
  const filters = path.flatMap((step) => step.filters);
  return {
    "lone.bare":
      path.every(({ landmark }) => landmark.attributes.length === 0 && landmark.name !== "h1") && filters.length === 0,
    "lone.counted": pick !== undefined || filters.some(({ kind }) => kind === "nth"),
    "lone.captioned": filters.some((filter) => "label" in filter),
    "lone.beside": path.some(({ axis }) => axis === "next") || filters.some(({ kind }) => kind === "has"),
    "lone.anchored": path.length > 1,
    "lone.hinted": has("leaf.hint", "anchor.hint"),
    "lone.named": has("leaf.class", "leaf.id", "leaf.meaning"),
  };
}

/** A landmark with one of these may be the example's alone. */
const particulars = ["numbered", "linkStart", "linkParameter", "linkEnding", "content", "caption", "spellsValue"].map(
  (name) => [`recurs.${name}`, `leaf.${name}`, `anchor.${name}`] as const,
);

/** A place with what its matches in the sample show: that it is loose, or that what looked particular recurs. */
export function withEvidence({ reading, traits }: Draft, matches: readonly (readonly number[])[]): Place {
  const features = merged(traits);
  const wantsOne = !features["list"] && reading.from !== "above" && reading.pick === undefined;
  const ambiguous = wantsOne ? mean(matches, (all) => all.length > 1) : 0;
  features["ambiguous"] = ambiguous;
  features["uniqueEverywhere"] = wantsOne && ambiguous === 0;
  if (reading.from === "item" && mean(matches.slice(1), (all) => all.length > 0) >= MIN_RECURRENCE)
    for (const [name, ofLeaf, ofAnchor] of particulars)
      if (features[ofLeaf] || features[ofAnchor]) features[name] = true;
  return { reading, features };
}

function sourceFeatures(
  { from, take, element, text, spot, features }: Source,
  problem: FieldProblem,
  isCut: boolean,
): Features {
  const { example, list, name, typed, otherFields, earlierFields } = problem;
  const { page } = example;
  const isText = !take.startsWith("@");
  const textsInside = otherFields.filter(
    ({ first, attribute }) => !attribute && first >= element && first < page.outline.closers[element]!,
  );
  const lineage = page.lineage(spot.holder, example.start + 1).slice(0, 4);
  const namesAround = lineage.flatMap((one) => [
    ...page.classes(one),
    ...columnCaptions(page, one),
    (isText && precedingCaption(page, one, example.start)) || "",
  ]);
  const end = from === "run" ? example.end : page.outline.closers[element]!;
  let otherTexts = 0;
  for (let tag = element; isCut && tag < end; tag++)
    if ((tag < spot.first || tag > spot.last) && page.piece(tag) !== "") otherTexts++;
  const at = text.indexOf(typed[0]!);
  const wordsAround =
    at < 0 ? "" : text.slice(Math.max(0, at - 16), at) + text.slice(at + typed[0]!.length).slice(0, 12);
  const isLinkOfField = (one: number): boolean =>
    otherFields.some(({ holder, attribute }) => holder === one && attribute === "href");
  const [before, after] = [otherFields[earlierFields - 1], otherFields[earlierFields]];
  return {
    ...features,
    [`from.${from}`]: true,
    [`take.${isText || take === "@href" || take === "@src" ? take : "attribute"}`]: true,
    takeHint: isText ? 0 : hints(take.slice(1), name),
    spotHint: most(namesAround, (some) => hints(some, name)),
    wordHint: hints(wordsAround + (spot.whole && isText ? page.piece(spot.last + 1).slice(0, 12) : ""), name),
    titleInHeading: isText && isTitleName(name) && lineage.some((one) => /^h\d$/.test(page.nameOf(one))),
    textOfLinkField: isText && isLinkOfField(element),
    aroundLinkField: isText && lineage.some((one) => one > element && isLinkOfField(one)),
    insideLink:
      isText &&
      page
        .lineage(element, example.start + 1)
        .slice(1, 3)
        .some((one) => page.nameOf(one) === "a" && page.text(one) === page.text(element)),
    aroundLink: isText && lineage.some((one) => one > element && page.nameOf(one) === "a"),
    linkForLink: take === "@href" && isLinkName(name),
    textForLink: isText && isLinkName(name),
    linkOfField: take === "@href" && textsInside.length > 0,
    holdsOtherField: isText && textsInside.length > 0,
    // People tend to type the fields in the order of the page.
    outOfOrder:
      Number(before !== undefined && before.first > spot.last + 2) +
      Number(after !== undefined && after.last + 2 < spot.first),
    inHead: /^(?:title|meta|link)$/.test(page.nameOf(element)),
    cut: isCut,
    needlessCut: isCut && spot.whole && !list,
    needlessSplit: isCut && spot.whole && list,
    outsideCut: isCut && isOutside({ from }),
    otherTexts: isCut && take === "text" ? scaled(otherTexts) : 0,
    wholePage: example.start === 0,
    list,
  };
}
