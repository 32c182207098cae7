import type { Filter, Grammar, Path, Reading } from "../../grammar/grammar.js";
import { printFilter, printTagTest } from "../../grammar/print.js";
import type { TagTest } from "../../html/tag-test.js";
import { uniqueBy } from "../../collections.js";

/** The grammar with its tests in one order, wherever the order means nothing. */
export function canonical(grammar: Grammar): Grammar {
  if (grammar.kind === "strict") return grammar;
  const { topSkip, item, fields, trash, next } = grammar;
  return {
    ...grammar,
    topSkip: canonicalPath(topSkip),
    item: { ...item, path: canonicalPath(item.path) },
    fields: fields.map((field) => ({ ...field, readings: field.readings.map(canonicalReading) })),
    trash: trash.map(canonicalPath),
    next: next.map(canonicalReading),
  };
}

function canonicalReading(reading: Reading): Reading {
  return { ...reading, path: canonicalPath(reading.path) };
}

function canonicalPath(path: Path): Path {
  return path.map(({ axis, landmark, filters }) => {
    const inner = filters.map((filter): Filter =>
      "path" in filter ? { ...filter, path: canonicalPath(filter.path) } : filter,
    );
    // `nth` counts what passed the filters before it.
    const isOrdered = filters.some(({ kind }) => kind === "nth");
    return { axis, landmark: canonicalTest(landmark), filters: isOrdered ? inner : asSet(inner, printFilter) };
  });
}

function canonicalTest({ name, attributes }: TagTest): TagTest {
  return { name, attributes: asSet(attributes, (test) => printTagTest({ name, attributes: [test] })) };
}

function asSet<T>(things: readonly T[], print: (thing: T) => string): T[] {
  return uniqueBy(things, print).sort((a, b) => (print(a) < print(b) ? -1 : 1));
}
