import type { Step } from "../../../grammar/grammar.js";
import { sortBy, sum } from "../../../collections.js";
import type { ReadingCandidate } from "./readings.js";

// Soundness is fitted on the example alone. Once several items agree on the values, a reading that takes a detour
// to them has only more ways to fail on other pages.

/** Of readings that give the same values, given the soundest first, the one likeliest to hold elsewhere. */
export function mostLasting(readings: readonly ReadingCandidate[]): ReadingCandidate {
  const soundest = readings[0]!;
  const { outside, finds } = soundest.outcome;
  if (outside || sum(finds, Boolean) < 2) return soundest;
  const direct = shownText(soundest, readings) ?? narrowestText(soundest, readings) ?? soundest;
  return headedColumn(direct, readings) ?? direct;
}

type Preference = (chosen: ReadingCandidate, others: readonly ReadingCandidate[]) => ReadingCandidate | undefined;

/** A tooltip may be shortened or left out where the text is not. With a link it is the other way round. */
const shownText: Preference = ({ place: { features } }, others) =>
  features["unseenCopy"] && features["take.attribute"]
    ? others.find(({ place, cut }) => !place.features["unseenCopy"] && cut.cuts.length === 0)
    : undefined;

/** The other texts of a wider element may change their form, or come to look like the value. */
const narrowestText: Preference = (chosen, others) => {
  if (chosen.place.features["list"]) return undefined;
  const narrower = others.filter((one) => one.place.reading.take === "text" && otherTexts(one) < otherTexts(chosen));
  return sortBy(narrower, otherTexts)[0];
};

/** A column that moves gives wrong values unnoticed. One that is renamed gives none, which a parser reports. */
const headedColumn: Preference = (chosen, others) =>
  findsCellBy("nth", chosen)
    ? others.find((one) => findsCellBy("under", one) && otherTexts(one) <= otherTexts(chosen))
    : undefined;

/** How much else the text that a value is cut from holds; 0 if nothing is cut. */
function otherTexts({ place }: ReadingCandidate): number {
  return Number(place.features["otherTexts"] ?? 0);
}

function findsCellBy(kind: Step["filters"][number]["kind"], { place }: ReadingCandidate): boolean {
  return place.reading.path.some(
    ({ landmark, filters }) => landmark.name === "td" && filters.some((filter) => filter.kind === kind),
  );
}
