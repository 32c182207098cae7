import { basename } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { check, checkFolder, parseGrammar, printGrammar, profiled } from "pagegram";
import { folder, pagegram, rejects } from "../support/helpers.js";
import { card, first, redesigned, rules, second, shop } from "../support/shop.js";

const grammar = await profiled(parseGrammar(rules), [shop(first)]);
const text = printGrammar(grammar);

test("the report has each field's fill and shapes, now and as learned, and the items' distance", async () => {
  const report = await check(grammar, shop([...second.slice(1), { ...second[0], price: null }]));
  const { now, learned } = report.fields.find(({ name }) => name === "price");
  assert.equal(
    [report.verdict, report.records, now.filled, now.values.shapes, learned.filled],
    ["fine", 5, 80, { money: 100 }, 100],
  );
  const wrapped = await check(
    grammar,
    shop(second, (one) => card(one).replace("<h3>", "<div><div><img><h3>")),
  );
  assert.ok(report.distance > 0 && wrapped.distance > 5 * report.distance);
  assert.is((await check(grammar, shop(second))).distance, 0);
});

test("an example file beside a page, and what a browser saved with it, are not checked", async () => {
  const path = folder({
    "shop.pgram": text,
    "shop.html": shop(first),
    "shop.json": JSON.stringify(first[0]),
    "shop_files/frame.html": "<p>Advert</p>",
  });
  assert.equal(
    (await checkFolder(path)).map(({ page, verdict }) => `${basename(page)} ${verdict}`),
    ["shop.html fine"],
  );
});

test("no records are fine only where the grammar or the user can tell", async () => {
  const verdict = async (...given) => (await check(...given)).verdict;
  assert.is(await verdict(grammar, shop([])), "no-results");
  assert.is(await verdict(parseGrammar(rules), shop([])), "no-records");
  assert.is(await verdict(parseGrammar(rules), shop([]), { approved: [] }), "no-results");
});

for (const [what, approved, expected] of [
  ["the same", second, []],
  ["another space", second.with(1, { ...second[1], name: "Round  spokeshave" }), [["changed", 2, "name"]]],
  ["one fewer", second.slice(1), [["added", 1]]],
  ["one more", [...second, first[0]], [["removed", 6]]],
  ["another order", [second[1], second[0], ...second.slice(2)], [["moved", 2]]],
]) {
  test(`approved records are compared exactly: ${what}`, async () => {
    const { verdict, differences } = await check(grammar, shop(second), { approved });
    assert.equal(
      differences.map(({ kind, number, fields }) => [kind, number, ...fields]),
      expected,
    );
    assert.is(verdict, expected.length > 0 ? "records-differ" : "fine");
  });
}

test("a folder's pages are found by place or by name, and one bad file hides nothing", async () => {
  const reports = await checkFolder(
    folder({
      "yard/any.pgram": text,
      "yard/saved/one.HTM": shop(first),
      "two/shop.pgram": text,
      "two/shop-eu.pgram": "pagegram 1\nitem",
      "two/lone.pgram": text,
      "two/shop-1.html": redesigned(second),
      "two/shop/a.html": shop(second),
      "two/shop/a.json": '[{"price": 1.5}]',
      "two/shop-eu-1.html": shop(second),
      "two/shopping.html": shop(second),
    }),
  );
  assert.equal(
    reports.map(({ grammar: file, page, problems }) =>
      [basename(file ?? ""), basename(page ?? ""), problems[0]?.code].join(" "),
    ),
    [
      "lone.pgram  bad-usage",
      "shop-eu.pgram  bad-grammar",
      "shop.pgram shop-1.html page-redesigned",
      "shop.pgram a.html bad-records",
      "any.pgram one.HTM ",
      " shopping.html bad-usage",
    ],
  );
  await rejects(checkFolder(folder({ "a.html": "" })), "bad-usage", /holds no \.pgram file/);
});

test("the command exits 0, 3 or 2, and extract exits 3 with the reason and the records", () => {
  const path = folder({
    "shop.pgram": text,
    "good.html": shop(second),
    "good.json": `\ufeff${JSON.stringify(second, null, 2).replaceAll("\n", "\r\n")}`,
    "bad.html": shop(second).replaceAll('"price"', '"cost"'),
  });
  const run = (line) => pagegram(path, line.split(" "));
  const [good, all, extracted] = [
    "check shop.pgram good.html",
    "check . --format json",
    "extract shop.pgram bad.html",
  ].map(run);
  assert.equal([good.status, all.status, extracted.status, run("check shop.pgram gone.html").status], [0, 3, 3, 2]);
  assert.match(good.stdout, /good\.html: fine; 5 records, as approved[^]*price +100% +money 100%/);
  assert.equal(
    JSON.parse(all.stdout).map(({ verdict }) => verdict),
    ["field-lost", "fine"],
  );
  assert.match(extracted.stderr, /bad\.html: No item has a value for "price".*pagegram repair.*\[field-lost\]/);
  assert.is(JSON.parse(extracted.stdout).length, 5);
});

test.run();
