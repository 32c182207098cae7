import { readItems } from "../../templates/builder.js";
import type { Scope } from "../../templates/page.js";
import type { Options, Result } from "../../templates/result-types.js";
import type { Values } from "../../templates/results.js";
import type { StrictOptions } from "../../templates/strict-builder.js";
import { load } from "../compile.js";
import type { Grammar } from "../grammar/grammar.js";
import type { Item, SamplePage } from "../induce/sample-page.js";

/** What a grammar's rules make of a page, before any drift check, and where each record stands. */
export interface Observation {
  readonly page: SamplePage;
  readonly result: Result<Values>;
  readonly items: readonly Item[];
}

export async function observe(grammar: Grammar, page: SamplePage, options?: Options): Promise<Observation> {
  const { result, items } =
    grammar.kind === "general" ? readItems(page, grammar, options) : await readStrictly(grammar, page, options);
  return { page, result, items: items.map((item) => ({ ...item, page })) };
}

async function readStrictly(
  grammar: Grammar,
  page: SamplePage,
  options?: Options,
): Promise<ReturnType<typeof readItems>> {
  const { baseline: _baseline, empty: _empty, ...rules } = grammar;
  let items: Scope[] = [];
  const watching: StrictOptions = { ...options, onItems: (found) => (items = found) };
  const result = (await load(rules)).read(page.outline.stream.html, watching);
  return { result, items };
}
