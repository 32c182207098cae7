// A scraping script, run in a process of its own: node probe.js PAGE MODULE, or node probe.js PAGE PEER SELECTORS.
// It prints the records, and on stderr what they cost.
import { readFileSync } from "node:fs";
import type { Parser } from "../src/index.js";
import type { Selectors } from "../scripts/corpus.js";
import { type Peer, peers } from "./peers.js";
import { stopwatch } from "./timing.js";

export interface Cost {
  /** To import the code, and for the first call. */
  readonly importMilliseconds: number;
  readonly callMilliseconds: number;
  /** How far the process grew at its peak, with the page, the code and the records. */
  readonly bytes: number;
}

const [page, reader, selectors] = process.argv.slice(2) as [string, string, string?];
const bytesBefore = process.memoryUsage.rss();
const html = readFileSync(page).toString();

const importing = stopwatch();
const scrape = selectors
  ? await peers[reader as Peer](JSON.parse(selectors) as Selectors)
  : ((await import(reader)) as Parser).parse;
const importMilliseconds = importing();

const calling = stopwatch();
const records = scrape(html);
const callMilliseconds = calling();

const cost: Cost = { importMilliseconds, callMilliseconds, bytes: process.resourceUsage().maxRSS * 1024 - bytesBefore };
console.error(JSON.stringify(cost));
console.log(JSON.stringify(records));
