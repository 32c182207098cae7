import { addCutValues } from "./cuts.js";
import { following, nthOfParent, saying, standingUnder } from "./filters.js";
import type { Outline } from "./outline.js";
import { firstAtLeast, sortedBetween, sortedIncludes } from "./sorted.js";
import type { Axis, Filter, ItemRule, Path, Reading, Step, Take } from "./rules.js";
import { ownTextBetween, textAfter, textBetween, tidyAttribute } from "./text.js";

/** A stretch of the page: from the element `start` up to the tag `end`. */
export interface Scope {
  readonly start: number;
  readonly end: number;
}

/** What an ordered choice found, and by which of its readings. */
export interface Choice<L> {
  readonly reading: Reading<L>;
  readonly values: string[];
}

/** Applies rules to one page. The learner tries its candidates with this same class. */
export class Page<L> {
  readonly outline: Outline;
  readonly whole: Scope;
  readonly #marked: (landmark: L) => readonly number[];
  readonly #matches = new Map<Step<L>, readonly number[]>();
  readonly #outside = new Map<Reading<L>, { elements: number[]; values: string[][] }>();

  /** `marked` lists the elements that pass a landmark's test, in page order. */
  constructor(outline: Outline, marked: (landmark: L) => readonly number[]) {
    this.outline = outline;
    this.whole = { start: 0, end: outline.closers[0]! };
    this.#marked = marked;
  }

  /** Every element of the page that fits a step. */
  matching(step: Step<L>): readonly number[] {
    let elements = this.#matches.get(step);
    if (elements === undefined) {
      elements = this.#marked(step.landmark);
      for (const filter of step.filters) elements = this.filtered(elements, filter);
      this.#matches.set(step, elements);
    }
    return elements;
  }

  filtered(elements: readonly number[], filter: Filter<L>): readonly number[] {
    switch (filter.kind) {
      case "nth":
        return nthOfParent(this.outline, elements, filter.position);
      case "says":
        return elements.filter(saying(this.outline, filter.label));
      case "follows":
        return elements.filter(following(this.outline, filter.label));
      case "under":
        return elements.filter(standingUnder(this.outline, filter.label));
      case "has":
      case "lacks": {
        const has = this.#having(filter.path);
        return elements.filter((element) => has(element) === (filter.kind === "has"));
      }
    }
  }

  /** The elements of a scope that a path leads to, in page order. */
  select(path: Path<L>, scope: Scope): readonly number[] {
    let elements: readonly number[] | undefined;
    for (let index = 0; index < path.length && elements?.length !== 0; index++) {
      const step = path[index]!;
      const matches = this.matching(step);
      elements =
        elements === undefined && step.axis === "inside"
          ? sortedBetween(matches, scope.start + 1, scope.end)
          : this.#along(step.axis, elements ?? [scope.start], matches, scope.end);
    }
    return elements ?? [scope.start];
  }

  /** Each start's scope. It ends with its element or, for a run, with its parent; at the next start at the latest. */
  scopes(starts: readonly number[], run: ItemRule<L>["run"]): Scope[] {
    const { closers, parents } = this.outline;
    return starts.map((start, index) => ({
      start,
      end: Math.min(closers[run && start > 0 ? parents[start]! : start]!, starts[index + 1] ?? Infinity),
    }));
  }

  /** The first of the readings that finds something in the item, with all its values for a list, else with one. */
  choose(readings: readonly Reading<L>[], item: Scope, list: boolean): Choice<L> | undefined {
    for (const reading of readings) {
      const values = this.read(reading, item, list);
      if (values.length > 0) return { reading, values: list || values.length === 1 ? values : values.slice(0, 1) };
    }
    return undefined;
  }

  /** The values of a reading for one item: all of them for a list, else those of the first element that has any. */
  read(reading: Reading<L>, item: Scope, list: boolean): string[] {
    if (reading.from === "above" || reading.from === "page") return this.#readOutside(reading, item, list);
    const values: string[] = [];
    if (reading.from === "run") addCutValues(this.runText(item, reading.take), reading.cuts, values);
    else {
      const sources = this.sources(reading, item);
      for (let index = 0; index < sources.length && (list || values.length === 0); index++) {
        addCutValues(this.take(sources[index]!, reading.take, item.end), reading.cuts, values);
      }
    }
    // A list stays in its record, so it sheds the spare room that it grew with.
    return list ? values.slice() : values;
  }

