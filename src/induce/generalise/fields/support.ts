import { least, mean, most, sum } from "../../../collections.js";
import { type Features, chances } from "../model.js";

/** Beyond these, in natural logarithms, one unlikely thing is as bad as another. */
const MAX_DEFICIT = 8;
const MAX_SURPRISE = 12;

/**
 * What speaks for each outcome: how its values do in the vote on each item, and how sound the readings are that give it.
 * `votes[outcome][item]` indexes `valueChances[item]`; `soundness` and `outcomeOf` have an entry for each reading.
 */
export function supportFeatures(
  votes: readonly ArrayLike<number>[],
  valueChances: readonly (readonly number[])[],
  soundness: readonly number[],
  outcomeOf: ArrayLike<number>,
): Features[] {
  const odds = chances(soundness);
  const backing = votes.map(() => ({ mass: 0, best: 0, count: 0 }));
  for (const [reading, chance] of odds.entries()) {
    const own = backing[outcomeOf[reading]!]!;
    own.mass += chance;
    own.best = Math.max(own.best, chance);
    own.count++;
  }
  const top = most(backing, ({ best }) => best);
  const favourites = valueChances.map((values) => most(values, (chance) => chance));
  const logged = (share: number): number => Math.max(-MAX_SURPRISE, Math.log(share)) / 3;

  return votes.map((cast, outcome) => {
    const { mass, best, count } = backing[outcome]!;
    const own = valueChances.map((values, item) => values[cast[item]!]!);
    const deficits = own.map((chance, item) => Math.min(MAX_DEFICIT, Math.log(favourites[item]! / chance)));
    return {
      readingsMass: logged(mass),
      readingsBest: logged(best / top),
      readingsCount: logged(count),
      meanChance: mean(own, (chance) => chance),
      leastChance: least(own, (chance) => chance),
      meanDeficit: mean(deficits, (deficit) => deficit),
      worstDeficit: most(deficits, (deficit) => deficit) / 2,
      totalDeficit: Math.log1p(sum(deficits, (deficit) => deficit)),
      anyDeficit: deficits.some((deficit) => deficit > 0),
    };
  });
}
