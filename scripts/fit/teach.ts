import { decodeHTML } from "../../templates/entities.js";
import { least, mean, most, groupBy, remember, spread, sum } from "../../src/collections.js";
import { answersFor } from "../../src/induce/generalise/fields/problem.js";
import type { Find } from "../../src/induce/generalise/fields/finds.js";
import type { Outcome } from "../../src/induce/generalise/fields/outcomes.js";
import { type ReadingCandidate, readingsOf } from "../../src/induce/generalise/fields/readings.js";
import { rulesOf } from "../../src/induce/generalise/items/item-rules.js";
import { type ItemRule, type ItemSet, itemSetsOf, itemsOf } from "../../src/induce/generalise/items/item-sets.js";
import { setFeatures } from "../../src/induce/generalise/items/set-features.js";
import { Likeness } from "../../src/induce/generalise/likeness.js";
import { type Features, merged } from "../../src/induce/generalise/model.js";
import { squeeze } from "../../src/induce/labels/matching.js";
import { type Task, taskOf } from "../../src/induce/labels/task.js";
import { type Item, SamplePage } from "../../src/induce/sample-page.js";
import type { Values } from "../../templates/results.js";
import { type Site, canonical, recordKey } from "../corpus.js";
import { type Label, lot } from "./labels.js";
import { type Lesson, lessonOf, pack } from "./lesson.js";
import { readingMerit, ruleMerit } from "./merits.js";
import type { RightFinds } from "./perturb.js";

export interface Teaching {
  readonly lessons: Lesson[];
  /** What no candidate got right on all pages: "items", or the names of fields. Empty if a right grammar was generated. */
  readonly unreachable: string[];
}

/** Generates the candidates for one label, and marks those that give the right records on all of the site's pages. */
export class Teacher {
  readonly #site: Site;
  readonly #pages: SamplePage[];
  readonly #shares = new Map<string, number>();
  readonly #shown = new Map<string, string>();

  constructor(site: Site) {
    this.#site = site;
    this.#pages = site.pages.map(({ html, name }) => new SamplePage(html, name));
  }

