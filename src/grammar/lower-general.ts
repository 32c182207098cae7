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
    rules: [...pageRules(data), ...tokenRules([...landmarks.values()], names)],
    table: { builder: "build", data },
  };
}

/** An item runs from one candidate start to the next; the builder decides which are real and where they end. */
function pageRules({ topSkip, item, trash }: Table<string>): CoreRule[] {
  const target = (path: rules.Path<string>): Expression[] => path.slice(-1).map((step) => rule(step.landmark));
  const token = rule("token");
  const [start] = target(item.path);
  const [top = start] = target(topSkip);
  const upTo = (...stops: Expression[]): Expression => repetition(sequence(...stops.map(not), token));
  const skipped = rule("skipped");
  return [
    { name: "page", body: sequence(rule("topSkip"), repetition(choice(rule("item"), rule("trash")))) },
    { name: "topSkip", body: top ? sequence(skipped, upTo(top)) : skipped },
    {
      name: "item",
      body: start ? sequence(start, token, upTo(start, ...trash.flatMap(target))) : sequence(token, upTo()),
    },
    { name: "trash", body: token },
  ];
}

/** Landmarks are grouped by tag name, so that most tags are passed after one look at their name. */
function tokenRules(landmarks: readonly Landmark[], names: RuleNames): CoreRule[] {
  const tagNames = [...new Set(landmarks.map(({ test }) => test.name))];
  const groups = tagNames.map((tagName): CoreRule => {
    const marks = landmarks
      .filter(({ test }) => test.name === tagName)
      .map(({ name }) => option(sequence(rule(name), mark(name))));
    return { name: names.claim("marks", tagName), body: sequence(atStartTag(tagName), ...marks) };
  });
  const marks = groups.length > 0 ? [option(choice(...groups.map(({ name }) => rule(name))))] : [];
  return [
    ...landmarks.map(({ name, test }): CoreRule => ({ name, body: { kind: "atStartTag", test } })),
    { name: "token", body: sequence({ kind: "atTag" }, ...marks, { kind: "tag" }, rule("skipped")) },
    skippingRule("skipped", tagNames),
    ...groups,
  ];
}
