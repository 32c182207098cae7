import { sum } from "../../src/collections.js";
import type { Find } from "../../src/induce/generalise/fields/finds.js";
import type { Values } from "../../templates/results.js";
import { type Site, canonical } from "../corpus.js";
import { Dice } from "./invented/dice.js";
import type { Label } from "./labels.js";

// Most items of a real page are alike, so they teach little of what an odd one looks like.
// A copy of the page with a few fields taken out, or badges put in, has real markup around known oddities.

/** Where the right values of a page stand: for each field, the finds in some records, by the record's index. */
export type RightFinds = ReadonlyMap<string, ReadonlyMap<number, Find>>;

interface Edit {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

const MAX_EDITS = 3;

/** A site whose labelled page is changed, with the fields that it touches. None if the page has too few items. */
export function perturbed(
  site: Site,
  label: Label,
  right: RightFinds,
): { site: Site; label: Label; touched: string[] } | undefined {
  const dice = new Dice(`${site.name} ${label.page} ${label.index}`);
  const records = site.records[label.page]!.map((record) => ({ ...record }));
  const [first, ...later] = Object.keys(site.example);
  const edits = new Map<number, Edit>();
  const touched = new Set<string>();
  const wanted = Math.min(dice.between(1, MAX_EDITS), Math.floor(records.length / 4));
  for (let tries = 0; edits.size < wanted && tries < 30; tries++) {
    const field = dice.pick(...later);
    const [index, find] = dice.pick(...(right.get(field) ?? [])) ?? [];
    if (index === undefined || !find || index === label.index || edits.has(index)) continue;
    const others = [...right].flatMap(([name, finds]) => (name !== field && finds.get(index)) || []);
    const element =
      others.length === sum(Object.values(records[index]!), (value) => canonical(value) !== "") - 1 &&
      ownElement(find, others);
    if (!element) continue;
    const isDropped = dice.chance(0.7);
    const edit = isDropped ? removal(find, element) : badge(find, element, dice);
    if (!edit) continue;
    edits.set(index, edit);
    touched.add(field);
    if (isDropped) records[index]![field] = null;
  }
  if (edits.size === 0) return undefined;

  const { name, html } = site.pages[label.page]!;
  const changed = [...edits.values()]
    .sort((a, b) => b.from - a.from)
    .reduce((page, { from, to, text }) => page.slice(0, from) + text + page.slice(to), html);
  // Many users want only two or three fields, and then an item that lacks one lacks much.
  const fields = dice.chance(0.6) ? [first!, ...later.filter((field) => touched.has(field))] : [first!, ...later];
  const narrowed = (record: Values): Values =>
    Object.fromEntries(fields.map((field) => [field, record[field] ?? null]));
  const example = narrowed(label.record);
  return {
    site: { name: site.name, pages: [{ name, html: changed }], records: [records.map(narrowed)], example },
    label: { page: 0, index: label.index, record: example },
    touched: [...touched],
  };
}

/** The outermost element of an item that shows one value and nothing else. */
function ownElement({ item, element, take, values }: Find, others: readonly Find[]): number | undefined {
  const { page } = item;
  if (values.length > 1 || take === "next text" || element >= item.end) return undefined;
  return page
    .lineage(element, item.start + 1)
    .findLast(
      (outer) =>
        page.text(outer) === page.text(element) &&
        others.every((other) => other.element < outer || other.element >= page.outline.tagAfter(outer)) &&
        others.every((other) => other.take.startsWith("@") || !page.text(outer).includes(other.values[0]!)),
    );
}

function removal({ item: { page, start, end }, values }: Find, element: number): Edit | undefined {
  const { stream, closers } = page.outline;
  const closer = closers[element]!;
  if (closer !== element && !(stream.isEndTag(closer) && page.nameOf(closer) === page.nameOf(element)))
    return undefined;
  const isCell = /^t[dh]$/.test(page.nameOf(element));
  const [from, to] = isCell
    ? [stream.ends[element]!, stream.starts[closer]!]
    : [stream.starts[element]!, stream.ends[closer]!];
  // Where a copy of the value stays, it is not plain that the item lacks it.
  const rest = stream.html.slice(stream.starts[start], from) + stream.html.slice(to, stream.starts[end]);
  return values[0]!.length > 3 && rest.includes(values[0]!) ? undefined : { from, to, text: "" };
}

/** A word of praise before the value, in an element of the same name where that has a class to tell it by. */
function badge({ item: { page } }: Find, element: number, dice: Dice): Edit | undefined {
  const name = page.nameOf(element);
  if (!/^(?:div|span|p)$/.test(name) || page.classes(element).length === 0) return undefined;
  const from = page.outline.stream.starts[element]!;
  return { from, to: from, text: `<${name} class="${dice.pick("badge", dice.word())}">${dice.words(1, 2)}</${name}>` };
}
