import type { Cut, Take } from "../../../templates/rules.js";
import type { Field, FieldBaseline, Path, Reading } from "../../grammar/grammar.js";
import { printPath } from "../../grammar/print.js";
import { groupBy, uniqueBy } from "../../collections.js";
import type { Item } from "../../induce/sample-page.js";
import type { Origin } from "./lists.js";
import { classTest, step, transpositions } from "./transpose.js";

/** Some elements of each item, before anything is taken from them. */
export type Place = Pick<Reading, "from" | "path" | "pick">;

/** An item's later elements of one name are told apart by class, if at all. */
const MAX_PICK = 16;
/** A whole page as one item has more elements than are worth trying. */
const MAX_ELEMENTS = 4000;

/** The ways to read a field that are worth trying, those nearest to the old rule first. */
export function candidateReadings(
  { readings }: Field,
  figures: (FieldBaseline & { isEdited: boolean }) | undefined,
  sample: readonly Item[],
  places: readonly Place[],
): [Origin, readonly Reading[]][] {
  const whole = [sample[0]!.page.scopeOf(0)];
  const transposed = readings.flatMap((old, at) =>
    transpositions(old.path, old.from === "item" ? sample : whole).map((path) => readings.with(at, { ...old, path })),
  );
  const [old] = readings as [Reading];
  // A wrapper takes over the text that was its parent's own.
  const inner = old.take === "own text" && old.from === "item" ? ["div", "span"] : [];
  transposed.push(
    ...inner.map((name) => readings.with(0, { ...old, path: [...old.path, { ...step(name), axis: "child" }] })),
  );
  const isOutside = old.from === "above" || old.from === "page";
  const outside = isOutside ? placesIn(whole, old.from).filter(({ pick }) => pick === undefined) : [];
  // What was edited by hand is meant as it is.
  const endings = figures && !figures.isEdited ? endingsOf(old, figures) : [old];
  const fresh = [...places, ...outside].flatMap((place) =>
    endings.flatMap(({ take, cuts }) =>
      place.from === "run" && !/^(?:own )?text/.test(take) ? [] : [[{ ...place, take, cuts }]],
    ),
  );
  return [
    ["kept", readings],
    ...transposed.map((one): [Origin, Reading[]] => ["transposed", one]),
    ...fresh.map((one): [Origin, Reading[]] => ["new", one]),
  ];
}

/** What to take and how to cut it: as before, plainly, or by the form that the values had. */
function endingsOf(old: Reading, { form }: FieldBaseline): Pick<Reading, "take" | "cuts">[] {
  const isText = old.take.endsWith("text");
  const isPicture = /^@(?:data-)?src$/.test(old.take);
  const takes: Take[] = isText ? ["text", "own text"] : isPicture ? ["@src", "@data-src"] : [];
  const pattern =
    form?.includes("9") && /^[^a*]+$/.test(form)
      ? form.replace(/9(?:[.,]9)?(?![.,])/g, "{number}").replaceAll("9", "{digits}")
      : "";
  const found: Cut[][] = isText && pattern ? [[{ kind: "find", pattern }]] : [];
  const endings = [old.take, ...takes].flatMap((take) => [old.cuts, []].map((cuts) => ({ take, cuts })));
  return uniqueBy([...endings, ...found.map((cuts) => ({ take: "text" as const, cuts }))], (one) =>
    JSON.stringify(one),
  );
}

/** One short path to each set of elements in the items: by class, by attribute, by parent, or by counting. */
export function placesIn(items: readonly Item[], from: Reading["from"] = "item"): Place[] {
  const { page } = items[0]!;
  const paths: Path[] = [];
  const picks: Place[] = [];
  for (const { start, end } of items) {
    const tags = Array.from(
      { length: Math.min(MAX_ELEMENTS, Math.max(0, end - start - 1)) },
      (_, at) => start + 1 + at,
    );
    for (const [name, elements] of groupBy(
      tags.filter((tag) => page.isElement(tag)),
      (tag) => page.nameOf(tag),
    )) {
      paths.push(...elements.flatMap((element) => pathsTo({ page, start, end }, element)), [step(name)]);
      const counted = elements.length > 1 ? [...elements.slice(1, MAX_PICK).map((_, at) => at + 2), -1] : [];
      picks.push(...counted.map((pick) => ({ from, path: [step(name)], pick })));
    }
  }
  const places: Place[] = [
    ...uniqueBy(paths, printPath).map((path) => ({ from, path })),
    ...uniqueBy(picks, ({ path, pick }) => printPath(path) + pick),
  ];
  const distinct = uniqueBy(places, (place) =>
    items.map((item) => page.sources({ ...place, take: "@id" }, item).join()).join(";"),
  );
  return from === "item" ? [...distinct, { from, path: [] }, { from: "run", path: [] }] : distinct;
}

function pathsTo({ page, start }: Item, element: number): Path[] {
  const stepsTo = (one: number) => page.classes(one).map((name) => step(page.nameOf(one), classTest(name)));
  const name = page.nameOf(element);
  const marked = ["itemprop", "data-testid", "id"].flatMap((attribute) => {
    const value = page.attributes(element).get(attribute);
    return value && !/\d/.test(value) ? step(name, { attribute, match: "equals", value }) : [];
  });
  const parent = page.parentOf(element);
  const holder = parent > start ? [stepsTo(parent)[0] ?? step(page.nameOf(parent))] : [];
  return [...[...marked, ...stepsTo(element)].map((one) => [one]), [...holder, { ...step(name), axis: "child" }]];
}
