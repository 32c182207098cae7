// The measurements on a corpus: learning, warm calls and first calls.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load as loadCheerio } from "cheerio";
import { type Selectors, type Site, readSite } from "../scripts/corpus.js";
import { type Grammar, PagegramError, learn } from "../src/index.js";
import { spread } from "../src/collections.js";
import { type BackEnd, type Contest, type Contestant, pairs, peerNames, qualified, warmUps } from "./contest.js";
import { SiteTable } from "./figures.js";
import { isPlain } from "./peers.js";
import type { Cost } from "./probe.js";
import { firstCall } from "./processes.js";
import { race, stopwatch } from "./timing.js";

/** Peggy, Ohm and new processes take seconds for each site, so they get this many, evenly spread. */
const SAMPLED_SITES = 20;

/** In milliseconds, for the code that all sites share, before the first is timed. */
const FIRST_WARM_UP = 1000;

export async function measureSites(folders: readonly string[], backEnds: readonly BackEnd[]): Promise<void> {
  const tables = {
    warm: new SiteTable("Warm: how many times as fast as the peer", "higher"),
    call: new SiteTable("First call in a new process: how many times as fast", "higher"),
    start: new SiteTable("Import and first call: how many times as fast", "higher"),
    memory: new SiteTable("Peak memory of that process: how many times as much the peer adds", "higher"),
    learning: new SiteTable("Learning from one example", "lower"),
  };
  const plain = new Map(folders.flatMap((folder) => plainSelectors(folder).map((found) => [folder, found] as const)));
  const sample = new Set(spread([...plain.keys()], SAMPLED_SITES));
  const warmed = new Set<Contestant>();

  for (const [index, folder] of folders.entries()) {
    const site = readSite(folder);
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${index + 1}/${folders.length} ${site.name}\r`);
    const grammar = await measureLearning(site, tables.learning, index === 0);
    const selectors = plain.get(folder);
    if (!grammar || !selectors) continue;

    const contest: Contest = { name: site.name, html: site.pages[0]!.html, grammar, selectors };
    const own = backEnds.filter((backEnd) => backEnd === "ts" || sample.has(folder));
    const scrapers = await qualified([...own, ...peerNames], contest, site);
    if (pairs(scrapers).length === 0) continue;
    const entries = [...scrapers];
    const times = await race(
      entries.map(([name, scrape]) => ({
        run: () => scrape(contest.html),
        warmUp: warmUps[name] + (warmed.has(name) ? 0 : FIRST_WARM_UP),
      })),
    );
    for (const [name] of entries) warmed.add(name);
    for (const { row, own, peer } of pairs(new Map(entries.map(([name], at) => [name, times[at]!])))) {
      tables.warm.add(row, site.name, peer / own);
    }

    if (!sample.has(folder)) continue;
    const costs = new Map<Contestant, Cost>();
    for (const [name] of entries) costs.set(name, await firstCall(name, contest));
    const total = (cost: Cost): number => cost.importMilliseconds + cost.callMilliseconds;
    for (const { row, own, peer } of pairs(costs)) {
      tables.call.add(row, site.name, peer.callMilliseconds / own.callMilliseconds);
      tables.start.add(row, site.name, total(peer) / total(own));
      tables.memory.add(row, site.name, peer.bytes / own.bytes);
    }
  }
  if (process.stderr.isTTY) process.stderr.write("\x1b[K");
  for (const table of Object.values(tables)) table.print();
}

/** A site's selectors, if it has some that every peer can follow. */
function plainSelectors(folder: string): Selectors[] {
  const file = join(folder, "site.json");
  return existsSync(file) ? [JSON.parse(readFileSync(file, "utf8")) as Selectors].filter(isPlain) : [];
}

/** Each site is learned once, as users do, but not timed with the loading of the learner's code. */
async function measureLearning(site: Site, table: SiteTable, isFirst: boolean): Promise<Grammar | undefined> {
  const { html } = site.pages[0]!;
  try {
    if (isFirst) await learn(html, { examples: site.example });
    const elapsed = stopwatch();
    const { grammar } = await learn(html, { examples: site.example });
    const milliseconds = elapsed();
    const [loading] = await race([{ run: () => loadCheerio(html), warmUp: isFirst ? FIRST_WARM_UP : 0 }]);
    table.add("times as long as cheerio.load", site.name, milliseconds / loading!);
    table.add("seconds", site.name, milliseconds / 1000);
    return grammar;
  } catch (error) {
    if (!(error instanceof PagegramError)) throw error;
    console.error(`${site.name} is left out: ${error.message}`);
    return undefined;
  }
}
