import type * as rules from "../../templates/rules.js";
import type { Table } from "../../templates/table.js";
import type { TagTest } from "../html/tag-test.js";
import type { CoreGrammar, CoreRule, Expression } from "./core.js";
import { RuleNames, atStartTag, choice, mark, not, option, repetition, rule, sequence, skippingRule } from "./core.js";
import type { GeneralGrammar, Path, Reading } from "./grammar.js";
import { printTagTest } from "./print.js";

interface Landmark {
  readonly name: string;
  readonly test: TagTest;
}

/** Splits a general grammar in two: each test on one tag becomes a rule, and the table refers to it by name. */
export function lowerGeneral(grammar: GeneralGrammar): CoreGrammar {
  const names = new RuleNames();
  const landmarks = new Map<string, Landmark>();

  // Fields that look for the same tag share one rule, which goes by the first of them.
  const nameOf = (owner: string, test: TagTest): string => {
    const key = printTagTest(test);
    if (!landmarks.has(key)) landmarks.set(key, { name: names.claim(owner, test.name), test });
    return landmarks.get(key)!.name;
  };
  const lowerPath = (owner: string, path: Path): rules.Path<string> =>
    path.map(({ axis, landmark, filters }) => ({
      axis,
      landmark: nameOf(owner, landmark),
      filters: filters.map((filter) =>
        "path" in filter ? { ...filter, path: lowerPath(owner, filter.path) } : filter,
      ),
    }));
  const lowerReadings = (owner: string, readings: readonly Reading[]): rules.Reading<string>[] =>
    readings.map((reading) => ({ ...reading, path: lowerPath(owner, reading.path) }));

  const data: Table<string> = {
    topSkip: lowerPath("top", grammar.topSkip),
    item: { path: lowerPath("item", grammar.item.path), run: grammar.item.run },
    fields: grammar.fields.map(({ name, count, readings }) => ({
      name,
      count,
      readings: lowerReadings(name, readings),
    })),
    trash: grammar.trash.map((path) => lowerPath("trash", path)),
    next: lowerReadings("next", grammar.next),
  };
  return {
    rules: [...pageRules(data), ...tokenRules([...landmarks.values()], neededAtTop(data), names)],
    table: { builder: "build", data },
  };
}

/** An item runs from one candidate start to the next; the builder decides which are real and where they end. */
function pageRules({ topSkip, item, trash }: Table<string>): CoreRule[] {
  const target = (path: rules.Path<string>): Expression[] => path.slice(-1).map((step) => rule(step.landmark));
  const token = rule("token");
  const [start] = target(item.path);
  const upTo = (step: Expression, ...stops: Expression[]): Expression => repetition(sequence(...stops.map(not), step));
  // Where the page is the item, its fields may stand above the top-skip.
  const [top = start] = start ? target(topSkip) : [];
  return [
    { name: "page", body: sequence(rule("topSkip"), repetition(choice(rule("item"), rule("trash")))) },
    { name: "topSkip", body: top ? sequence(rule("topSkipped"), upTo(rule("topToken"), top)) : rule("skipped") },
    {
      name: "item",
      body: start ? sequence(start, token, upTo(token, start, ...trash.flatMap(target))) : sequence(token, upTo(token)),
    },
    { name: "trash", body: token },
  ];
}

/** The landmarks that count above the first item, or none if the page is the item. A path only ever leads down the page. */
function neededAtTop({ topSkip, item, fields, trash, next }: Table<string>): Set<string> | undefined {
  if (item.path.length === 0) return undefined;
  const stepsOf = (path: rules.Path<string>): rules.Step<string>[] =>
    path.flatMap((step) => [step, ...step.filters.flatMap((filter) => ("path" in filter ? stepsOf(filter.path) : []))]);
  const readings = fields.flatMap((field) => field.readings);
  const outside = [...next, ...readings.filter(({ from }) => from === "above" || from === "page")];
  // An element's place is counted among all of its siblings, which may begin above the item.
  const counted = readings
    .flatMap(({ path }) => stepsOf(path))
    .filter(({ filters }) => filters.some(({ kind }) => kind === "nth"));
  const steps = [topSkip, item.path, ...trash, ...outside.map(({ path }) => path)].flatMap(stepsOf);
  return new Set([...steps, ...stepsOf(counted)].map(({ landmark }) => landmark));
}

/** Landmarks are grouped by tag name, so that most tags are passed after one look at their name. */
function tokenRules(landmarks: readonly Landmark[], atTop: Set<string> | undefined, names: RuleNames): CoreRule[] {
  const tagNamesOf = (some: readonly Landmark[]): string[] => [...new Set(some.map(({ test }) => test.name))];
  const groups = new Map(
    tagNamesOf(landmarks).map((tagName): [string, CoreRule] => {
      const marks = landmarks
        .filter(({ test }) => test.name === tagName)
        .map(({ name }) => option(sequence(rule(name), mark(name))));
      return [tagName, { name: names.claim("marks", tagName), body: sequence(atStartTag(tagName), ...marks) }];
    }),
  );
  const marking = (token: string, skipped: string, tagNames: readonly string[]): CoreRule[] => {
    const marks = tagNames.length > 0 ? [option(choice(...tagNames.map((name) => rule(groups.get(name)!.name))))] : [];
    return [
      { name: token, body: sequence({ kind: "atTag" }, ...marks, { kind: "tag" }, rule(skipped)) },
      skippingRule(skipped, tagNames),
    ];
  };
  return [
    ...landmarks.map(({ name, test }): CoreRule => ({ name, body: { kind: "atStartTag", test } })),
    ...(atTop ? marking("topToken", "topSkipped", tagNamesOf(landmarks.filter(({ name }) => atTop.has(name)))) : []),
    ...marking("token", "skipped", tagNamesOf(landmarks)),
    ...groups.values(),
  ];
}
