// The measurements on made-up pages: a whole process, growth, and memory.
import { isDeepStrictEqual } from "node:util";
import { learn } from "../src/index.js";
import { type BackEnd, type Contest, scraperOf, warmUps } from "./contest.js";
import { printTable, rounded } from "./figures.js";
import { firstCall, wholeProcesses } from "./processes.js";
import { type ShopSize, shopPage, shopRecord, shopSelectors } from "./shop.js";
import { type Work, race } from "./timing.js";

/** About 100 kB. */
const usual: ShopSize = { items: 100, asides: 120 };

/** From a page that is nearly all items, and from one that is nearly all else, to one of ten times the size. */
const growths: Record<string, ShopSize[]> = {
  "10 times the items": [100, 1000].map((items) => ({ items, asides: 0 })),
  "10 times the page": [100, 1090].map((asides) => ({ items: 10, asides })),
};

/** About 50 MB for ts, and half of the largest page that each of the others takes. */
const largeLists: Record<BackEnd, number> = { ts: 110_000, peggy: 11_000, ohm: 2200 };

const examples = shopRecord(1);

export async function measureScale(backEnds: readonly BackEnd[]): Promise<void> {
  const html = shopPage(usual);
  const contest = { name: "shop", html, grammar: (await learn(html, { examples })).grammar, selectors: shopSelectors };

  const { extract, script } = await wholeProcesses(contest);
  printTable(`One page of ${Math.round(html.length / 1000)} kB, from the start of a process to its exit`, {
    "pagegram extract": { milliseconds: rounded(extract) },
    "a cheerio script": { milliseconds: rounded(script) },
  });
  await measureGrowth(backEnds, contest);

  const memory: Record<string, object> = {};
  for (const backEnd of backEnds) {
    const large = shopPage({ items: largeLists[backEnd], asides: 0 });
    const { bytes } = await firstCall(backEnd, { ...contest, html: large });
    const size = Buffer.byteLength(large);
    memory[backEnd] = { "page, MB": rounded(size / 1e6), "peak, times the page": rounded(bytes / size) };
  }
  printTable("How far a process grows to read a large file and make its records", memory);
}

async function measureGrowth(backEnds: readonly BackEnd[], contest: Contest): Promise<void> {
  const rows: Record<string, Record<string, number>> = {};
  for (const [growth, sizes] of Object.entries(growths)) {
    const pages = sizes.map(shopPage);
    const measure = async (row: string, work: (html: string) => Work): Promise<void> => {
      const [small, large] = await race(pages.map(work));
      (rows[row] ??= {})[growth] = rounded(large! / small!);
    };
    for (const backEnd of backEnds) {
      const scrape = await scraperOf(backEnd, contest);
      const right = Array.from({ length: sizes[1]!.items }, (_, index) => shopRecord(index));
      if (!isDeepStrictEqual(scrape(pages[1]!), right)) throw new Error(`${backEnd} misreads the shop's page.`);
      await measure(backEnd, (html) => ({ run: () => scrape(html), warmUp: warmUps[backEnd] }));
    }
    await measure("learn", (html) => ({ run: () => learn(html, { examples }), warmUp: 1 }));
  }
  printTable("How many times as long a larger page takes", rows);
}
