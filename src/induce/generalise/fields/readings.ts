import { addCutValues } from "../../../../templates/cuts.js";
import { firstAtLeast } from "../../../../templates/sorted.js";
import type { Reading } from "../../../grammar/grammar.js";
import { groupBy, mean, remember, sortBy } from "../../collections.js";
import { agrees, agreesExactly } from "../../labels/matching.js";
import type { Spot } from "../../labels/spots.js";
import type { Item, SamplePage } from "../../sample-page.js";
import type { Likeness } from "../likeness.js";
import { type Features, scaled } from "../model.js";
import { hints } from "../vocabulary.js";
import { type Ballots, ballotsOf } from "./ballots.js";
import { type CutCandidate, cutsFor } from "./cuts.js";
import { type Find, FindComparer } from "./finds.js";
import { type Outcome, outcomeFeatures } from "./outcomes.js";
import { type PathCandidate, costOfPath, pathsTo } from "./paths.js";
import { type Source, sourcesOf } from "./sources.js";

/** What is known when a field's reading is to be chosen. */
export interface FieldProblem {
  readonly name: string;
  readonly list: boolean;
  readonly run: boolean;
  readonly items: readonly Item[];
  /** The item that the candidates are built from, its values, and where the first of them stands. */
  readonly example: Item;
  readonly typed: readonly string[];
  readonly spots: readonly Spot[];
  readonly otherFields: readonly Spot[];
  /** Items that must be in the sample. */
  readonly labelled: readonly Item[];
}

/** All of a reading but its cuts. */
export interface Place {
  readonly reading: Omit<Reading, "cuts">;
  readonly features: Features;
}

/** A reading that gives the example's value. Its three parts are scored apart, and shared with others. */
export interface ReadingCandidate {
  readonly place: Place;
  readonly cut: CutCandidate;
  readonly outcome: Outcome;
}

export interface FieldChoice {
  readonly sample: readonly Item[];
  readonly candidates: readonly ReadingCandidate[];
  readonly outcomes: ReadonlyMap<Outcome, Features>;
  readonly ballots: Ballots;
}

/** Enough items to judge a reading by, and few enough to try thousands. */
const SAMPLE_SIZE = 40;
/** A reading may pass over at most this many matches in an item, which bounds the work on loose paths. */
const MAX_MATCHES = 60;
/** With cuts the candidates multiply, so fewer paths are tried. */
const MAX_CUT_GROUPS = 14;
const MAX_CUT_PATHS = 14;

export function readingsOf(problem: FieldProblem, likeness: Likeness): FieldChoice {
  const { example, typed } = problem;
  const sample = [...new Set([example, ...problem.labelled, ...likeness.varied(problem.items, SAMPLE_SIZE)])];
  const finder = new Finder(sample, problem.list);
  const found: ReadingCandidate[] = [];

  for (const source of sourcesOf(problem.spots, example, problem.run)) {
    const cuts = cutsFor(source.text, typed, problem.name);
    if (cuts.length === 0) continue;
    const isCut = cuts[0]!.cuts.length > 0;
    const places = sortBy(placesOf(source, problem, sample, isCut), ({ features }) => Number(features["cost"]));
    const groups = [...groupBy(places, ({ matches }) => matches.join(";")).values()];
    for (const group of isCut ? groups.slice(0, MAX_CUT_GROUPS) : groups) {
      const tried = isCut ? group.slice(0, MAX_CUT_PATHS) : group;
      for (const cut of cuts) {
        const outcome = finder.outcomeOf(source, group[0]!.matches, cut, typed);
        if (outcome) for (const place of tried) found.push({ place, cut, outcome });
      }
    }
  }
  // What matches to the letter is what the user meant, if there is any.
  const exact = found.filter(({ outcome }) => agreesExactly(outcome.finds[0]!.values, typed));
  const candidates = exact.length > 0 ? exact : found;
  const outcomes = [...new Set(candidates.map(({ outcome }) => outcome))];
  const comparer = new FindComparer(likeness, example, problem.otherFields);
  const described = new Map(outcomes.map((outcome) => [outcome, outcomeFeatures(outcome, comparer)]));
  return { sample, candidates, outcomes: described, ballots: ballotsOf(candidates, comparer) };
}

