import { findItems } from "../../../templates/builder.js";
import type { Baseline, GeneralGrammar, Grammar } from "../../grammar/grammar.js";
import { groupBy, mean, sortBy, spread, uniqueBy } from "../../collections.js";
import type { Item, SamplePage } from "../../induce/sample-page.js";
import { findLists } from "../../induce/unlabelled/lists.js";
import { type Cues, itemCues } from "../cues.js";
import { type Alignment, type ItemTokens, align, tokensOfItem } from "../item-tokens.js";
import { sizeOf } from "../profile.js";
import { gap } from "./model.js";
import { transpositions } from "./transpose.js";

/** Where a candidate rule comes from: the old grammar as it is, the same with other classes, or the page. */
export type Origin = "kept" | "transposed" | "new";
export const nearness: Record<Origin, number> = { kept: 0, transposed: 1, new: 2 };

export type ItemRules = Pick<GeneralGrammar, "topSkip" | "item" | "trash">;

/** Some elements of the changed page that may be its items. */
export interface List {
  readonly origin: Origin;
  /** A list that was found on the page has no rule until the learner gives it one. */
  readonly rules?: ItemRules;
  readonly items: readonly Item[];
  /** How much it looks like the page's main list, whatever the old grammar read: from 0 to 1. */
  readonly prominence: number;
  readonly sample: readonly AlignedItem[];
}

export interface AlignedItem extends Item, Alignment {
  readonly tokens: ItemTokens;
  /** The cues of those elements that have been asked about. */
  readonly cues: Map<number, Cues>;
}

type Candidate = Omit<List, "sample">;

/** Lists are sifted by a few items each, and the fields are tried on more items of the best. */
const SIFTED_ITEMS = 3;
const SAMPLED_ITEMS = 10;
const SHORTLIST = 8;

/** The lists that are most like the old one. */
export function candidateLists(grammar: Grammar, baseline: Baseline, page: SamplePage): List[] {
  const isWholePage = grammar.kind === "general" && grammar.item.path.length === 0;
  const found = isWholePage ? [] : findLists(page);
  const byCount = groupBy(found, ({ items }) => items.length);
  const prominenceOf = (items: readonly Item[]): number => {
    const [first] = items as [Item];
    const same = byCount
      .get(items.length)
      ?.find(({ items: [other] }) => other!.start < first.end && first.start < other!.end);
    return same ? same.score / found[0]!.score : 0;
  };
  const byRule = oldRules(grammar, page).flatMap(([origin, rules]): Candidate[] => {
    const items = (findItems(page, rules) ?? []).map((scope) => ({ ...scope, page }));
    return items.length > 0 ? [{ origin, rules, items, prominence: prominenceOf(items) }] : [];
  });
  const fresh = found.map(({ items }): Candidate => ({ origin: "new", items, prominence: prominenceOf(items) }));
  const sifted = sortBy([...byRule, ...fresh], (list) =>
    list.origin === "kept" ? -Infinity : unlikeness(list, baseline),
  );
  const distinct = uniqueBy(sifted, ({ items }) => items.map(({ start, end }) => `${start}-${end}`).join());
  return distinct
    .slice(0, SHORTLIST)
    .map((list) => ({ ...list, sample: aligned(list.items, SAMPLED_ITEMS, baseline) }));
}

function aligned(items: readonly Item[], count: number, baseline: Baseline): AlignedItem[] {
  return spread(items, count).map((item) => {
    const tokens = tokensOfItem(item);
    return { ...item, tokens, cues: new Map(), ...align(baseline.item, tokens.symbols) };
  });
}

/** The share of the old items' cues that a list has, of one kind or of all. */
export function cueShare({ items, rules }: Candidate, { cues }: Baseline, only?: string): number {
  return mean(spread(items, SIFTED_ITEMS), (item) => {
    const own = itemCues(item, rules?.item.path ?? []).filter(
      ([kind, hash]) => cues.includes(hash) && (only ?? kind) === kind,
    );
    return own.length / (only ? 1 : Math.max(1, cues.length));
  });
}

/** A rough measure, which only has to keep the right list among the best few. */
function unlikeness(list: Candidate, baseline: Baseline): number {
  const few = aligned(list.items, SIFTED_ITEMS, baseline);
  const { tags, text } = sizeOf(few);
  const size = gap(text, baseline.size.text) + gap(tags, baseline.size.tags) / 3;
  const count = gap(list.items.length, baseline.items) / 3;
  const merits = cueShare(list, baseline) + list.prominence + Number(list.origin === "transposed") / 3;
  return 2 * mean(few, ({ distance }) => distance) + size + count - merits;
}

function oldRules(grammar: Grammar, page: SamplePage): [Origin, ItemRules][] {
  if (grammar.kind === "strict") return [];
  const { item, trash } = grammar;
  const topSkip = page.select(grammar.topSkip, page.whole).length > 0 ? grammar.topSkip : [];
  const paths = transpositions(item.path, [page.scopeOf(0)]);
  return [
    ["kept", { topSkip, item, trash }],
    ...paths.map((path): [Origin, ItemRules] => ["transposed", { topSkip, item: { ...item, path }, trash }]),
  ];
}
