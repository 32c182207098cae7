// Keeps what somebody wrote into an opened grammar, while clicks have the rest learned again.
import { isDeepStrictEqual } from "node:util";
import { readPage } from "../../templates/builder.js";
import type { Field, GeneralGrammar, Grammar, Path } from "../grammar/grammar.js";
import type { SamplePage } from "../induce/sample-page.js";
import { type Labels, withValuesMoved } from "./labels.js";

export interface Earlier {
  readonly grammar: Grammar | null;
  /** The fields of an opened grammar that the user has not corrected. */
  readonly untouched: readonly string[];
}

/** The labels without the untouched fields that the learner cannot give: markup, and what no item shows. */
export function learnable(labels: Labels, earlier: Earlier): Labels {
  const isShown = (name: string): boolean => labels.marks.some(({ values }) => values.get(name)?.length);
  const names = untouchedFields(earlier)
    .filter(({ name, readings }) => readings.some(({ take }) => take === "html") || !isShown(name))
    .map(({ name }) => name);
  const fields = labels.fields.filter(({ name }) => !names.includes(name));
  const rest = names.reduce((left, name) => withValuesMoved(left, name), labels);
  return rest.marks.length > 0 ? { ...rest, fields } : labels;
}

/** Adds the comments and the rules that no click can give, and puts back the readings of the untouched fields. */
export function withHandWork(learned: Grammar, earlier: Earlier, labels: Labels, page: SamplePage): Grammar {
  const comments = earlier.grammar?.comments;
  return { ...withRules(learned, earlier, labels, page), ...(comments && { comments }) };
}

function withRules(learned: Grammar, earlier: Earlier, labels: Labels, page: SamplePage): Grammar {
  const { grammar } = earlier;
  if (learned.kind === "strict" || grammar?.kind !== "general") return learned;
  const trash = [
    ...grammar.trash.filter((path) => !hidesAMark(path, labels)),
    ...learned.trash.filter((path) => !grammar.trash.some((other) => isDeepStrictEqual(path, other))),
  ];
  const valuesOf = (rules: GeneralGrammar, field: Field): unknown[] =>
    readPage(page, { ...rules, trash, fields: [{ ...field, count: "list" }] }).records;
  const fields = labels.fields.map(({ name }): Field => {
    const fresh = learned.fields.find((field) => field.name === name);
    const old = untouchedFields(earlier).find((field) => field.name === name);
    if (!fresh) return old!;
    const isRequired =
      fresh.count === "optional" && grammar.fields.some((one) => one.name === name && one.count === "one");
    const count = isRequired ? "one" : fresh.count;
    if (!old) return { ...fresh, count };
    // Readings start from the item, so another rule for items may have broken them.
    const values = valuesOf(learned, old);
    const holds = [valuesOf(grammar, old), valuesOf(learned, fresh)].some((some) => isDeepStrictEqual(some, values));
    return holds ? old : { name, count, readings: [...fresh.readings, ...old.readings.slice(1)] };
  });
  return {
    ...learned,
    ...(grammar.empty && { empty: grammar.empty }),
    ...(grammar.next.length > 0 && { next: grammar.next }),
    trash,
    fields,
  };
}

function untouchedFields({ grammar, untouched }: Earlier): Field[] {
  return grammar?.kind === "general" ? grammar.fields.filter(({ name }) => untouched.includes(name)) : [];
}

function hidesAMark(path: Path, { marks }: Labels): boolean {
  return marks.some(({ page, anchor }) =>
    page
      .sources({ from: "page", path, take: "text" }, page.whole)
      .some((element) => element <= anchor && anchor < page.scopeOf(element).end),
  );
}
