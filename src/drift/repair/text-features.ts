import type { FieldBaseline } from "../../grammar/grammar.js";
import { mean } from "../../collections.js";
import type { Item } from "../../induce/sample-page.js";
import { EMPHASIS } from "../item-tokens.js";
import type { Column } from "./columns.js";
import type { Features } from "./model.js";

/** Values up to this length are names and the like, which stand on one line. */
const MAX_NAME = 120;

/** Describes whether a column's texts are whole things: not several run together, and none with words left out. */
export function textFeatures(
  { cells, readings, origin }: Column,
  sample: readonly Item[],
  figures?: FieldBaseline,
): Features {
  const [{ take, cuts, from }] = readings as [Column["readings"][number]];
  const share = (test: (item: Item, source: number) => boolean): number =>
    mean(
      cells.flatMap((cell, row) => (cell ? test(sample[row]!, cell.source) : [])),
      Boolean,
    );
  if (take === "own text") {
    const isStressed = ({ page }: Item, source: number): boolean => {
      const child = page.outline.firstChild(source);
      return child > 0 && (EMPHASIS.has(page.nameOf(child)) || page.nameOf(child) === "span");
    };
    return { dropsWords: origin === "new" ? share(isStressed) : 0 };
  }
  if (take !== "text" || cuts.length > 0) return {};
  const lines = from === "run" ? 1 : share(({ page }, source) => page.text(source).includes("\n"));
  const isName = (figures?.values?.length[1] ?? Infinity) <= MAX_NAME && (figures?.values?.distinct ?? 0) > 50;
  const heading = share(({ page }, source) => /^h\d$/.test(page.nameOf(source)));
  return {
    lines,
    nameInLines: isName ? lines : 0,
    nameInHeading: isName && figures?.values?.shapes.words ? heading : 0,
  };
}
