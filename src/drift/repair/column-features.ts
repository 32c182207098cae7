import type { Baseline, Field, FieldBaseline } from "../../grammar/grammar.js";
import { mean, most, remember } from "../../collections.js";
import type { SamplePage } from "../../induce/sample-page.js";
import { elementCues, pathCues, valueCues } from "../cues.js";
import { figuresOfColumn, formOf, shapeOverlap } from "../figures.js";
import type { Column } from "./columns.js";
import type { AlignedItem, List } from "./lists.js";
import { type Features, gap } from "./model.js";
import { textFeatures } from "./text-features.js";

/** Describes how well each column would stand for a field: by its rule, its values and its place in the items. */
export function columnFeatures(
  columns: readonly Column[],
  field: Field,
  figures: (FieldBaseline & { isEdited: boolean }) | undefined,
  { sample }: List,
  baseline: Baseline,
): Features[] {
  const cues = cueShares(columns, figures?.cues ?? [], sample);
  const bestCues = most(cues, ({ rare }) => rare);
  // The old rule says the more, the less the items have changed.
  const closeness = mean(sample, ({ distance }) => 1 - distance) ** 3;
  return columns.map((column, at) => ({
    ...cues[at]!.kinds,
    ...textFeatures(column, sample, figures),
    keptElsewhere: column.origin === "kept" ? bestCues - cues[at]!.rare : 0,
    keptClosely: column.origin === "kept" ? closeness : 0,
    transposedClosely: column.origin === "transposed" ? closeness : 0,
    cuesBehindClosely: (bestCues - cues[at]!.rare) * closeness,
    ...ruleFeatures(column, field, sample[0]!.page),
    ...(figures && !figures.isEdited && valueFeatures(column, figures, baseline.items)),
    ...(figures?.at && placeFeatures(column, figures.at - 1, sample, baseline.item.length)),
    fillGap: Math.abs(mean(column.cells, Boolean) - (figures?.filled ?? 100) / 100),
    fillShort: Math.max(0, (figures?.filled ?? 100) / 100 - mean(column.cells, Boolean)),
    cues: cues[at]!.plain,
    rareCues: cues[at]!.rare,
    cuesBehindBest: bestCues - cues[at]!.rare,
    mostCues: cues[at]!.rare === bestCues,
  }));
}

function ruleFeatures(
  { origin, readings: [now], cells }: Column,
  { name, readings: [old] }: Field,
  page: SamplePage,
): Features {
  const source = cells.find(Boolean)!.source;
  const wordsOf = (text: string): string[] =>
    text
      .replace(/\p{Lu}/gu, " $&")
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  const naming = (element: number): string =>
    element > 0
      ? ["class", "id", "itemprop", "data-testid"]
          .map((one) => page.attributes(element).get(one) ?? "")
          .join(" ")
          .toLowerCase()
      : "";
  const oldWords = old!.path.flatMap(({ landmark }) =>
    landmark.attributes.flatMap((test) => ("value" in test ? wordsOf(test.value) : [])),
  );
  const hasSameCuts = JSON.stringify(now!.cuts) === JSON.stringify(old!.cuts);
  return {
    kept: origin === "kept",
    keptByName:
      origin === "kept" && old!.path.some(({ landmark, filters }) => landmark.attributes.length + filters.length > 0),
    transposed: origin === "transposed",
    otherTake: now!.take !== old!.take,
    ownText: now!.take === "own text",
    otherCuts: !hasSameCuts,
    cut: now!.cuts.length > 0,
    counted: now!.pick !== undefined,
    wholeItem: now!.path.length === 0 && old!.path.length > 0,
    otherScope: (now!.from === "above" || now!.from === "page") !== (old!.from === "above" || old!.from === "page"),
    named: mean(wordsOf(name), (word) => naming(source).includes(word)),
    parentNamed: mean(wordsOf(name), (word) => naming(page.parentOf(source)).includes(word)),
    oldClassWords: mean(oldWords, (word) => naming(source).includes(word)),
  };
}

