import { least, mean, most, remember, sum } from "../../collections.js";
import { type Features, scaled } from "../model.js";
import { type Comparison, type Find, type FindComparer, comparisons } from "./finds.js";

/** What a reading finds in each item of the sample, the example's item first. Many readings share one. */
export interface Outcome {
  readonly finds: readonly (Find | undefined)[];
  /** Whether the values come from outside the items. */
  readonly outside: boolean;
}

/** One value that some outcomes give for an item. */
interface Rival {
  /** The share of the outcomes that give it. */
  votes: number;
  overall: number;
  shape: number;
  /** Whether a probable value for the item holds this one, or lies within it. */
  wider: boolean;
  narrower: boolean;
}

/** A find that is at least this like the example's is probably the field. */
const PROBABLE = 0.7;

/** Describes each outcome by how like the example's its finds are, and by what the other outcomes find. */
export function describeOutcomes(outcomes: readonly Outcome[], comparer: FindComparer): Features[] {
  const compared = outcomes.map(({ finds: [model, ...others] }) => others.map((find) => find && comparer.compare(find, model!)));
  const rivals = (outcomes[0]?.finds.slice(1) ?? []).map((_, item) => {
    const byValue = new Map<string, Rival>();
    outcomes.forEach(({ finds }, outcome) => {
      const find = finds[item + 1];
      if (!find) return;
      const rival = remember(byValue, keyOf(find), () => ({ votes: 0, overall: 0, shape: 0, wider: false, narrower: false }));
      rival.votes += 1 / outcomes.length;
      rival.overall = Math.max(rival.overall, compared[outcome]![item]!.overall);
      rival.shape = Math.max(rival.shape, compared[outcome]![item]!.shape);
    });
    const probable = [...byValue].filter(([, { overall }]) => overall > PROBABLE - 0.1);
    for (const [value, rival] of byValue) {
      rival.wider = probable.some(([other]) => other.length > value.length && other.includes(value));
      rival.narrower = probable.some(([other]) => other.length < value.length && value.includes(other));
    }
    const all = [...byValue.values()];
    const hasSameKinds = compared.some((row) => row[item]?.sameKinds === 1 && row[item].shape > 0.6);
    return { byValue, hasSameKinds, best: most(all, ({ overall }) => overall), bestShape: most(all, ({ shape }) => shape) };
  });

  return outcomes.map(({ finds: [model, ...others], outside }, outcome): Features => {
    if (others.length === 0) return {};
    const filled = others.flatMap((find, item) =>
      find ? { find, ...rivals[item]!, own: rivals[item]!.byValue.get(keyOf(find))!, comparison: compared[outcome]![item]! } : [],
    );
    const empty = rivals.filter((_, item) => !others[item]);
    const average = (name: keyof Comparison): number => mean(filled, ({ comparison }) => comparison[name]);
    const overall = average("overall");
    const sameCaptions = comparer.hasCaption(model!) ? average("sameCaption") : 0;
    const distinct = new Set([model!, ...filled.map(({ find }) => find)].map(keyOf)).size;
    const features: Record<string, number | boolean> = {
      fill: filled.length / others.length,
      full: empty.length === 0,
      onlyExample: filled.length === 0,
      // An empty item scores 0, so a reading gains only by finds that are more like the example than not.
      gain: sum(filled, ({ comparison }) => comparison.overall - 0.6) / others.length / 0.4,
      leastOverall: least(filled, ({ comparison }) => comparison.overall),
      leastShape: least(filled, ({ comparison }) => comparison.shape),
      leastPlace: least(filled, ({ comparison }) => comparison.place),
      outlier: overall - least(filled, ({ comparison }) => comparison.overall, overall),
      improbable: mean(filled, ({ comparison }) => comparison.overall < 0.5),
      regret: 4 * mean(filled, ({ best, comparison }) => best - comparison.overall),
      worstRegret: 2 * most(filled, ({ best, own }) => best - own.overall),
      shapeRegret: 4 * mean(filled, ({ bestShape, own }) => bestShape - own.shape),
      worstShapeRegret: 2 * most(filled, ({ bestShape, own }) => bestShape - own.shape),
      missed: sum(empty, ({ best }) => best > PROBABLE) / others.length,
      bestMissed: most(empty, ({ best }) => best),
      missedAsGood: empty.some(({ best }) => best >= overall - 0.1),
      missedShape: most(empty, ({ best, bestShape }) => best * bestShape),
      votes: mean(filled, ({ own }) => own.votes),
      leastVotes: least(filled, ({ own }) => own.votes),
      truncated: mean(filled, ({ own }) => own.wider),
      anyTruncated: filled.some(({ own }) => own.wider),
      padded: mean(filled, ({ own }) => own.narrower),
      anyPadded: filled.some(({ own }) => own.narrower),
      displaced: mean(filled, ({ comparison }) => !comparison.sameKinds && !comparison.samePositions),
      otherKindElsewhere: mean(filled, ({ comparison }) => !comparison.sameKinds && comparison.shape < 0.6),
      lostCaption: sameCaptions > 0.25 ? 1 - average("sameCaption") : 0,
      bestKindsMissed: filled.some(({ comparison, hasSameKinds }) => hasSameKinds && !comparison.sameKinds),
      emptyDespiteKinds: mean(empty, ({ hasSameKinds }) => hasSameKinds),
      distinct: distinct / (filled.length + 1),
      constant: distinct === 1 && filled.length > 0,
      outside,
      outsideVaries: outside && distinct > 1,
      listLength: scaled(mean(filled, ({ find }) => find.values.length - 1)),
      listRepeats: mean(filled, ({ find }) => new Set(find.values).size < find.values.length),
    };
    for (const name of comparisons) features[name] = average(name);
    for (const name of ["splitsToken", "unbalanced", "moreLines", "otherField", "struck", "shortened", "longer"] as const) features[`any.${name}`] = average(name) > 0;
    for (const name of ["sameKinds", "samePositions", "sameCaption", "sameOutline", "sameLeft", "sameRight", "sameFirst", "sameColumn"] as const) {
      features[`all.${name}`] = average(name) === 1;
    }
    return features;
  });
}

const keys = new WeakMap<Find, string>();

export function keyOf(find: Find): string {
  return remember(keys, find, () => find.values.join("\n").replaceAll(" ", ""));
}
