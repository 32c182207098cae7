import { groupBy, most, remember, sortBy } from "../../../collections.js";
import { agrees, agreesExactly } from "../../labels/matching.js";
import type { Item } from "../../sample-page.js";
import type { Likeness } from "../likeness.js";
import type { Features } from "../model.js";
import { type Ballots, ballotsOf } from "./ballots.js";
import { Counterparts } from "./counterparts.js";
import { type CutCandidate, cutsFor } from "./cuts.js";
import { Finder } from "./finder.js";
import { FindComparer } from "./finds.js";
import { type Outcome, outcomeFeatures } from "./outcomes.js";
import { type Draft, type Judge, type Place, draftsOf, matchesOf, withEvidence } from "./places.js";
import type { FieldProblem } from "./problem.js";
import { type Source, sourcesOf } from "./sources.js";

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

/** The ways to read one source: any of its places with any of its cuts. */
interface Ways {
  readonly source: Source;
  readonly places: readonly Draft[];
  readonly cuts: readonly CutCandidate[];
}

/** Enough items to judge a reading by, and few enough to try thousands. */
const SAMPLE_SIZE = 40;
/** With cuts the candidates multiply, so fewer paths are tried. */
const MAX_CUT_GROUPS = 14;
const MAX_CUT_PATHS = 14;
/** Nine readings in ten score this far below the soundest, and in the corpus one of the others is always right. */
const BEAM = 8;
/** The same among the readings of one spot, for a value of at most so many characters. */
const SPOT_BEAM = 4;
const MAX_CHANCE_LENGTH = 16;
/** A value is cut from a text that is this much longer only if no shorter one holds it. */
const USUAL_SURPLUS = 1500;
const MAX_SURPLUS = 100_000;

/** The readings for a field. Given a judge, those that it finds far less sound than the best are not tried. */
export function readingsOf(problem: FieldProblem, likeness: Likeness, judge?: Judge): FieldChoice {
  const { example, typed, list } = problem;
  const sample = [...new Set([example, ...problem.labelled, ...likeness.varied(problem.items, SAMPLE_SIZE)])];
  const finder = new Finder(sample, list);
  const gives = (fits: typeof agrees, source: Source, elements: readonly number[], cut: CutCandidate): boolean => {
    // A loose path may match much of the page, and its first few matches are enough to rule it out.
    const start =
      list && elements.length > typed.length + 1 && finder.find(source, 0, elements.slice(0, typed.length + 1), cut);
    if (start && (start.element !== source.element || start.values.length > typed.length)) return false;
    const own = finder.find(source, 0, elements, cut);
    return own?.element === source.element && fits(own.values, typed);
  };
  const ways = waysOf(problem, judge);
  const isInBeam = beamOf(ways, judge, !list && typed[0]!.length <= MAX_CHANCE_LENGTH, (source, place, cut) =>
    gives(agreesExactly, source, matchesOf(place, [example], list)[0]!, cut),
  );

  const found: ReadingCandidate[] = [];
  for (const { source, places, cuts } of ways) {
    const isCut = cuts[0]!.cuts.length > 0;
    const likely = places.filter((place) => cuts.some((cut) => isInBeam(source, place, cut)));
    const tried = sortBy(likely, ({ cost }) => cost).map((place) => ({
      place,
      matches: matchesOf(place, sample, list),
    }));
    const groups = [...groupBy(tried, ({ matches }) => matches.join(";")).values()];
    for (const group of isCut ? groups.slice(0, MAX_CUT_GROUPS) : groups) {
      const { matches } = group[0]!;
      const alike = (isCut ? group.slice(0, MAX_CUT_PATHS) : group).map(({ place }) => place);
      const described: Place[] = [];
      for (const cut of cuts) {
        const kept = [...alike.keys()].filter((at) => isInBeam(source, alike[at]!, cut));
        if (kept.length === 0 || !gives(agrees, source, matches[0]!, cut)) continue;
        const outcome = finder.outcomeOf(source, matches, cut);
        for (const at of kept)
          found.push({ place: (described[at] ??= withEvidence(alike[at]!, matches)), cut, outcome });
      }
    }
  }
  // What matches to the letter is what the user meant, if there is any.
  const exact = found.filter(({ outcome }) => agreesExactly(outcome.finds[0]!.values, typed));
  const candidates = exact.length > 0 ? exact : found;
  const outcomes = [...new Set(candidates.map(({ outcome }) => outcome))];
  const counterparts = new Counterparts(likeness, sample, problem.name);
  const comparer = new FindComparer(likeness, counterparts, example, problem.otherFields);
  const described = new Map(outcomes.map((outcome) => [outcome, outcomeFeatures(outcome, comparer, problem.isFirst)]));
  return { sample, candidates, outcomes: described, ballots: ballotsOf(candidates, sample, comparer, problem.isFirst) };
}

function waysOf(problem: FieldProblem, judge: Judge | undefined): Ways[] {
  const sources = sourcesOf(problem.spots, problem.example, problem.run);
  const within = (surplus: number): Ways[] =>
    sources.flatMap((source) => {
      const cuts = cutsFor(source.text, problem.typed, problem.name, surplus);
      return cuts[0] ? { source, cuts, places: draftsOf(source, problem, cuts[0].cuts.length > 0, judge) } : [];
    });
  const near = within(USUAL_SURPLUS);
  return near.length > 0 ? near : within(MAX_SURPLUS);
}

/** Tells whether a place with a cut is sound enough, beside the soundest pair that works, to be tried. */
function beamOf(
  ways: readonly Ways[],
  judge: Judge | undefined,
  isShort: boolean,
  works: (source: Source, place: Draft, cut: CutCandidate) => boolean,
): (source: Source, place: Draft, cut: CutCandidate) => boolean {
  if (!judge) return () => true;
  const scores = new Map<Draft | CutCandidate, number>();
  const ofPlace = (place: Draft): number => remember(scores, place, () => judge.path(place.traits));
  const ofCut = (cut: CutCandidate): number => remember(scores, cut, () => judge.cut(cut.traits));
  const bests = ways.map(({ source, places, cuts }) => {
    const cut = sortBy(cuts, (one) => -ofCut(one))[0]!;
    const place = sortBy(places, (one) => -ofPlace(one)).find((one) => works(source, one, cut));
    return place ? ofPlace(place) + ofCut(cut) : -Infinity;
  });
  // A short value may stand in several places by chance, and only the other items can tell which was meant.
  const bars = new Map(
    ways.map(({ source }) => {
      const atSpot = most(ways, (other, at) => (other.source.spot === source.spot ? bests[at]! : -Infinity));
      const [beam, spotBeam] = [BEAM * judge.breadth, SPOT_BEAM * judge.breadth];
      return [source, Math.min(most(bests, (best) => best) - beam, isShort ? atSpot - spotBeam : Infinity)];
    }),
  );
  return (source, place, cut) => ofPlace(place) + ofCut(cut) > bars.get(source)!;
}
