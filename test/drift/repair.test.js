import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { load, parseGrammar, printGrammar, profiled, repair } from "pagegram";
import { folder, pagegram, rejects } from "../support/helpers.js";
import { card, first, framed, learnedShop, redesigned, rules, second, shop } from "../support/shop.js";

const measured = (text, html = shop(first)) => profiled(parseGrammar(text), [html]);
const grammar = await measured(rules);
const renamed = (html) => html.replace(/class="(\w+)"/g, (_, name) => `class="x${Buffer.from(name).toString("hex")}"`);
const changed = ({ changes }) => [...new Set(changes.map(({ kind, field }) => field ?? kind))];
const doubted = ({ doubts }) => doubts.map(({ code, field }) => (field ? `${code} ${field}` : code));
const withoutPrices = (records) => records.map((one) => ({ ...one, price: null }));

for (const [what, page, expected] of [
  ["nothing changed", shop, []],
  ["one class renamed", (records) => shop(records).replaceAll('"price"', '"cost"'), ["price"]],
  ["every class renamed", (records) => renamed(shop(records)), ["item-changed", "maker", "price", "added"]],
  ["a new design", redesigned, ["item-changed", "name", "maker", "price", "added"]],
]) {
  test(`with ${String(what)}, only the broken rules change, and the new ones read other pages`, async () => {
    const repaired = await repair(grammar, page(second));
    assert.equal([repaired.records, changed(repaired), doubted(repaired)], [second, expected, []]);
    assert.equal((await load(parseGrammar(printGrammar(repaired.grammar)))).parse(page(first)), first);
  });
}

