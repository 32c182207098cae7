// Times learned parsers beside other HTML libraries, string in and records out, where both give the right records.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { load as loadCheerio } from "cheerio";
import { readSite, recordKey, siteFolders } from "../scripts/corpus.js";
import { type Target, type Values, learn, load } from "../src/index.js";
import { mean, remember, sortBy } from "../src/induce/collections.js";
import { type Selectors, isPlain, peers } from "./peers.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { targets: { type: "string", default: "ts,peggy,ohm" } },
});

/** Each contestant runs for at least this many milliseconds a site, once to warm up and once to be timed. */
const PERIOD = 60;

function milliseconds(work: () => unknown): number {
  const period = (): number => {
    const start = performance.now();
    let runs = 0;
    do work();
    while ((++runs, performance.now() - start < PERIOD));
    return (performance.now() - start) / runs;
  };
  return Math.min(period(), period());
}

const ratios = new Map<string, { site: string; ratio: number }[]>();
const note = (row: string, site: string, ratio: number): unknown =>
  remember(ratios, row, () => []).push({ site, ratio });

for (const folder of siteFolders(positionals[0] ?? "examples").filter((one) => existsSync(join(one, "site.json")))) {
  const selectors = JSON.parse(readFileSync(join(folder, "site.json"), "utf8")) as Selectors;
  if (!isPlain(selectors)) continue;
  const site = readSite(folder);
  const { html } = site.pages[0]!;
  const keys = (records: readonly Values[]): string => records.map((record) => recordKey(site, record)).join();
  const timeIfRight = (read: (page: string) => Values[]): number | undefined => {
    try {
      return keys(read(html)) === keys(site.records[0]!) ? milliseconds(() => read(html)) : undefined;
    } catch {
      // Not every library knows every selector.
      return undefined;
    }
  };

  const start = performance.now();
  const { grammar } = await learn(html, { examples: site.example });
  note("cheerio.load against learn", site.name, (performance.now() - start) / milliseconds(() => loadCheerio(html)));
  const peerTimes = Object.entries(peers).map(([peer, scraper]) => ({ peer, time: timeIfRight(scraper(selectors)) }));
  for (const target of options.targets.split(",") as Target[]) {
    const own = timeIfRight((await load(grammar, { target })).parse);
    for (const { peer, time } of target === "ts" ? peerTimes : peerTimes.slice(0, 1)) {
      if (own && time) note(`${target} against ${peer}`, site.name, time / own);
    }
  }
}

console.log("How many times as fast the first is as the second, warm:");
const figure = (ratio: number): number => Number(ratio.toPrecision(3));
const rows = [...ratios].map(([row, some]) => {
  const sorted = sortBy(some, ({ ratio }) => ratio);
  const summary = {
    sites: some.length,
    "geometric mean": figure(Math.exp(mean(some, ({ ratio }) => Math.log(ratio)))),
    median: figure(sorted[some.length >> 1]!.ratio),
    lowest: figure(sorted[0]!.ratio),
    "lowest at": sorted[0]!.site,
  };
  return [row, summary];
});
console.table(Object.fromEntries(rows));
