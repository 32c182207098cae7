// Measures how well drift is noticed and repaired on a corpus.
//   node dist/scripts/drift/measure.js CORPUS [--only REGEX] [--grammars FOLDER] [--show]
// --grammars keeps the learned grammars for the next run, and --show names each page that counts against a figure.
import { parseArgs } from "node:util";
import { load } from "../../src/compile.js";
import { repair } from "../../src/drift/repair/repair.js";
import { PagegramError } from "../../src/errors.js";
import { type Case, casesOn, isRight, learnSites, reads, redesigns } from "./cases.js";
import { withClassesRenamed, withWrappers } from "./changes.js";

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: text, grammars: text, show: { type: "boolean" } },
});

interface Outcome {
  readonly name: string;
  readonly isRight: boolean;
  readonly isSuccess: boolean;
}

async function filtered(cases: readonly Case[], test: (one: Case) => Promise<boolean>): Promise<Case[]> {
  const kept: Case[] = [];
  for (const one of cases) if (await test(one)) kept.push(one);
  return kept;
}

const isBroken = async (one: Case): Promise<boolean> => !(await reads(one));
const isFlagged = async ({ grammar, html }: Case): Promise<boolean> =>
  (await load(grammar)).read(html).problems.length > 0;

async function repairAll(cases: readonly Case[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const one of cases) {
    try {
      const { records, doubts } = await repair(one.grammar, one.html);
      outcomes.push({ name: one.name, isRight: isRight(one, records), isSuccess: doubts.length === 0 });
    } catch (error) {
      if (!(error instanceof PagegramError)) throw error;
      outcomes.push({ name: one.name, isRight: false, isSuccess: false });
    }
  }
  return outcomes;
}

function report<T extends { name: string }>(
  what: string,
  all: readonly T[],
  counts: (one: T) => boolean,
  isGood = true,
): void {
  const count = all.filter(counts).length;
  console.log(`${what}: ${count} of ${all.length} (${((100 * count) / Math.max(1, all.length)).toFixed(1)}%)`);
  if (values.show) for (const one of all) if (counts(one) !== isGood) console.log(`  ${one.name}`);
}

async function reportFlags(what: string, cases: readonly Case[], isGood: boolean): Promise<void> {
  const flagged = new Set(await filtered(cases, isFlagged));
  report(`${what}: flagged`, cases, (one) => flagged.has(one), isGood);
}

async function reportRepairs(what: string, cases: readonly Case[]): Promise<Outcome[]> {
  const outcomes = await repairAll(cases);
  report(`${what}: repaired exactly`, outcomes, (one) => one.isRight);
  report("  and reported as a success", outcomes, (one) => one.isRight && one.isSuccess);
  return outcomes;
}

const sites = await learnSites(positionals[0]!, values.only, values.grammars);
const redesigned = await filtered(redesigns(sites), isBroken);
// A grammar's own page is left out, so that every page has other items than it was learned from.
const healthy = await filtered(
  sites.flatMap((site) => casesOn(site, site).slice(1)),
  reads,
);
await reportFlags("Redesigned pages with wrong records", redesigned, true);
await reportFlags("Same-template pages with right records", healthy, false);

const listing = ({ records }: Case): boolean => records.length > 0;
const onePerSite = healthy.filter(listing).filter((one, at, all) => all[at - 1]?.grammar !== one.grammar);
await reportRepairs("Unchanged pages", onePerSite);
const outcomes: Outcome[] = [];
for (const [what, change] of [
  ["Every class renamed", withClassesRenamed],
  ["Wrappers inserted", withWrappers],
] as const) {
  const broken = await filtered(
    onePerSite.map((one) => ({ ...one, html: change(one.html, one.name) })),
    isBroken,
  );
  await reportFlags(what, broken, true);
  outcomes.push(...(await reportRepairs(what, broken)));
}
outcomes.push(...(await reportRepairs("Real redesigns", redesigned.filter(listing))));
report(
  "Wrong repairs among those reported as a success",
  outcomes.filter((one) => one.isSuccess),
  (one) => !one.isRight,
  false,
);
report(
  "Wrong repairs reported as a success, among all repairs",
  outcomes,
  (one) => one.isSuccess && !one.isRight,
  false,
);
