import { PagegramError } from "../../errors.js";
import type { GeneralGrammar } from "../../grammar/grammar.js";
import { sortBy, spread } from "../../collections.js";
import { agrees } from "../labels/matching.js";
import type { Label, Task } from "../labels/task.js";
import type { Item } from "../sample-page.js";
import { type Precedent, valuesOf } from "./fields/rank-readings.js";
import { type ItemSet, itemsOf } from "./items/item-sets.js";
import { type ItemGuess, overlaps } from "./items/rank-items.js";

// A correction says more than its own record. People read from the top, so the records above it were probably right.

/** How likely it is that all of the items above a correction were wrong as well. */
const CHANCE_OF_OTHER_ITEMS = 0.001;
/** How likely it is that the items are wrong, though a correction is only of a value. */
const CHANCE_OF_SECOND_FAULT = 0.1;
/** Of the values above a correction, this many are held to. */
const MAX_PASSED_OVER = 100;
/** Each correction costs one more round of learning. So many examples say enough by themselves. */
const MAX_CORRECTIONS = 5;

/** An example that the grammar of the examples before it does not give. */
export class Correction {
  readonly #task: Task;
  readonly #example: number;
  readonly #grammar: GeneralGrammar;
  readonly #items: readonly Item[];

  constructor(task: Task, example: number, grammar: GeneralGrammar) {
    this.#task = task;
    this.#example = example;
    this.#grammar = grammar;
    this.#items = itemsOf(task.pages, grammar);
  }

  /** The guesses at the items as likely as they are once the correction is known, the likeliest first. */
  reweigh(guesses: readonly ItemGuess[]): ItemGuess[] {
    const confirmed = guesses.filter(({ sets }) => this.#isConfirmed(sets[0]!.set));
    const reweighed = guesses.map((guess) => ({
      ...guess,
      chance:
        guess.chance *
        (confirmed.includes(guess) ? 1 / confirmed[0]!.chance : this.#chanceOfChange(guess.sets[0]!.set)),
    }));
    return sortBy(reweighed, ({ chance }) => -chance);
  }

  precedent(set: ItemSet, name: string): Precedent | undefined {
    const field = this.#grammar.fields.find((one) => one.name === name);
    if (!field) return undefined;
    const seen = pairs(this.#above(this.#items, set), set.items).filter(([, item]) => !set.labelled.includes(item));
    return {
      readings: field.readings,
      passedOver: spread(seen, MAX_PASSED_OVER).map(([was, item]) => ({
        item,
        typed: valuesOf(field, was),
        problem: undefined,
      })),
    };
  }

  /** Whether every example was an item already, so that only values were corrected. */
  #isOfValues({ labelled }: ItemSet): boolean {
    return labelled.every((item) => this.#items.some((known) => overlaps(known, item)));
  }

  #isConfirmed(set: ItemSet): boolean {
    const count = this.#items.length;
    return set.items.length === count && pairs(this.#items, set.items).length === count && this.#isOfValues(set);
  }

  #chanceOfChange(set: ItemSet): number {
    const [before, now] = [this.#above(this.#items, set), this.#above(set.items, set)];
    const changed = (before.length + now.length - 2 * pairs(before, now).length) / (before.length + now.length + 1);
    return CHANCE_OF_OTHER_ITEMS ** changed * (this.#isOfValues(set) ? CHANCE_OF_SECOND_FAULT : 1);
  }

  #above(items: readonly Item[], { labelled }: ItemSet): Item[] {
    const { pages } = this.#task;
    const { page, start } = labelled[this.#example]!;
    return items.filter((item) =>
      item.page === page ? item.end <= start : pages.indexOf(item.page) < pages.indexOf(page),
    );
  }
}

/** Goes through the examples as the user may have, learning anew at each one that comes as a surprise. */
export function lastCorrection(
  task: Task,
  learn: (earlier: Task, correction: Correction | undefined) => GeneralGrammar,
): Correction | undefined {
  let correction: Correction | undefined;
  let grammar: GeneralGrammar | undefined;
  for (let next = 1, count = 0; next < task.examples.length; next++) {
    try {
      grammar ??= learn(upTo(task, next), correction);
    } catch (error) {
      // Later examples may settle what these leave open, and if not, the conflict is named with them.
      if (error instanceof PagegramError) return undefined;
      throw error;
    }
    const known = grammar;
    if (itemsOf(task.pages, known).some((item) => gives(known, item, task.examples[next]!))) continue;
    if (++count > MAX_CORRECTIONS) return undefined;
    correction = new Correction(task, next, known);
    grammar = undefined;
  }
  return correction;
}

export function gives({ fields }: GeneralGrammar, item: Item, { wanted }: Label): boolean {
  return fields.every((field) => !wanted.has(field.name) || agrees(valuesOf(field, item), wanted.get(field.name)!));
}

/** The task with its first few examples, and without the pages and fields that came with the others. */
function upTo(task: Task, count: number): Task {
  const examples = task.examples.slice(0, count);
  const pagesOf = (labels: readonly Label[]): unknown[] =>
    labels.flatMap(({ sightings }) => sightings.map(({ page }) => page));
  const [early, late] = [pagesOf(examples), pagesOf(task.examples.slice(count))];
  return {
    ...task,
    examples,
    pages: task.pages.filter((page) => early.includes(page) || !late.includes(page)),
    fields: task.fields.filter(({ name }) => examples.some(({ wanted }) => wanted.get(name)?.length)),
  };
}

/** Items of two lists that overlap, each with one of the other at most. */
function pairs(these: readonly Item[], those: readonly Item[]): [Item, Item][] {
  const found: [Item, Item][] = [];
  for (const page of new Set(these.map((item) => item.page))) {
    const others = those.filter((item) => item.page === page);
    let at = 0;
    for (const item of these.filter((one) => one.page === page)) {
      while (others[at] && others[at]!.start < item.start && !overlaps(item, others[at]!)) at++;
      if (others[at] && overlaps(item, others[at]!)) found.push([item, others[at++]!]);
    }
  }
  return found;
}
