import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseGrammar } from "pagegram";
import { pairs, peerNames, qualified } from "../dist/bench/contest.js";
import { shopPage, shopRecord, shopSelectors } from "../dist/bench/shop.js";

const site = { example: { title: "" }, records: [[0, 1, 2].map(shopRecord)] };
const contest = { html: shopPage({ items: 3, asides: 2 }), selectors: shopSelectors };

async function rows(rules, selectors) {
  const grammar = parseGrammar(`pagegram 1\n${rules}`);
  const scrapers = await qualified(["ts", ...peerNames], { ...contest, grammar, selectors }, site);
  return pairs(scrapers).map(({ row }) => row);
}

test("the benchmark compares only those that give the right records", async () => {
  const all = peerNames.map((peer) => `ts against ${peer}`);
  assert.equal(await rows("item <li .book>\n title <h2> text", shopSelectors), all);
  assert.equal(await rows("item <li .book>\n title <p> text", shopSelectors), []);
  assert.equal(await rows("item <li .book>\n title <h2> text", { ...shopSelectors, item: "li" }), []);
});

test.run();