  /** The elements that a reading takes its values from. */
  sources({ path, pick, take }: Omit<Reading<L>, "cuts">, scope: Scope): readonly number[] {
    let elements = this.select(path, scope);
    if (elements.length > 1 && (take === "text" || take === "html")) elements = this.#outermost(elements);
    if (pick === undefined) return elements;
    const picked = elements.at(pick > 0 ? pick - 1 : pick);
    return picked === undefined ? [] : [picked];
  }

  /** What an element gives before any cut, reading no further than the tag `limit`. */
  take(element: number, take: Take, limit: number): string {
    const { outline } = this;
    const end = Math.min(outline.closers[element]!, limit);
    switch (take) {
      case "text":
        return textBetween(outline, element, end);
      case "own text":
        return ownTextBetween(outline, element, element, end);
      case "next text":
        return textAfter(outline, element, limit);
      case "html":
        return outline.stream.html.slice(outline.stream.ends[element], outline.stream.starts[end]).trim();
      default:
        return tidyAttribute(outline.attribute(element, take.slice(1)) ?? "");
    }
  }

  /** The text of a whole run, or what stands loose between its elements. */
  runText({ start, end }: Scope, take: Take): string {
    return take === "own text"
      ? ownTextBetween(this.outline, Math.max(0, this.outline.parents[start]!), start, end)
      : textBetween(this.outline, start, end);
  }

  #readOutside(reading: Reading<L>, item: Scope, list: boolean): string[] {
    let found = this.#outside.get(reading);
    if (found === undefined) {
      found = { elements: [], values: [] };
      for (const element of this.sources(reading, this.whole)) {
        const values: string[] = [];
        addCutValues(this.take(element, reading.take, this.whole.end), reading.cuts, values);
        if (values.length === 0) continue;
        found.elements.push(element);
        found.values.push(values);
      }
      this.#outside.set(reading, found);
    }
    if (reading.from === "page" && list) return found.values.flat();
    return found.values[reading.from === "page" ? 0 : firstAtLeast(found.elements, item.start) - 1]?.slice() ?? [];
  }

  #outermost(elements: readonly number[]): number[] {
    let covered = 0;
    return elements.filter((element) => {
      if (element < covered) return false;
      covered = this.outline.closers[element]!;
      return true;
    });
  }

  #along(axis: Axis, from: readonly number[], matches: readonly number[], limit: number): number[] {
    const { outline } = this;
    if (axis === "next") {
      const siblings = from.map((element) => outline.nextSibling(element));
      return siblings.filter((next) => next < limit && sortedIncludes(matches, next)).sort((a, b) => a - b);
    }
    const reached: number[] = [];
    for (const holder of from.length > 1 ? this.#outermost(from) : from) {
      const end = Math.min(outline.closers[holder]!, limit);
      for (let index = firstAtLeast(matches, holder + 1); index < matches.length && matches[index]! < end; index++) {
        const element = matches[index]!;
        if (axis === "inside" || sortedIncludes(from, outline.parents[element]!)) reached.push(element);
      }
    }
    return reached;
  }

  /** Works from the path's last step back to its first, so that nothing is searched twice. */
  #having([step, ...later]: Path<L>): (element: number) => boolean {
    if (step === undefined) return () => true;
    const { outline } = this;
    const targets = this.matching(step).filter(this.#having(later));
    switch (step.axis) {
      case "inside":
        return (element) => (targets[firstAtLeast(targets, element + 1)] ?? Infinity) < outline.closers[element]!;
      case "next":
        return (element) => sortedIncludes(targets, outline.nextSibling(element));
      case "child": {
        const parents = new Set(targets.map((target) => outline.parents[target]));
        return (element) => parents.has(element);
      }
    }
  }
}