function valueFeatures({ cells, origin }: Column, { values: usual, form }: FieldBaseline, items: number): Features {
  if (!usual) return {};
  const firsts = cells.flatMap((cell) => cell?.values[0] ?? []);
  const now = figuresOfColumn(firsts);
  const { length, distinct } = now.values!;
  const [least, longest] = usual.length;
  const lengthGap = (gap(length[0], least) + gap(length[1], longest)) / 2;
  return {
    shapeGap: 1 - shapeOverlap(usual, now.values!) / 100,
    strangeShape: shapeOverlap(usual, now.values!) === 0,
    linkGap: Math.abs((usual.shapes.link ?? 0) - (now.values!.shapes.link ?? 0)) / 100,
    formGap: form === undefined ? 0 : mean(firsts, (value) => formOf(value) !== form),
    // "9.9.9" says far more than "9" or "a".
    sameTellingForm: form?.includes("9") && form.length > 2 ? mean(firsts, (value) => formOf(value) === form) : 0,
    newForm: form === undefined && now.form !== undefined && firsts.length > 2,
    lengthGap,
    keptLengthGap: origin === "kept" ? lengthGap : 0,
    lengthGapSquared: lengthGap ** 2,
    // One value says little of how long the others are.
    soleLengthGap: items === 1 ? lengthGap : 0,
    outOfRange: mean(firsts, (value) => value.length < least * 0.8 || value.length > longest * 1.25),
    distinctGap: firsts.length > 2 && items > 2 ? Math.abs(distinct - usual.distinct) / 100 : 0,
    constant: firsts.length > 2 && new Set(firsts).size === 1 && usual.distinct > 50,
  };
}

function placeFeatures(
  { cells, tokens }: Column,
  at: number,
  sample: readonly AlignedItem[],
  usualLength: number,
): Features {
  const places = sample.flatMap((item, row) => (cells[row] ? { item, token: tokens[row]! } : []));
  return {
    aligned: mean(places, ({ item, token }) => item.partners[at] === token),
    alignedClosely: mean(places, ({ item, token }) => (item.partners[at] === token ? (1 - item.distance) ** 4 : 0)),
    misalignedClosely: mean(places, ({ item, token }) => (item.partners[at] === token ? 0 : (1 - item.distance) ** 4)),
    placeGap: mean(places, ({ item, token }) =>
      Math.abs(at / usualLength - (token < 0 ? 1 : token / item.tokens.tags.length)),
    ),
  };
}

/** How many of a field's cues each column has: by kind, in all, and with more weight on those that few columns have. */
function cueShares(columns: readonly Column[], cues: readonly string[], sample: readonly AlignedItem[]) {
  const indexes = new Map(cues.map((hash, at) => [hash, at]));
  const counted = columns.map(({ cells, readings }) => {
    const shares = cues.map(() => 0);
    const kinds: Record<string, number> = {};
    const weight = 1 / cells.filter(Boolean).length;
    for (const [row, cell] of cells.entries()) {
      if (!cell) continue;
      const item = sample[row]!;
      const around = remember(item.cues, cell.source, () => elementCues(item, cell.source));
      for (const [kind, hash] of around.concat(
        valueCues(cell.values),
        pathCues(item.page, cell.source, readings[0]!.path),
      )) {
        if (!indexes.has(hash)) continue;
        shares[indexes.get(hash)!]! += weight;
        kinds[kind] = (kinds[kind] ?? 0) + weight;
      }
    }
    return { shares, kinds: Object.fromEntries(Object.entries(kinds).map(([kind, share]) => [`same.${kind}`, share])) };
  });
  const rarities = cues.map((_, at) => 1 - Math.sqrt(mean(counted, ({ shares }) => shares[at]!)));
  return counted.map(({ shares, kinds }) => ({
    kinds,
    plain: mean(shares, (one) => one),
    rare: mean(shares, (one, at) => one * rarities[at]!),
  }));
}
