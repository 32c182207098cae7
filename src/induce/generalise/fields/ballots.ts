import { groupBy, mean, most, remember, sum } from "../../../collections.js";
import type { Item } from "../../sample-page.js";
import { type Features, namer } from "../model.js";
import { type Comparison, type Find, type FindComparer, comparisons, habits as columnHabits, keyOf } from "./finds.js";
import type { Outcome } from "./outcomes.js";
import { ofBothSteps } from "./paths.js";

// Each item is put to the vote by itself: of all the values that some reading finds in it, which is the field's?

export interface Ballots {
  /** For each item but the example: the features of each value. The first value is always "nothing". */
  readonly options: readonly (readonly Features[])[];
  /** For each outcome, the value that it gives each of those items. */
  readonly votes: ReadonlyMap<Outcome, readonly number[]>;
}

/** A reading, as far as its vote goes. */
export interface Voter {
  readonly outcome: Outcome;
  readonly place: { readonly features: Features };
}

/** Tests whether a path's last step or its anchor has one of some features. */
function any(...names: string[]): (features: Features) => boolean {
  const keys = ofBothSteps(...names);
  return (features) => keys.some((key) => features[key]);
}

const [isNamed, isFleeting, isNth] = [
  any("class", "stem", "meaning"),
  any("layout", "state", "longNumber"),
  any("nth"),
];

/** Readings of one sort may be right where the others are wrong, so each sort's votes are counted apart. */
const sorts: [string, (features: Features) => boolean][] = [
  ["all", () => true],
  ["named", (features) => isNamed(features) && !isFleeting(features)],
  ["leafNamed", (features) => Boolean(features["leaf.class"] && !features["leaf.layout"] && !features["leaf.state"])],
  ["hinted", any("hint")],
  ["counted", (features) => isNth(features) || Boolean(features["counted"])],
  ["captioned", any("caption")],
  ["shown", (features) => !features["unseenCopy"] && !features["partOfCopy"]],
  ["whole", (features) => !features["cut"]],
  ["sole", (features) => Boolean(features["uniqueEverywhere"])],
  ["innermost", (features) => !features["climbed"] && Boolean(features["take.text"])],
];

/** What holds in most items, and so counts against a value that breaks it. */
const habits = [...columnHabits, "sameValue", "sameChildren", "sameLinkKind"] as const;

const [votesFor, votesForNothing, breaking] = [namer("votes"), namer("nothing.votes"), namer("breaks")];

interface Value {
  readonly key: string;
  /** Its find that is most like the example's. */
  best?: { readonly find: Find; readonly comparison: Comparison };
  readonly seen: Comparison[];
  /** The ways in which readings took it. */
  readonly takes: Set<string>;
  readonly tallies: number[];
}

export function ballotsOf(
  voters: readonly Voter[],
  sample: readonly Item[],
  comparer: FindComparer,
  isFirst: boolean,
): Ballots {
  const { likeness } = comparer;
  const weights = new Map<Outcome, number[]>();
  const sortsOf = new Map<Voter["place"], number[]>();
  for (const { outcome, place } of voters) {
    const tallies = remember(weights, outcome, () => sorts.map(() => 0));
    const own = remember(sortsOf, place, () => [...sorts.keys()].filter((sort) => sorts[sort]![1](place.features)));
    for (const sort of own) tallies[sort]! += 1;
  }
  const newValue = (key: string): Value => ({ key, seen: [], takes: new Set(), tallies: sorts.map(() => 0) });
  const items = (voters[0]?.outcome.finds.slice(1) ?? []).map(() => [newValue("")]);
  const votes = new Map<Outcome, number[]>();
  const totals = sorts.map(() => 0);

  for (const [outcome, counts] of weights) {
    const [model, ...others] = outcome.finds;
    const compared = others.map((find) => find && comparer.compare(find, model!));
    // A reading that does well in the other items deserves more of a say in this one.
    const credit = Math.exp(4 * mean(compared, (comparison) => (comparison ? (comparison.overall - 0.55) / 0.45 : 0)));
    const say = counts.map((count) => credit * Math.sqrt(count));
    for (const [sort, amount] of say.entries()) totals[sort]! += amount;
    const cast = others.map((find, item) => {
      const values = items[item]!;
      const key = find ? keyOf(find) : "";
      let index = values.findIndex((value) => value.key === key);
      if (index < 0) index = values.push(newValue(key)) - 1;
      const value = values[index]!;
      for (let sort = 0; sort < say.length; sort++) value.tallies[sort]! += say[sort]!;
      const comparison = compared[item];
      if (find && comparison) {
        if (!value.seen.includes(comparison)) value.seen.push(comparison);
        value.takes.add(find.text.length === find.values[0]!.length ? find.take.replace(/^@.*/, "@") : "cut");
        if (comparison.overall > (value.best?.comparison.overall ?? -1)) value.best = { find, comparison };
      }
      return index;
    });
    votes.set(outcome, cast);
  }

  const has = ({ seen }: Value, habit: (typeof habits)[number]): boolean =>
    seen.some((comparison) => comparison[habit] === 1);
  const leaders = items.map((values) => values.reduce((a, b) => (b.tallies[0]! > a.tallies[0]! ? b : a)));
  const filled = leaders.filter(({ best }) => best);
  const strengths = habits.map((habit) => (sum(filled, (value) => has(value, habit)) + 0.5) / (filled.length + 1));
  const usualShape = mean(filled, ({ best }) => best!.comparison.shape, 0.7);

  const repeats = groupBy(items.flat(), ({ key }) => key);
  const example = voters[0]?.outcome.finds[0];

  const options = items.map((values, item) =>
    values.map((value): Features => {
      const features: Record<string, number | boolean> = {};
      for (const [sort, [name]] of sorts.entries())
        features[(value.best ? votesFor : votesForNothing)(name)] = value.tallies[sort]! / (totals[sort]! || 1);
      if (!value.best)
        return {
          ...features,
          nothing: true,
          "nothing.paired": comparer.counterparts.absence(sample[item + 1]!, example!),
          "nothing.fill": filled.length / items.length,
          "nothing.kindsHold": strengths[0]!,
          "nothing.firstField": isFirst,
          "nothing.link": example!.take === "@href",
          "nothing.unlikeItem": 1 - likeness.ofItems(sample[0]!, sample[item + 1]!),
        };
      const { comparison } = value.best;
      for (const name of comparisons) features[name] = comparison[name];
      for (const [at, habit] of habits.entries())
        features[breaking(habit)] = has(value, habit) ? 0 : strengths[at]! ** 3;
      const near = values.filter(({ best }) => best && best.comparison.overall > comparison.overall - 0.15);
      return Object.assign(features, {
        // A stock phrase in markup of its own, such as "none yet", stands where a value is missing.
        stockPhrase: repeats.get(value.key)!.length > 1 && !comparison.sameTrail && value.key !== keyOf(example!),
        oddShape: 2 * Math.max(0, usualShape - comparison.shape),
        regret: 3 * (most(values, ({ best }) => best?.comparison.overall ?? 0) - comparison.overall),
        truncated: near.some(({ key }) => key.length > value.key.length && key.includes(value.key)),
        padded: near.some(({ key }) => key.length < value.key.length && value.key.includes(key)),
        attribute: value.takes.has("@"),
        wholeText: value.takes.has("text"),
        ownText: value.takes.has("own text") && !value.takes.has("text"),
        nextText: value.takes.has("next text") && value.takes.size === 1,
        cut: value.takes.has("cut") && value.takes.size === 1,
        soleValue: values.length === 2,
      });
    }),
  );
  return { options, votes };
}
