import { columnsOfRow } from "../../../../templates/filters.js";
import { mean, most, sum } from "../../../collections.js";
import type { Item } from "../../sample-page.js";
import type { Features } from "../model.js";
import { hints } from "../vocabulary.js";
import type { ItemSet } from "./item-sets.js";
import type { Evidence, Witness } from "./witness.js";

// Signs that an odd member of a set is no item at all. `evidence` has an entry for each of the `others`.

export function strangerFeatures(
  { example }: ItemSet,
  others: readonly Item[],
  evidence: readonly Evidence[],
  witness: Witness,
): Features {
  const isKin = others.map((item) => witness.isKin(example, item));
  const hasFirst = evidence.map(({ twins }) => twins[0] !== undefined && twins[0].shape > 0.4);
  const strangers = evidence.filter((_, at) => !isKin[at] || !hasFirst[at]);
  const isHere = (item: Item): boolean =>
    item.page === example.page && item.page.parentOf(item.start) === example.page.parentOf(example.start);
  const here = evidence.filter((_, at) => isHere(others[at]!));
  const apart = evidence.filter((_, at) => !isHere(others[at]!));
  const lead = (of: (one: Evidence) => number): number =>
    here.length > 0 && apart.length > 0 ? Math.max(0, mean(here, of) - mean(apart, of)) : 0;
  return {
    // An item of the example's kind and place that has a title is one of the list, whatever else it lacks.
    anyStranger: isKin.includes(false),
    anyHollowStranger: strangers.some((one) => one.presence < 0.55),
    anyUnlikeStranger: strangers.some((one) => one.markup < 0.4),
    oddestStranger: most(strangers, (one) => 1 - one.presence),
    // Items of another list are less like the example than those beside it.
    oddApart: 3 * lead((one) => one.presence),
    oddMarkupApart: 3 * lead((one) => one.markup),
  };
}

export function headerFeatures(
  { example, held }: ItemSet,
  others: readonly Item[],
  evidence: readonly Evidence[],
): Features {
  const spots = [...held.values()];
  const textsOf = (field: number): string[] =>
    evidence.map(({ twins }, at) => (twins[field] ? others[at]!.page.text(twins[field].element) : ""));
  return {
    // A header row says in words what the other rows give in figures, and often uses the field's very name.
    anyWordsForFigure: spots.some((_, field) => {
      const texts = textsOf(field).filter(Boolean);
      const words = sum(texts, (text) => !/\d/.test(text) && /\p{L}{3}/u.test(text));
      return words > 0 && words <= texts.length / 4;
    }),
    anyFieldName: [...held.keys()].some((name, field) => {
      const named = sum(textsOf(field), (text) => text.length < 24 && !/\d/.test(text) && hints(text, name) > 0);
      return named > 0 && named <= others.length / 3;
    }),
    anyFewerCells: others.some((item) => cellsOf(item) < cellsOf(example)),
    anyUnlinked: spots.some(
      ({ attribute }, field) => attribute === "href" && sum(evidence, ({ twins }) => !twins[field]) === 1,
    ),
  };
}

function cellsOf({ page, start }: Item): number {
  return page.nameOf(start) === "tr" ? columnsOfRow(page.outline, start).size : 0;
}
