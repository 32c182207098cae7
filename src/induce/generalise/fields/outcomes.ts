import { least, mean, most } from "../../../collections.js";
import { type Features, namer, scaled } from "../model.js";
import { type Comparison, type Find, type FindComparer, habits, keyOf } from "./finds.js";
import { signpostSigns } from "./signposts.js";

/** What a reading finds in each item of the sample, the example's item first. Many readings share one. */
export interface Outcome {
  readonly finds: readonly (Find | undefined)[];
  /** Whether the values come from outside the items. */
  readonly outside: boolean;
}

const [inAny, inAll] = [namer("any"), namer("all")];

/** Describes an outcome as a column: how full it is, and how much its finds keep to the example's ways. */
export function outcomeFeatures(
  { finds: [model, ...others], outside }: Outcome,
  comparer: FindComparer,
  isFirst: boolean,
): Features {
  if (others.length === 0) return {};
  const finds = others.filter((find) => find !== undefined);
  const compared = finds.map((find) => comparer.compare(find, model!));
  const average = (name: keyof Comparison): number => mean(compared, (comparison) => comparison[name]);
  const isCut = model!.text.length !== model!.values[0]!.length;
  const distinct = new Set([model!, ...finds].map(keyOf)).size;
  const features: Record<string, number | boolean> = {
    fill: finds.length / others.length,
    full: finds.length === others.length,
    onlyExample: finds.length === 0,
    leastShape: least(compared, ({ shape }) => shape),
    leastPlace: least(compared, ({ place }) => place),
    leastPaired: least(compared, ({ paired }) => paired, 1),
    mostPairedElsewhere: most(compared, ({ pairedElsewhere }) => pairedElsewhere),
    mostOtherRest: most(compared, ({ otherRest }) => otherRest),
    mostBeside: most(compared, ({ otherTrailBeside }) => otherTrailBeside),
    outlier: average("overall") - least(compared, ({ overall }) => overall),
    distinct: distinct / (finds.length + 1),
    sameAfterCut: isCut && finds.length > 2 && distinct < new Set([model!, ...finds].map(({ text }) => text)).size / 2,
    constant: distinct === 1 && finds.length > 0,
    constantInAll: distinct === 1 && finds.length === others.length && others.length > 2,
    outsideConstant: outside && distinct === 1,
    countsUp:
      others.length > 2 &&
      others.every(
        (find, at) => at === 0 || parseInt(find?.values[0] ?? "") > parseInt(others[at - 1]?.values[0] ?? ""),
      ),
    firstFieldGaps: isFirst && finds.length < others.length,
    oneGap: others.length > 3 && finds.length === others.length - 1,
    // Cuts can make any texts alike, so there that says less.
    cutAlike: isCut && average("sameOutline") === 1,
    outside,
    outsideVaries: outside && distinct > 1,
    listLength: scaled(mean(finds, ({ values }) => values.length - 1)),
    listRepeats: mean(finds, ({ values }) => new Set(values).size < values.length),
  };
  for (const name of [
    "splitsToken",
    "unbalanced",
    "moreLines",
    "otherField",
    "otherValue",
    "deadLink",
    "emphasis",
    "dropsWords",
    "addsPart",
    "struck",
    "unstruck",
    "lostOuterClass",
    "otherEnding",
    "shorter",
    "shortened",
    "longer",
    "lostDigits",
    "unpaired",
    "lostClass",
    "lostHint",
    ...signpostSigns,
    "strangersInList",
  ] as const) {
    features[inAny(name)] = compared.some((comparison) => comparison[name] > 0);
  }
  for (const name of habits) {
    features[name] = average(name);
    features[inAll(name)] = features[name] === 1;
  }
  return features;
}
