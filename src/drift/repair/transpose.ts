import type { Path, Step } from "../../grammar/grammar.js";
import type { AttributeTest } from "../../html/tag-test.js";
import { remember, spread } from "../../collections.js";
import type { Item } from "../../induce/sample-page.js";

/** A path with several lost classes has very many transpositions, and one of the first will do. */
const MAX_PATHS = 400;
/** What `has` looks for is sought in this many elements. */
const MAX_HOLDERS = 100;

export function step(name: string, ...attributes: AttributeTest[]): Step {
  return { axis: "inside", landmark: { name, attributes }, filters: [] };
}

export function classTest(value: string): AttributeTest {
  return { attribute: "class", match: "word", value };
}

/** The path as it may read after classes were renamed or wrappers put in: each version leads somewhere in a scope. */
export function transpositions(path: Path, scopes: readonly Item[]): Path[] {
  let paths: Path[] = [[]];
  for (const old of path) {
    const versions = versionsOf(old, scopes);
    paths = paths
      .flatMap((start) => versions.map((version) => [...start, version]))
      .filter((one) => scopes.some((scope) => scope.page.select(one, scope).length > 0))
      .slice(0, MAX_PATHS);
  }
  return paths;
}

function versionsOf(old: Step, scopes: readonly Item[]): Step[] {
  const { name, attributes } = old.landmark;
  const isFound = scopes.some((scope) => scope.page.select([step(name, ...attributes)], scope).length > 0);
  const others = attributes.filter(({ attribute }) => attribute !== "class");
  const renamed = isFound || others.length === attributes.length ? [] : classesOf(name, scopes);
  const steps = [
    old,
    ...renamed.map((one) => ({ ...old, landmark: { name, attributes: [classTest(one), ...others] } })),
  ];
  const filterings = old.filters.flatMap((filter, at) =>
    filter.kind === "has"
      ? transpositions(filter.path, holdersOf(name, scopes)).map((path) => old.filters.with(at, { ...filter, path }))
      : [],
  );
  return [...steps, ...filterings.map((filters) => ({ ...old, filters }))].flatMap((one) =>
    one.axis === "child" ? [one, { ...one, axis: "inside" as const }] : one,
  );
}

function holdersOf(name: string, scopes: readonly Item[]): Item[] {
  const holders = scopes.flatMap((scope) =>
    scope.page.select([step(name)], scope).map((one) => scope.page.scopeOf(one)),
  );
  return spread(holders, MAX_HOLDERS);
}

/** The classes of the elements of one name, the commonest first. */
function classesOf(name: string, scopes: readonly Item[]): string[] {
  const counts = new Map<string, { count: number }>();
  for (const scope of scopes) {
    for (const element of scope.page.select([step(name)], scope)) {
      for (const one of scope.page.classes(element)) remember(counts, one, () => ({ count: 0 })).count++;
    }
  }
  return [...counts].sort(([, a], [, b]) => b.count - a.count).map(([one]) => one);
}