/** The paths to a source, each with the elements that it reads in each item of the sample. */
function placesOf(
  source: Source,
  problem: FieldProblem,
  sample: readonly Item[],
  isCut: boolean,
): (Place & { matches: (readonly number[])[] })[] {
  const { from, take, element } = source;
  const { example, list, name } = problem;
  const outside = from === "above" || from === "page";
  const paths: PathCandidate[] =
    from === "run"
      ? [{ path: [], features: {} }]
      : pathsTo(source, outside ? example.page.scopeOf(0) : example, name, problem.otherFields);
  const shared = {
    ...source.features,
    [`from.${from}`]: true,
    [`take.${take.startsWith("@") && take !== "@href" && take !== "@src" ? "attribute" : take}`]: true,
    takeHint: hints(take.slice(1), name),
    inHead: /^(?:title|meta|link)$/.test(example.page.nameOf(element)),
    wholePage: example.start === 0,
    list,
    cut: isCut,
  };

  return paths.flatMap(({ path, features }) => {
    const reading = { from, path, take };
    const everywhere = new Map<SamplePage, readonly number[]>();
    const matchesIn = (item: Item): readonly number[] => {
      if (!outside) return item.page.sources(reading, item);
      const all = remember(everywhere, item.page, () => item.page.sources(reading, item.page.whole));
      const before = firstAtLeast(all, item.start);
      return from === "page" ? all : all.slice(Math.max(0, before - MAX_MATCHES), before).reverse();
    };
    const own = matchesIn(example);
    const rank = own.indexOf(element);
    if (rank < 0 || rank > MAX_MATCHES) return [];
    const passesOver = own
      .slice(0, rank)
      .some((earlier) => example.page.take(earlier, take, example.page.whole.end) !== "");
    const mayPick =
      !list &&
      from === "item" &&
      path.length <= 2 &&
      path.every(({ filters }) => filters.length === 0) &&
      own.length > 1;
    const picks = [
      ...(!passesOver || isCut ? [undefined] : []),
      ...(mayPick && rank < 2 ? [rank + 1] : []),
      ...(mayPick && rank === own.length - 1 ? [-1] : []),
    ];
    if (picks.length === 0) return [];
    const matches = sample.map(matchesIn);
    return picks.map((pick) => ({
      reading: { ...reading, ...(pick && { pick }) },
      matches: matches.map((all) =>
        pick ? all.slice(pick > 0 ? pick - 1 : pick).slice(0, 1) : list ? all : all.slice(0, MAX_MATCHES + 1),
      ),
      features: {
        ...shared,
        ...features,
        cost: costOfPath(path, features) + Number(pick !== undefined) / 3,
        pick: pick !== undefined && pick > 1,
        pickFirst: pick === 1,
        pickLast: pick === -1,
        passesOver: passesOver && !pick,
        skipsEmpty: rank > 0 && !passesOver,
        passesEmpty:
          !list &&
          from === "item" &&
          !isCut &&
          !pick &&
          rank === 0 &&
          matches.some((all, at) => all.length > 1 && sample[at]!.page.take(all[0]!, take, sample[at]!.end) === ""),
        // Several matches in one item here show that the path is loose, though the first be right.
        uniqueEverywhere: !list && matches.every((all) => all.length <= 1),
        ambiguousHere: !list && from !== "above" && own.length > 1,
        ambiguous: list || from === "above" ? 0 : mean(matches, (all) => all.length > 1),
        matches: list || from === "above" ? 0 : scaled(own.length - 1),
      },
    }));
  });
}

/** Does what `Page.read` does, but keeps the element of each value and cuts each text only once. */
class Finder {
  readonly #sample: readonly Item[];
  readonly #list: boolean;
  readonly #cutValues = new Map<CutCandidate, Map<string, string[]>>();
  readonly #texts = new Map<Source, Map<number, string>[]>();
  readonly #finds: Map<string, Find & { id: number }>[];
  readonly #outcomes = new Map<string, Outcome>();

  constructor(sample: readonly Item[], list: boolean) {
    this.#sample = sample;
    this.#list = list;
    this.#finds = sample.map(() => new Map());
  }

  /** Nothing, unless the example's item gives the typed values. */
  outcomeOf(
    source: Source,
    matches: readonly (readonly number[])[],
    cut: CutCandidate,
    typed: readonly string[],
  ): Outcome | undefined {
    const own = this.#find(source, 0, matches[0]!, cut);
    if (!own || own.element !== source.element || !agrees(own.values, typed)) return undefined;
    const finds = matches.map((elements, item) => this.#find(source, item, elements, cut));
    const outside = source.from === "above" || source.from === "page";
    return remember(this.#outcomes, `${outside} ${finds.map((find) => find?.id).join()}`, () => ({ finds, outside }));
  }

  #find(
    source: Source,
    index: number,
    elements: readonly number[],
    cut: CutCandidate,
  ): (Find & { id: number }) | undefined {
    const { from, take } = source;
    const item = this.#sample[index]!;
    const { page } = item;
    const texts = remember(this.#texts, source, () => this.#sample.map(() => new Map()))[index]!;
    const cutValues = remember(this.#cutValues, cut, () => new Map());
    let first: { element: number; text: string } | undefined;
    let values: string[] = [];
    for (const element of elements) {
      const text = remember(texts, element, () =>
        from === "run"
          ? page.runText(item, take)
          : page.take(element, take, from === "item" ? item.end : page.whole.end),
      );
      const some = remember(cutValues, text, () => {
        const found: string[] = [];
        addCutValues(text, cut.cuts, found);
        return found;
      });
      if (some.length === 0) continue;
      if (first) values.push(...some);
      else [first, values] = [{ element, text }, this.#list ? [...some] : some];
      if (!this.#list || from === "above") break;
    }
    if (!first) return undefined;
    const finds = this.#finds[index]!;
    return remember(finds, `${first.element} ${take} ${values.join("\n")}`, () => ({
      id: finds.size,
      item,
      take,
      values,
      ...first,
    }));
  }
}