  /** Lessons on the items and on some fields, and where the right values stand. */
  teach(label: Label, fields = Object.keys(label.record)): Teaching & { right?: RightFinds } {
    const { name, pages, records } = this.#site;
    const task = taskOf([pages[label.page]!], [label.record], []);
    const likeness = new Likeness();
    const sets = itemSetsOf(task, likeness, []);
    const right = records[label.page]!;
    const isLabelled = ({ items, example }: ItemSet): boolean =>
      recordKey(this.#site, right[items.indexOf(example)]!) === recordKey(this.#site, label.record);
    const fitting = sets.filter((set) => this.#share(set.items, right) > 0 && isLabelled(set));
    const bestShare = most(fitting, (set) => this.#share(set.items, right));
    const rightSets = fitting.filter((set) => this.#share(set.items, right) >= bestShare - 0.02);
    if (rightSets.length === 0) return { lessons: [], unreachable: ["items"] };

    const rules = rightSets.flatMap((set) =>
      rulesOf(set).map((rule) => ({ ...rule, set, pagesRight: this.#pagesRight(rule.rule) })),
    );
    const mostPages = most(rules, ({ pagesRight }) => pagesRight);
    const isDetail = records.every((some) => some.length <= 1);
    const lasting = rules.filter(({ pagesRight, set }) => pagesRight === mostPages && !(isDetail && set.seed));
    if (lasting.length === 0) return { lessons: [], unreachable: ["items"] };
    const lastingSets = new Set(lasting.map(({ set }) => set));
    const meritOf = new Map(lasting.map(({ rule }) => [rule, ruleMerit(rule)]));
    // Rules that lose some of the items here show which conditions tend to fail, far more often than other pages do.
    const seeds = new Set(rightSets.map(({ seed }) => seed));
    const narrow = sets.filter((set) => seeds.has(set.seed) && set.items.length < right.length);
    const withNarrow = [...rules, ...spread(narrow.flatMap(rulesOf), rules.length * 2)];
    const lessons = lessonOf(
      name,
      sets.map((set) => Number(lastingSets.has(set))),
      [["itemSet", setFeatures(sets, task, likeness)]],
    );
    if (!isDetail) {
      lessons.push(
        ...lessonOf(
          name,
          rules.map(({ rule }) => meritOf.get(rule) ?? 0),
          [
            ["itemRule", rules.map((rule) => rule.features)],
            ["itemRuleEffect", rules.map((rule) => rule.effects)],
          ],
        ),
        ...(narrow.length > 0
          ? lessonOf(
              name,
              withNarrow.map(({ rule }) => meritOf.get(rule) ?? 0),
              [["itemRule", withNarrow.map((rule) => rule.features)]],
            )
          : []),
      );
    }

    // Fields are taught on one of the tightest right sets, which is what the learner tends to choose.
    const looseness = ({ set }: { set: ItemSet }): number =>
      Number(set.seed?.run ?? false) + (set.seed?.slack ?? -9) / 3;
    const tightest = least(lasting, looseness);
    const tight = lasting.filter((rule) => looseness(rule) < tightest + 0.5);
    const { set, rule } = tight[lot(`${name} ${label.page} ${label.index}`) % tight.length]!;
    const unreachable = mostPages < pages.length ? ["items elsewhere"] : [];
    const finds = new Map<string, ReadonlyMap<number, Find>>();
    for (const field of task.fields.filter((one) => fields.includes(one.name))) {
      const taught = this.#teachField(task, set, rule, field, label, likeness);
      lessons.push(...taught.lessons);
      unreachable.push(...taught.unreachable);
      finds.set(field.name, taught.finds);
    }
    return { lessons, unreachable, right: finds };
  }

  #teachField(
    task: Task,
    set: ItemSet,
    rule: ItemRule,
    field: Task["fields"][number],
    label: Label,
    likeness: Likeness,
  ): Teaching & { finds: Map<number, Find> } {
    const { name, records } = this.#site;
    const { sample, candidates, outcomes, ballots } = readingsOf(answersFor(task, set, field)[0]!.problem!, likeness);
    const expected = sample.map((item) => canonical(records[label.page]![set.items.indexOf(item)]![field.name]));
    const checks = this.#pages.flatMap((page, at) => {
      const items = itemsOf([page], rule);
      if (this.#share(items, records[at]!) === 0 || (at === label.page && items.length === sample.length)) return [];
      return items.map((item, index) => ({ item, wanted: canonical(records[at]![index]![field.name]) }));
    });

    const isRight = (find: Find | undefined, at: number): boolean =>
      canonical(this.#asRead(find?.values ?? [], field.list)) === expected[at];
    const sampleErrors = new Map<Outcome, number>();
    const errorsHere = ({ outcome }: ReadingCandidate): number =>
      remember(sampleErrors, outcome, () => sum(outcome.finds, (find, at) => !isRight(find, at)));
    const fewest = least(candidates, errorsHere);
    const holds = (candidate: ReadingCandidate): boolean => {
      const reading = { ...candidate.place.reading, cuts: candidate.cut.cuts };
      const failure = checks.findIndex(
        ({ item, wanted }) => canonical(this.#asRead(item.page.read(reading, item, field.list), field.list)) !== wanted,
      );
      // What one candidate fails on, the next probably fails on too.
      if (failure > 0) checks.unshift(...checks.splice(failure, 1));
      return failure < 0;
    };
    const exact = candidates.map((candidate) => errorsHere(candidate) === 0 && holds(candidate));
    const right = exact.includes(true) ? exact : candidates.map((candidate) => errorsHere(candidate) === fewest);
    const merits = candidates.map(({ place, cut }, at) =>
      right[at] ? readingMerit({ ...place.reading, cuts: cut.cuts }) : 0,
    );
    const places = candidates.map(({ place }) => place.features);
    const cutFeatures = new Map<ReadingCandidate["cut"], Features>();
    const cuts = candidates.map(({ cut }) => remember(cutFeatures, cut, () => merged(cut.traits)));
    const rightValues = ballots.options.map((values, item) =>
      values.map((_, value) => Number(value === 0 && expected[item + 1] === "")),
    );
    for (const [{ finds }, votes] of ballots.votes) {
      for (const [item, value] of votes.entries())
        if (isRight(finds[item + 1], item + 1)) rightValues[item]![value] = 1;
    }
    let end = 0;
    const vote: Lesson = {
      site: name,
      merits: Float32Array.from(rightValues.flat()),
      ends: rightValues.map(({ length }) => (end += length)),
      parts: [pack("value", ballots.options.flat())],
    };
    const votes = [...outcomes.keys()].map((outcome) => Uint16Array.from(ballots.votes.get(outcome)!));
    const described = pack(
      "outcome",
      candidates.map(({ outcome }) => outcomes.get(outcome)!),
    );
    // Paths and cuts are judged as if the page had only the example, so that every other item teaches which of them last.
    const lessons = lessonOf(name, merits, [
      ["path", places],
      ["cut", cuts],
    ]).map((lesson) => ({ ...lesson, field: { outcomes: described, vote, votes } }));
    const plainest = candidates[merits.indexOf(most(merits, (merit) => merit))]?.outcome.finds ?? [];
    const finds = plainest.flatMap((find, at) =>
      find && isRight(find, at) ? [[set.items.indexOf(find.item), find] as const] : [],
    );
    return { unreachable: exact.includes(true) ? [] : [field.name], lessons, finds: new Map(finds) };
  }

  #asRead(values: readonly string[], list: boolean): readonly string[] {
    return list ? values : values.slice(0, 1);
  }

  #pagesRight(rule: ItemRule): number {
    return sum(this.#pages, (page, at) => {
      const records = this.#site.records[at]!;
      const items = itemsOf([page], rule);
      return records.length === 0 ? items.length === 0 : this.#share(items, records) > 0;
    });
  }

  /** How many of the records' values their items show; 0 unless there is one item for each record. */
  #share(items: readonly Item[], records: readonly Values[]): number {
    if (items.length !== records.length) return 0;
    const key = `${items[0]?.page.name} ${items.map(({ start, end }) => `${start}-${end}`).join()}`;
    return remember(this.#shares, key, () => this.#shareOf(items, records));
  }

  #shareOf(items: readonly Item[], records: readonly Values[]): number {
    const shares = spread([...records.keys()], 120).map((at) => {
      const { page, start, end } = items[at]!;
      const shown = remember(this.#shown, `${page.name} ${start} ${end}`, () => {
        const { html, starts } = page.outline.stream;
        return squeeze(
          page.runText({ start, end }, "text") +
            decodeHTML(html.slice(starts[start], starts[Math.max(end, start + 1)])),
        );
      });
      const own = (): string => remember(this.#shown, `${page.name} ${start} ${end} own`, () => ownTexts(items[at]!));
      const values = Object.values(records[at]!).flatMap((value) => [value ?? []].flat().slice(0, 1));
      return mean(values, (value) => shown.includes(squeeze(value)) || own().includes(squeeze(value)));
    });
    const isEven = least(shares, (share) => share) >= Math.max(0.3, most(shares, (share) => share) - 0.51);
    return isEven ? mean(shares, (share) => share) : 0;
  }
}

/** The text of each element of an item, without that of its children. */
function ownTexts({ page, start, end }: Item): string {
  const tags = Array.from({ length: end - start }, (_, at) => start + at);
  const byOwner = groupBy(tags, (tag) => page.outline.owners[tag]);
  return [...byOwner.values()].map((own) => squeeze(own.map((tag) => page.piece(tag)).join(""))).join(" ");
}
