import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { check, load, parseGrammar, printGrammar, profiled } from "pagegram";
import { knowingGrammar, sloppyHtml } from "../support/arbitraries.js";
import { seeded } from "../support/helpers.js";
import { card, first, framed, learnedShop, redesigned, rules, second, shop } from "../support/shop.js";

const grammar = await profiled(parseGrammar(rules), [shop(first)]);
const codesOf = ({ problems }) => problems.map(({ code, field }) => (field ? `${code} ${field}` : code));
const edited = async (from, to) => load(parseGrammar(printGrammar(grammar).replace(from, to)));
const bare = (body) => `<!doctype html><html><head><title>Notice</title></head><body>${body}</body></html>`;
const login = '<form><input name="user"><input type="password"><button>Enter</button></form>';

const pages = [
  ["other items", shop(second), []],
  ["a single item", shop(second.slice(0, 1)), []],
  ["a single item that lacks a field", shop([{ ...second[0], price: null }]), []],
  [
    "a single item that is sold out",
    shop(second.slice(0, 1)).replace(/<span class="price">.*?<\/span>/, "<em>Sold out</em>"),
    [],
  ],
  ["the same items in another frame", bare(second.map(card).join("")), []],
  ["a fragment", second.map(card).join(""), []],
  ["an empty list", shop([]), []],
  ["no results, with advice", framed("<p>Sorry!</p><ul><li>Check the spelling<li>Try fewer words<li>Ask us</ul>"), []],
  ["no results, on a bare page", bare("<p>No results were found.</p>"), []],
  ["a new design", redesigned(second), ["page-redesigned"]],
  ["another class for the items", shop(second).replaceAll('"tool"', '"product"'), ["page-redesigned"]],
  ["another class for a field", shop(second).replaceAll('"price"', '"cost"'), ["field-lost price"]],
  [
    "two columns swapped",
    shop(second.map((one) => ({ ...one, price: one.added, added: one.price }))),
    ["field-changed price", "field-changed added"],
  ],
  ["one text in every item", shop(first.map((one) => ({ ...one, name: "Show the details" }))), ["field-changed name"]],
  ["a login wall in the site's frame", framed(login), ["page-blocked"]],
  ["a block page", bare("<h1>Access denied</h1><script></script>"), ["page-blocked"]],
  ["an error page in another language", bare("<h1>Virhe 503</h1><p>Palvelu ei vastaa.</p>"), ["page-blocked"]],
  ["a shell", bare('<div id="root"></div><script src="/app.js"></script>'), ["page-needs-javascript"]],
  ["a shell in the site's frame", framed('<div id="list">Loading…</div><script></script>'), ["page-needs-javascript"]],
  ["half a download", shop(second).slice(0, 900), ["page-truncated"]],
  ["half a fragment", card(second[0]).slice(0, 30), ["page-truncated"]],
  ["an empty download", "", ["page-truncated"]],
];

for (const [what, html, expected] of pages) {
  test(`a page with ${what} gives ${expected.join(", ") || "no problem"}`, async () => {
    assert.equal(codesOf((await load(grammar)).read(html)), expected);
  });
}

test("all back ends, and check, find the same", async () => {
  const [ts, ...others] = await Promise.all(["ts", "peggy", "ohm"].map((target) => load(grammar, { target })));
  for (const [, html] of pages) {
    for (const parser of others) assert.equal(parser.read(html), ts.read(html));
    assert.equal((await check(grammar, html)).problems, ts.read(html).problems);
  }
});

test("no baseline and no page makes the check fail", async () => {
  const property = fc.asyncProperty(knowingGrammar, fc.array(sloppyHtml, { minLength: 3 }), async (known, htmls) => {
    const measured = await profiled(known, htmls);
    assert.equal(parseGrammar(printGrammar(measured)), JSON.parse(JSON.stringify(measured)));
    for (const one of [known, measured]) {
      const { read } = await load(one);
      for (const html of htmls) assert.not(codesOf(read(html)).includes("page-unreadable"));
    }
  });
  await fc.assert(property, seeded(25));
});

test("parse throws an error that carries the records, without the one that was cut", async () => {
  const html = shop(second);
  const { parse } = await load(grammar);
  assert.throws(
    () => parse(html.slice(0, html.indexOf("$42.80") + 2)),
    ({ name, message, records }) => name === "DriftError" && /Download it again/.test(message) && records.length === 2,
  );
});

test("a field that some items lacked may be absent, but not move", async () => {
  const some = first.map((one, at) => (at < 2 ? { ...one, price: null } : one));
  const { read } = await load(await profiled(parseGrammar(rules), [shop(some)]));
  assert.equal(codesOf(read(shop(second.map((one) => ({ ...one, price: null }))))), []);
  assert.equal(codesOf(read(shop(second).replaceAll('"price"', '"cost"'))), ["field-lost price"]);
});

test("a page about one thing is noticed when its fields are gone", async () => {
  const detail = parseGrammar(rules.replace("<li .tool>", "page").replace("<a>", "<h3> <a>"));
  const { read } = await load(await profiled(detail, [shop(first.slice(0, 1))]));
  assert.equal(codesOf(read(shop([{ ...second[0], price: null }]))), []);
  const restyled = shop(second.slice(0, 1)).replaceAll('class="', 'class="new-');
  assert.equal(codesOf(read(restyled)).slice(-3), ["field-lost maker", "field-lost price", "field-lost added"]);
});

test("a strict grammar tells no results from a redesign too", async () => {
  const { read } = await load(await learnedShop({ strict: true }));
  const found = [shop(second), framed("<p>Nothing here.</p>"), redesigned(second)].map((html) => codesOf(read(html)));
  assert.equal(found, [[], [], ["page-redesigned"]]);
});

test("an edited rule may give another kind of value, and a renamed field is still watched", async () => {
  assert.equal(codesOf((await edited("<span .price>  text", '<span .price> text after "$"')).read(shop(first))), []);
  const { read } = await edited("  price?", "  cost?");
  assert.equal(codesOf(read(shop(second).replaceAll('"price"', '"sum"'))), ["field-lost cost"]);
});

test("resolving the links changes nothing", async () => {
  const relative = (records) => shop(records.map((one, at) => ({ ...one, url: `t${at}` })));
  const { read } = await load(await profiled(parseGrammar(rules), [relative(first)]));
  assert.equal(codesOf(read(relative(first), { baseUrl: "https://yard.example/tools/" })), []);
});

test("the baseline holds no value of the page", async () => {
  const text = printGrammar(await learnedShop());
  assert.match(text, /^pagegram 2\n[^]*\ndrift baseline\n/);
  for (const value of first.flatMap(Object.values)) assert.not.match(text, value);
});

test("a stated text means no results, unless it is hidden or in an item", async () => {
  const { read } = await load(parseGrammar(`${rules}empty when "No tool fits {any}"`));
  const count = (html) => [read(html).records.length, ...codesOf(read(html))];
  assert.equal(count(shop(second, card, "<p>No <b>tool</b> fits “adze”. You may like these.</p>")), [0]);
  assert.equal(count(shop([{ ...second[0], name: "No tool fits that" }])), [0]);
  assert.equal(
    count(shop(second, card, '<p hidden>No tool fits x</p><p style="display:none">No tool fits x</p>')),
    [5],
  );
  assert.equal(count(shop([{ ...second[0], name: "No tool fits that" }, second[1]])), [2]);
  assert.equal(count(shop([])), [0, "page-redesigned"]);
});

test.run();
