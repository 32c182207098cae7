import { addCutValues } from "../../../../templates/cuts.js";
import { remember } from "../../../collections.js";
import type { Item } from "../../sample-page.js";
import type { CutCandidate } from "./cuts.js";
import type { Find } from "./finds.js";
import type { Outcome } from "./outcomes.js";
import { isOutside } from "./places.js";
import type { Source } from "./sources.js";

type NumberedFind = Find & { readonly id: number };

/** Reads the items of a sample as the builder would, but keeps each value's element and cuts each text only once. */
export class Finder {
  readonly #sample: readonly Item[];
  readonly #list: boolean;
  readonly #cutValues = new Map<CutCandidate, Map<string, string[]>>();
  readonly #texts = new Map<Source, Map<number, string>[]>();
  readonly #finds: Map<string, NumberedFind>[];
  readonly #outcomes = new Map<string, Outcome>();

  constructor(sample: readonly Item[], list: boolean) {
    this.#sample = sample;
    this.#list = list;
    this.#finds = sample.map(() => new Map());
  }

  /** `matches` are the elements to read in each item. Readings that find the same share one outcome. */
  outcomeOf(source: Source, matches: readonly (readonly number[])[], cut: CutCandidate): Outcome {
    const finds = matches.map((elements, item) => this.find(source, item, elements, cut));
    const outside = isOutside(source);
    return remember(this.#outcomes, `${outside} ${finds.map((find) => find?.id).join()}`, () => ({ finds, outside }));
  }

  find(source: Source, index: number, elements: readonly number[], cut: CutCandidate): NumberedFind | undefined {
    const { from, take } = source;
    const item = this.#sample[index]!;
    const { page } = item;
    const texts = remember(this.#texts, source, () => this.#sample.map(() => new Map()))[index]!;
    const cutValues = remember(this.#cutValues, cut, () => new Map());
    let first: { element: number; text: string } | undefined;
    let values: string[] = [];
    const giving: number[] = [];
    for (const element of elements) {
      const text = remember(texts, element, () =>
        from === "run"
          ? page.runText(item, take)
          : page.take(element, take, from === "item" ? item.end : page.whole.end),
      );
      const some = remember(cutValues, text, () => {
        const found: string[] = [];
        addCutValues(text, cut.cuts, found);
        return found;
      });
      if (some.length === 0) continue;
      giving.push(element);
      if (first) values.push(...some);
      else [first, values] = [{ element, text }, this.#list ? [...some] : some];
      if (!this.#list || from === "above") break;
    }
    if (!first) return undefined;
    const finds = this.#finds[index]!;
    return remember(finds, `${first.element} ${take} ${values.join("\n")}`, () => ({
      id: finds.size,
      item,
      take,
      values,
      elements: giving,
      ...first,
    }));
  }
}
