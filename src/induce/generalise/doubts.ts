import type { Values } from "../../../templates/results.js";
import type { GeneralGrammar } from "../../grammar/grammar.js";
import { firstAtLeast } from "../../../templates/sorted.js";
import { groupBy } from "../../collections.js";
import { squeeze } from "../labels/matching.js";
import type { Item } from "../sample-page.js";
import { valuesOf } from "./fields/rank-readings.js";
import type { Generalised } from "./generalise.js";
import { overlaps } from "./items/rank-items.js";

/** One record on which a grammar nearly as likely as the learned one disagrees with it. */
export type Doubt = {
  /** How likely the model thinks it that the learned grammar is wrong in this, from 0 to 1. */
  readonly chance: number;
  readonly page: string;
  /** The record as the learned grammar reads it. */
  readonly record: Values;
} & (
  | { readonly kind: "value"; readonly field: string; readonly rival: Values[string] }
  /** `included` says whether the learned grammar takes it for an item. */
  | { readonly kind: "item"; readonly included: boolean; readonly text: string }
);

/** Lower flags more right grammars, and higher misses more wrong ones. The fit script reports both shares. */
export const MIN_DOUBT = 0.15;

/** The doubts about a grammar, the gravest first. */
export function doubtsOf(learned: Generalised, least = MIN_DOUBT): Doubt[] {
  const doubts = [...itemDoubts(learned), ...valueDoubts(learned)].filter(({ chance }) => chance >= least);
  return doubts.sort((a, b) => b.chance - a.chance);
}

function asValue(values: readonly string[], count: string): Values[string] {
  return count === "list" ? [...values] : (values[0] ?? null);
}

function recordOf({ fields }: GeneralGrammar, item: Item): Values {
  return Object.fromEntries(fields.map((field) => [field.name, asValue(valuesOf(field, item), field.count)]));
}

/** The first of these items that overlaps none of those. */
function without(these: readonly Item[], those: readonly Item[]): Item | undefined {
  const byPage = groupBy(those, ({ page }) => page);
  const starts = new Map([...byPage].map(([page, items]) => [page, items.map(({ start }) => start)]));
  return these.find((item) => {
    const next = firstAtLeast(starts.get(item.page) ?? [], item.start);
    return !byPage
      .get(item.page)
      ?.slice(Math.max(0, next - 1), next + 1)
      .some((other) => overlaps(item, other));
  });
}

function itemDoubts({ grammar, set, itemGuesses: [chosen, ...rivals] }: Generalised): Doubt[] {
  const total = rivals.reduce((all, { chance }) => all + chance, chosen!.chance);
  for (const { sets } of rivals.slice(0, 3)) {
    const { items } = sets[0]!.set;
    const missed =
      without(items, set.items) ??
      items.find((item) => set.items.length === 1 && item.start > 0 && item !== sets[0]!.set.example);
    const item =
      missed ?? without(set.items, items) ?? set.items.find((one) => items.length === 1 && one !== set.example);
    if (!item) continue;
    const text = item.page.runText(item, "text").replaceAll("\n", " ");
    return [
      {
        kind: "item",
        chance: 1 - chosen!.chance / total,
        page: item.page.name,
        record: recordOf(grammar, item),
        included: !missed,
        text,
      },
    ];
  }
  return [];
}

function valueDoubts({ grammar, set, fieldGuesses }: Generalised): Doubt[] {
  return fieldGuesses.flatMap(({ guesses: [chosen, ...rivals] }, index): Doubt[] => {
    const [rival] = rivals;
    if (!chosen || !rival) return [];
    const { name, count } = grammar.fields[index]!;
    const total = rivals.reduce((all, { chance }) => all + chance, chosen.chance);
    // The first that they differ on, since an answer is taken to say that the records above it are right.
    const item = set.items.find((one) => squeeze(rival.valuesIn(one).join()) !== squeeze(chosen.valuesIn(one).join()));
    if (!item) return [];

    const record = recordOf(grammar, item);
    return [
      {
        kind: "value",
        chance: 1 - chosen.chance / total,
        page: item.page.name,
        record,
        field: name,
        rival: asValue(rival.valuesIn(item), count),
      },
    ];
  });
}
