import { type Site, recordKey } from "../scripts/corpus.js";
import { type Grammar, load } from "../src/index.js";
import type { Selectors } from "../scripts/corpus.js";
import { type Peer, type Scraper, peers } from "./peers.js";

export const backEnds = ["ts", "peggy", "ohm"] as const;
export type BackEnd = (typeof backEnds)[number];
export type Contestant = BackEnd | Peer;

export const peerNames = Object.keys(peers) as Peer[];

/** A page, and what each side needs to read it. */
export interface Contest {
  readonly name: string;
  readonly html: string;
  readonly grammar: Grammar;
  readonly selectors: Selectors;
}

/** In milliseconds: about how long the engine takes to optimise the code that is new for each site. */
export const warmUps: Record<Contestant, number> = {
  ts: 250,
  peggy: 1500,
  ohm: 100,
  cheerio: 40,
  "cheerio/slim": 40,
  "node-html-parser": 40,
};

export function isPeer(contestant: Contestant): contestant is Peer {
  return contestant in peers;
}

export async function scraperOf(contestant: Contestant, { grammar, selectors }: Contest): Promise<Scraper> {
  return isPeer(contestant) ? peers[contestant](selectors) : (await load(grammar, { target: contestant })).parse;
}

/** Those of the contestants that give the right records for the site's first page, white space aside. */
export async function qualified(
  contestants: readonly Contestant[],
  contest: Contest,
  site: Site,
): Promise<Map<Contestant, Scraper>> {
  const right = site.records[0]!.map((record) => recordKey(site, record)).join();
  const scrapers = new Map<Contestant, Scraper>();
  for (const contestant of contestants) {
    const scrape = await scraperOf(contestant, contest);
    try {
      const keys = scrape(contest.html).map((record) => recordKey(site, record));
      if (keys.join() === right) scrapers.set(contestant, scrape);
    } catch {
      // Not every library knows every selector.
    }
  }
  return scrapers;
}

/** Each back end against cheerio, and ts against every peer, where both have a result. */
export function pairs<R>(results: ReadonlyMap<Contestant, R>): { row: string; own: R; peer: R }[] {
  return backEnds.flatMap((backEnd) =>
    (backEnd === "ts" ? peerNames : (["cheerio"] as const)).flatMap((name) => {
      const [own, peer] = [results.get(backEnd), results.get(name)];
      return own === undefined || peer === undefined ? [] : { row: `${backEnd} against ${name}`, own, peer };
    }),
  );
}
