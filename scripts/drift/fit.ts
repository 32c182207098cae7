// Fits the weights that repair ranks its candidates by, and writes them to src/drift/repair/weights.json.
//   node dist/scripts/drift/fit.js CORPUS [--grammars FOLDER]
// It never sees a real redesign, so that those stay a fair test. Their part is played by pages of other sites.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { type Column, candidateColumns } from "../../src/drift/repair/columns.js";
import { among, draftsOf } from "../../src/drift/repair/drafts.js";
import { type List, candidateLists } from "../../src/drift/repair/lists.js";
import { type Features, type Weights, chancesOf } from "../../src/drift/repair/model.js";
import { placesIn } from "../../src/drift/repair/readings.js";
import { cellOf, fieldOf } from "../../src/drift/sources.js";
import { sortBy, sum } from "../../src/collections.js";
import { SamplePage } from "../../src/induce/sample-page.js";
import { canonical } from "../corpus.js";
import { lot as wholeLot } from "../fit/labels.js";
import { type Case, type LearnedSite, casesOn, familyOf, learnSites, reads } from "./cases.js";
import { withClassesRenamed, withWrappers } from "./changes.js";

/** Some candidates, of which any number may be right. */
interface Lesson {
  readonly candidates: readonly Features[];
  readonly right: readonly boolean[];
  readonly weight: number;
}

const EPOCHS = 8;
const LEARNING_RATE = 0.4;
const WEIGHT_DECAY = 0.0003;
/** A site is paired with this many others that have this many field names in common with it. */
const STRANGERS = 3;
const SHARED_FIELDS = 3;
/** Of the changes that break no rule, this share are fitted on: they teach little. */
const UNHARMED = 0.05;
/** Wrappers seldom break a rule, so each page is wrapped in several ways. */
const WRAPPINGS = ["a", "b", "c", "d"];

/** A repeatable number from 0 to 1. */
const lot = (text: string): number => wholeLot(text) / 2 ** 32;

async function casesToFit(sites: readonly LearnedSite[]): Promise<Case[]> {
  const cases: Case[] = [];
  for (const site of sites) {
    const own = casesOn(site, site).findLast(({ records }) => records.length > 0)!;
    if (!(await reads(own))) continue;
    const wrapped = WRAPPINGS.map((seed) => withWrappers(own.html, seed));
    for (const [at, html] of [withClassesRenamed(own.html, "fit"), ...wrapped].entries()) {
      if (!(await reads({ ...own, html })) || lot(`${site.name} ${at}`) < UNHARMED) cases.push({ ...own, html });
    }
    const strangers = sites.flatMap((other) =>
      familyOf(other) === familyOf(site) ? [] : casesOn(site, other).slice(0, 1),
    );
    const similar = strangers.filter(({ fields, records }) => fields.length >= SHARED_FIELDS && records.length > 1);
    cases.push(...sortBy(similar, ({ name, fields }) => lot(name) - fields.length).slice(0, STRANGERS));
  }
  return cases;
}

/** A lesson for each field, on the first list that has an item for each record and a right column. */
function columnLessons({ grammar, records, fields }: Case, page: SamplePage): Lesson[] {
  const lessonsOn = (list: List): Lesson[] => {
    const places = placesIn(list.sample);
    const rows = list.sample.map(({ start }) => records[list.items.findIndex((item) => item.start === start)]!);
    const isRight = (name: string, { cells }: Column): boolean =>
      cells.every((cell, row) => canonical(cell?.values) === canonical(rows[row]![name]));
    const all = fields.map((name) => candidateColumns(grammar, fieldOf(grammar, name), list, places));
    const answers = fields.map((name, at) => all[at]!.find((column) => isRight(name, column)));
    return fields.map((name, at) => {
      // When a field chooses, most of the others have been placed, but not all.
      const taken = answers.flatMap((column, other) =>
        column && other !== at && lot(`${page.name} ${at} ${other}`) < 0.7 ? column : [],
      );
      const columns = among(all[at]!, taken);
      return {
        candidates: columns.map(({ features }) => features),
        right: columns.map((column) => isRight(name, column)),
        weight: 1,
      };
    });
  };
  const lists = candidateLists(grammar, grammar.baseline!, page).filter(({ items }) => items.length === records.length);
  const tried = lists.slice(0, 2).map(lessonsOn);
  const [best = []] = sortBy(tried, (lessons) => -sum(lessons, ({ right }) => right.includes(true)));
  return best.some(({ right }) => right.includes(true)) ? best.flatMap((lesson) => [lesson, withoutRight(lesson)]) : [];
}

