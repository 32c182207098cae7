// Prints the share of a corpus's list sites on which `learn`, with no example, finds exactly the right items.
//   node dist/scripts/no-label.js CORPUS [--show] [--only REGEX]
// It learns from page 0 and is judged there. Without --show it prints totals only.
import { parseArgs } from "node:util";
import { PagegramError, learn } from "../src/index.js";
import { observe } from "../src/drift/observe.js";
import { mean } from "../src/collections.js";
import { findSpots, isWithin } from "../src/induce/labels/spots.js";
import { SamplePage } from "../src/induce/sample-page.js";
import { type Site, readSite, siteFolders } from "./corpus.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { show: { type: "boolean" }, only: { type: "string", default: "" } },
});

/** The proposed fields are not the answers' fields, so an item is right if it holds half of its record's values. */
const MIN_SHARE_HELD = 0.5;

/** What is wrong with the items that are learned for a site, if anything. */
async function faultOf({ pages: [source], records: [wanted] }: Site): Promise<string | undefined> {
  const { grammar, examples } = await learn(source!);
  const page = new SamplePage(source!.html, source!.name);
  const { items } = await observe(grammar, page);
  const proposal = JSON.stringify(examples[0]).slice(0, 160);
  if (items.length !== wanted!.length) return `${items.length} items, not ${wanted!.length}, from ${proposal}`;
  const wrong = wanted!.findIndex((record, at) => {
    const values = Object.values(record).flatMap((value) => [value ?? []].flat().slice(0, 1));
    return mean(values, (value) => findSpots(page, value).some((spot) => isWithin(spot, items[at]!))) < MIN_SHARE_HELD;
  });
  return wrong < 0 ? undefined : `item ${wrong + 1} is another, from ${proposal}`;
}

let sites = 0;
let exact = 0;
let refused = 0;
for (const folder of positionals.flatMap(siteFolders).filter((path) => new RegExp(options.only).test(path))) {
  const site = readSite(folder);
  if (site.records.every(({ length }) => length <= 1)) continue;
  const fault = await faultOf(site).catch((error: unknown) => {
    if (!(error instanceof PagegramError)) throw error;
    refused++;
    return error.message;
  });
  sites++;
  if (fault === undefined) exact++;
  else if (options.show) console.log(`${site.name}: ${fault}`);
}
console.log(
  `${exact} of ${sites} list sites exact (${((100 * exact) / sites).toFixed(1)}%); no grammar for ${refused}`,
);
