import { type Baseline, MAX_MARKUP } from "./baseline.js";
import { type Oddity, oddityOf } from "./oddities.js";
import { NONE, type Outline } from "./outline.js";
import type { Scope } from "./page.js";
import type { Values } from "./results.js";
import { MIN_LIST, kindOfTag, shortHash } from "./survey.js";

/** An oddity with less chance than this is drift by itself. */
const STRONG = 0.005;
/** One with less than this is drift where the markup has changed too. */
const WEAK = 0.2;
/** A field that this percentage of items had is not taken to be optional. */
export const NEARLY_ALWAYS = 95;
/** A field that fewer had says nothing by its absence. */
const MOSTLY = 50;
/** Where few items were learned or are on the page, this share of their tags may be new. */
const UNSEEN_MARKUP = 0.4;

function isAlwaysThere({ kind, field }: Oddity): boolean {
  return kind === "lost" && field.filled >= NEARLY_ALWAYS;
}

/** The oddities of some records that are worth a look at the page. */
export function suspects(records: readonly Values[], { fields, items }: Baseline): Oddity[] {
  const oddities: Oddity[] = [];
  for (const field of fields) {
    const oddity = field.filled >= MOSTLY && oddityOf(records, field, items);
    if (oddity) oddities.push(oddity);
  }
  // On a page with one item no oddity is unlikely, so there it is their number that tells.
  const isWrecked = oddities.filter(isAlwaysThere).length * 2 >= fields.length;
  return oddities.filter((oddity) => oddity.chance < WEAK || (isWrecked && isAlwaysThere(oddity)));
}

/** The suspects that are drift even in the site's usual frame: by themselves, or with other evidence. */
export function borneOut(
  odd: readonly Oddity[],
  outline: Outline,
  items: readonly Scope[],
  baseline: Baseline,
): Oddity[] {
  const isSwapped = odd.filter(({ kind }) => kind === "shape").length > 1;
  const isRestyled = hasNewMarkup(outline, items, baseline);
  return odd.filter((oddity) => {
    const isStrong = oddity.chance < STRONG && (oddity.kind !== "lost" || isAlwaysThere(oddity));
    return isStrong || (oddity.kind === "shape" ? isSwapped : isRestyled);
  });
}

/** Whether most items hold kinds of tag that no learned item had. */
function hasNewMarkup(outline: Outline, items: readonly Scope[], { markup, items: learned }: Baseline): boolean {
  const allowance = Math.min(learned, items.length) >= MIN_LIST && markup.length < MAX_MARKUP ? 0 : UNSEEN_MARKUP;
  const changed = items.filter(({ start, end }) => {
    let balance = 0;
    for (let tag = start + 1; tag < end; tag++) {
      if (outline.parents[tag] === NONE) continue;
      balance += Number(!markup.includes(shortHash(kindOfTag(outline, tag)))) - allowance;
    }
    return balance > 0;
  });
  return changed.length > items.length / 2;
}