/** As if the site had dropped the field, which it does far less often than it keeps it. */
function withoutRight({ candidates, right }: Lesson): Lesson {
  const wrong = candidates.filter((_, at) => !right[at]);
  return { candidates: wrong, right: wrong.map(() => false), weight: 0.15 };
}

/** A list is right if it gives the right values of as many fields as any does. */
function listLesson({ grammar, records, fields }: Case, page: SamplePage, column: Weights): Lesson {
  const drafts = draftsOf(grammar, page, { column, list: {} });
  const merits = drafts.map(({ list, placings }) => {
    const rows = list.items.map((item) =>
      placings.map(({ field, column }) => column && cellOf(column.readings, item, field.count === "list")),
    );
    const shown = rows.filter((row) => row.some(Boolean));
    if (shown.length !== records.length) return 0;
    return sum(
      placings,
      ({ field: { name } }, at) =>
        fields.includes(name) &&
        shown.every((row, index) => canonical(row[at]?.values) === canonical(records[index]![name])),
    );
  });
  const right = merits.map((merit) => merit > 0 && merit === Math.max(...merits));
  return { candidates: drafts.map(({ features }) => features), right, weight: 1 };
}

/** Makes the right candidates of each lesson, or none if none is right, as likely as can be. By AdaGrad. */
function regress(lessons: readonly Lesson[]): Weights {
  const weights: Record<string, number> = {};
  const squares: Record<string, number> = {};
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const index of sortBy(lessons.keys(), (at) => lot(`${epoch} ${at}`))) {
      const { candidates, right, weight } = lessons[index]!;
      const chances = chancesOf(candidates, weights);
      const rightChance = sum(chances, (chance, at) => (right[at] ? chance : 0));
      const slopes: Record<string, number> = {};
      candidates.forEach((features, at) => {
        const error = weight * chances[at]! * (right[at] ? 1 - 1 / rightChance : 1);
        slopes.bias = (slopes.bias ?? 0) + error;
        for (const name in features) slopes[name] = (slopes[name] ?? 0) + error * Number(features[name]);
      });
      for (const [name, ownSlope] of Object.entries(slopes)) {
        const slope = ownSlope + WEIGHT_DECAY * (weights[name] ?? 0);
        squares[name] = (squares[name] ?? 0.1) + slope ** 2;
        weights[name] = (weights[name] ?? 0) - (LEARNING_RATE * slope) / Math.sqrt(squares[name]);
      }
    }
  }
  return Object.fromEntries(
    Object.keys(weights)
      .sort()
      .map((name) => [name, Number(weights[name]!.toFixed(2))]),
  );
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { grammars: { type: "string" } } });
const cases = await casesToFit(await learnSites(positionals[0]!, "", values.grammars));
const pageOf = ({ html, name }: Case): SamplePage => new SamplePage(html, name);
const lessons = cases.flatMap((one) => columnLessons(one, pageOf(one)));
console.log(`${cases.length} pages, ${lessons.length} lessons on columns`);
const column = regress(lessons);
// Lists have fewer weights, and their lessons take far longer to make.
const list = regress(cases.filter((_, at) => at % 2 === 0).map((one) => listLesson(one, pageOf(one), column)));
writeFileSync("src/drift/repair/weights.json", `${JSON.stringify({ list, column }, null, 2)}\n`);
