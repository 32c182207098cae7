import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import type { Field, GeneralGrammar, Reading } from "../../grammar/grammar.js";
import { least, sortBy } from "../../collections.js";
import { obscurity } from "../labels/spots.js";
import type { Label, Task } from "../labels/task.js";
import type { Item } from "../sample-page.js";
import { type Correction, gives, lastCorrection } from "./corrections.js";
import { answersFor } from "./fields/problem.js";
import { type FieldGuess, guessField } from "./fields/rank-readings.js";
import type { ItemSet } from "./items/item-sets.js";
import { type ItemGuess, bestItemRules, guessItems } from "./items/rank-items.js";
import { Likeness } from "./likeness.js";
import type { Model } from "./model.js";

/** A grammar, with the guesses that it won against. */
export interface Generalised {
  readonly grammar: GeneralGrammar;
  readonly set: ItemSet;
  /** The chosen one first. */
  readonly itemGuesses: readonly ItemGuess[];
  readonly fieldGuesses: readonly FieldGuess[];
}

/** How many guesses at the items are tried before the examples are taken to conflict. */
const MAX_GUESSES = 12;
/** Sets that give the same records still differ in what a field can reach, so this many of a guess are tried. */
const MAX_SETS_TRIED = 3;

/** Finds the few landmarks that tell the items, and the fields in them, from the rest of the pages. */
export function generalise(task: Task, model: Model): Generalised {
  const likeness = new Likeness();
  const correction = lastCorrection(task, (earlier, last) => withoutRejects(earlier, model, likeness, last).grammar);
  return withoutRejects(task, model, likeness, correction);
}

function withoutRejects(task: Task, model: Model, likeness: Likeness, correction: Correction | undefined): Generalised {
  const rejected = task.rejects.flatMap(soleHolder);
  for (;;) {
    const best = bestGrammar(task, model, likeness, rejected, correction);
    const offenders = best.set.items.filter((item) => task.rejects.some((reject) => gives(best.grammar, item, reject)));
    if (offenders.length === 0) return best;
    const isExample = (item: Item): boolean => best.set.labelled.includes(item);
    if (offenders.some(isExample)) {
      throw new PagegramError(
        "examples-conflict",
        "A rejected record is also an example. Take it out of one of the two.",
      );
    }
    rejected.push(...offenders.map(({ page, start }) => page.scopeOf(start)));
  }
}

function bestGrammar(
  task: Task,
  model: Model,
  likeness: Likeness,
  rejected: readonly Item[],
  correction: Correction | undefined,
): Generalised {
  const fresh = guessItems(task, model, likeness, rejected);
  const guesses = correction?.reweigh(fresh) ?? fresh;
  let best: { learned: Generalised; chance: number } | undefined;
  let unfit: string | undefined;
  for (const [rank, guess] of guesses.slice(0, MAX_GUESSES).entries()) {
    // Items whose fields are hard to fit to several examples may be the wrong items. One example says too little.
    if (best && (task.examples.length === 1 || guess.chance <= best.chance)) break;
    for (const { set, rule } of bestItemRules(guess, model).slice(0, MAX_SETS_TRIED)) {
      const fieldGuesses: FieldGuess[] = [];
      for (const field of task.fields) {
        const fieldGuess = guessField(
          answersFor(task, set, field),
          model,
          likeness,
          correction?.precedent(set, field.name),
        );
        if (!fieldGuess) break;
        fieldGuesses.push(fieldGuess);
      }
      if (fieldGuesses.length < task.fields.length) {
        unfit ??= task.fields[fieldGuesses.length]!.name;
        continue;
      }
      const chance = fieldGuesses.reduce((all, field) => all * field.chance, guess.chance);
      const grammar: GeneralGrammar = { kind: "general", ...rule, fields: fieldsOf(task, fieldGuesses), next: [] };
      if (!best || chance > best.chance)
        best = { learned: { grammar, set, itemGuesses: guesses.slice(rank), fieldGuesses }, chance };
      break;
    }
  }
  if (!best) throw conflict(task, unfit);
  return best.learned;
}

function fieldsOf(task: Task, guesses: readonly FieldGuess[]): Field[] {
  return task.fields.map(({ name, list }, at) => ({
    name,
    count: list ? "list" : "optional",
    readings: guesses[at]!.readings.map((reading) => markedAsLink(reading, task, name)),
  }));
}

function conflict({ examples, rejects, pages }: Task, field: string | undefined): PagegramError {
  const where = pages.map(({ name }) => name).join(", ");
  if (field === undefined) {
    const which =
      rejects.length > 0 ? "holds every example and leaves out every rejected record" : "holds every example";
    return new PagegramError(
      "examples-conflict",
      `${where}: no rule for items ${which}. Check that the examples are items of one list.`,
    );
  }
  const values = examples.flatMap(({ wanted }) =>
    wanted.has(field) ? quote(wanted.get(field)!.join(", ").slice(0, 60) || null) : [],
  );
  return new PagegramError(
    examples.length > 1 ? "examples-conflict" : "no-grammar-found",
    `${where}: no rule gives ${quote(field)} as ${values.join(" and as ")}. ` +
      "Check that all of an example's values belong to one item, and that a list is whole and in page order.",
  );
}

/** The element that a rejected record came from, where one of its values leaves no doubt. */
function soleHolder({ sightings }: Label): Item[] {
  if (sightings.length !== 1) return [];
  const { page, spots } = sightings[0]!;
  const plainest = [...spots.values()].map(([all]) =>
    all!.filter((spot) => obscurity(spot) === least(all!, obscurity)),
  );
  const [sole] = sortBy(plainest.filter((some) => some.length === 1 && some[0]!.whole).flat(), ({ first }) => -first);
  return sole ? [page.scopeOf(sole.holder)] : [];
}

/** A whole `href` or `src` is known to be a link. One that stands elsewhere has to say so, to be resolved. */
function markedAsLink(reading: Reading, { examples }: Task, field: string): Reading {
  const typed = examples.flatMap(({ wanted }) => wanted.get(field) ?? []);
  const isElsewhere =
    reading.take.startsWith("@") && (reading.cuts.length > 0 || !/^@(?:href|src)$/.test(reading.take));
  const isMarked = reading.cuts.at(-1)?.kind === "link";
  return isElsewhere && !isMarked && typed.every((value) => /^(?:https?:|\.{0,2})\/\S+$/.test(value))
    ? { ...reading, cuts: [...reading.cuts, { kind: "link" }] }
    : reading;
}