test("comments stay with their rules", async () => {
  const noted = printGrammar(grammar).replace(/^(  price.*)$/m, "  # With tax\n$1  # In pounds");
  const path = folder({ old: `# Ask before you change this\n${noted}`, page: redesigned(second) });
  const { stdout } = pagegram(path, ["repair", "old", "page"]);
  assert.match(stdout, /^# Ask before you change this\npagegram 2\n/);
  assert.match(stdout, /\n  # With tax\n  price.*  # In pounds\n/);
  assert.not.match(noted, /^  price.*/m.exec(stdout)[0]);
});

test("a repaired grammar that holds edits by hand is not replaced, and one that holds none is", () => {
  const path = folder({ first: shop(second), page: redesigned(second) });
  const learnInto = (out) => pagegram(path, ["learn", "first", "--out", out]);
  learnInto("learned");
  writeFileSync(join(path, "edited"), readFileSync(join(path, "learned"), "utf8").replace("title?", "name?"));
  for (const old of ["learned", "edited"]) pagegram(path, ["repair", old, "page", "--out", `${old}-2`]);
  assert.match(learnInto("learned-2").stderr, /Wrote learned-2/);
  assert.match(learnInto("edited-2").stderr, /\[would-overwrite\]/);
  assert.match(readFileSync(join(path, "edited-2"), "utf8"), /^ +name\? /m);
});

test("two columns that swapped are told apart by their shapes", async () => {
  const repaired = await repair(grammar, shop(second.map((one) => ({ ...one, price: one.added, added: one.price }))));
  assert.equal([repaired.records, changed(repaired)], [second, ["price", "added"]]);
});

test("wrappers that break a rule of children are passed", async () => {
  const wrapped = shop(second, (one) => card(one).replace("<h3>", "<div><h3>").replace("</h3>", "</h3></div>"));
  const { records, doubts } = await repair(await measured(rules.replace("<h3>", "> <h3>")), wrapped);
  assert.equal([records, doubts], [second, []]);
});

test("what was edited by hand stays: cuts, fallbacks, types, new fields and stated knowledge", async () => {
  const byHand = printGrammar(grammar)
    .replace("name?   <h3>  text", "name <h3> text\n or <h4> text")
    .replace("<span .price>  text", '<span .price> text after "$"\n slug? <a> @href after last "/"')
    .replace("\ndrift", 'empty when "Sold out"\ndrift');
  const repaired = await repair(parseGrammar(byHand), renamed(shop(second)));
  assert.equal(
    changed(repaired).filter((what) => what !== "price"),
    ["item-changed", "maker", "added"],
  );
  assert.equal(repaired.records[0], { ...second[0], price: "13.40", slug: "sliding-bevel" });
});

test("the link to the next page is found again by what it says, and a rule that cannot be tried is named", async () => {
  const paged = (records) =>
    shop(records, card, '<a class="help" href="/help">Help</a> <a class="more" href="?page=2">Show more</a>');
  const old = await measured(`${rules}trash <li .advert>\nnext <a .more> @href`, paged(first));
  const repaired = await repair(old, renamed(paged(second)));
  assert.is((await load(repaired.grammar)).read(renamed(paged(first))).next, "?page=2");
  assert.equal(doubted(repaired), ["rule-untried"]);
  assert.match(repaired.doubts[0].message, "trash <li .advert>");
});

test("a field that is gone is named, and the new parser goes on reporting it", async () => {
  const page = renamed(shop(withoutPrices(second)));
  const repaired = await repair(grammar, page);
  assert.equal([repaired.records, doubted(repaired)], [withoutPrices(second), ["field-not-placed price"]]);
  assert.equal(
    (await load(repaired.grammar)).read(page).problems.map(({ field }) => field),
    ["price"],
  );
});

test("a required field that is gone stays required, and casts no doubt on the others", async () => {
  const repaired = await repair(await measured(rules.replace("price?", "price")), renamed(shop(withoutPrices(second))));
  assert.equal([doubted(repaired), repaired.grammar.fields[3].count], [["field-not-placed price"], "one"]);
});

test("a strict grammar stays strict, and keeps the types and the order of its fields", async () => {
  const old = await learnedShop({ strict: true });
  const repaired = await repair(
    old,
    shop(second, (one) => card(one).replaceAll("h3>", "h2>")),
  );
  assert.equal([repaired.grammar.kind, repaired.grammar.fields, repaired.records], ["strict", old.fields, second]);
});

test("a grammar with no baseline gets one where it works, and else needs a page from before", async () => {
  const plain = parseGrammar(rules);
  assert.equal(changed(await repair(plain, shop(second))), ["baseline-changed"]);
  await rejects(repair(plain, renamed(shop(second))), "cannot-repair", /Add --before/);
  assert.equal((await repair(plain, renamed(shop(second)), { before: shop(first) })).records, second);
});

for (const [what, html, message] of [
  ["no results", shop([]), /no results/],
  ["a login wall", framed('<input type="password">'), /Sign in/],
  ["half a download", redesigned(second).slice(0, 900), /Download it again/],
]) {
  test(`nothing is learned from ${what}`, () => rejects(repair(grammar, html), "cannot-repair", message));
}

test("the command prints the diff and a preview, leaves the old file alone, and exits 3 in doubt", () => {
  const text = printGrammar(grammar);
  const path = folder({
    "old.pgram": text,
    "new.html": redesigned(second),
    "less.html": renamed(shop(withoutPrices(second))),
    "none.html": shop([]),
  });
  const run = (line) => pagegram(path, ["repair", "old.pgram", ...line.split(" ")]);
  const [sure, unsure, none, same] = [
    "new.html --out a.pgram",
    "less.html --out b.pgram",
    "none.html --out c.pgram",
    "new.html --out ./old.pgram --force",
  ].map(run);
  assert.equal([sure.status, unsure.status, none.status, same.status], [0, 3, 3, 2]);
  assert.match(sure.stderr, /The item changed[^]*Found 5 items[^]*Sliding bevel[^]*Wrote a\.pgram/);
  assert.match(unsure.stderr, /Could not place "price".*\[field-not-placed\]/);
  assert.equal([readFileSync(join(path, "old.pgram"), "utf8"), existsSync(join(path, "c.pgram"))], [text, false]);
});

test.run();
