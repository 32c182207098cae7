import { spawnSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { diff, parseGrammar, printGrammar, profiled } from "pagegram";
import { knowingGrammar } from "../support/arbitraries.js";
import { folder, root, seeded } from "../support/helpers.js";
import { first, rules, second, shop } from "../support/shop.js";

const old = `pagegram 1
skip to <h1>
item <li .a .b>
  title   <h3>  text
  year?   <i>  text after ", "
  tags*   <b>  text
trash <li .ad>
trash <aside>
`;
const between = (older, newer, options) => diff(parseGrammar(older), parseGrammar(newer), options);

for (const [from, to, kind, summary, breaking] of [
  ["trash <li", "  more? text\ntrash <li", "field-added", 'Field "more" was added', false],
  ["  tags*   <b>  text\n", "", "field-removed", 'Field "tags" was removed', true],
  ["title", "name", "field-renamed", 'Field "name" was renamed from "title"', true],
  ["title", "title?", "type-changed", 'Field "title" turned from required to optional', true],
  ["year?", "year", "type-changed", 'Field "year" turned from optional to required', false],
  ["year?", "year*", "type-changed", 'Field "year" turned from a single value to a list', true],
  ["<h3>", "<h2>", "landmark-changed", 'Field "title" is found by another landmark', false],
  ["<b>  text", "<b> own text", "take-changed", 'Field "tags" takes another part of its element', false],
  ['", "', '"; "', "cut-changed", 'Field "year" is cut in another way', false],
  ["<h3>  text", "<h3> text\n or <h4> text", "fallback-changed", 'Field "title" gained a fallback', false],
  [/( {2}year.*\n)( {2}tags.*\n)/, "$2$1", "order-changed", "The fields, and so the columns, changed order", false],
  ["item <", "item run <", "item-changed", "The item changed", false],
  ["skip to <h1>", "", "top-skip-changed", "The top-skip was removed", false],
  [".ad", ".promo", "trash-changed", "A trash rule changed", false],
  [/$/, "next <a> @href", "next-changed", "The link to the next page was added", false],
  [/$/, 'empty when "None"', "empty-changed", "A text for no results was added", false],
]) {
  test(summary, async () => {
    const found = await between(old, old.replace(from, to));
    assert.equal(
      found.changes.map((one) => [one.kind, one.summary, one.breaking]),
      [[kind, summary, breaking]],
    );
    assert.is(found.breaking, breaking);
  });
}

test("comments, layout, and the order of classes and of trash make no difference", async () => {
  const typed = old
    .replace(".a .b", ".b .a")
    .replace(/(trash.*\n)(trash.*\n)/, "$2# Adverts\n$1")
    .replaceAll("  ", "\t");
  assert.equal((await between(old, typed)).changes, []);
});

test("only a large shift in the drift figures is a difference", async () => {
  const on = (records) => profiled(parseGrammar(rules), [shop(records)]);
  const priced = (count) => second.map((one, at) => (at < count ? one : { ...one, price: null }));
  assert.equal((await diff(await on(first), await on(priced(4)))).changes, []);
  const { changes } = await diff(await on(first), await on(priced(1)));
  assert.equal(
    changes.map((one) => [one.field, one.old, one.new]),
    [["price", "filled 100%, money 100%", "filled 20%, money 100%"]],
  );
});

test("a grammar is like itself, and two differ both ways or not at all", async () => {
  const property = fc.asyncProperty(knowingGrammar, knowingGrammar, async (a, b) => {
    assert.equal((await diff(a, parseGrammar(printGrammar(a)))).changes, []);
    assert.is((await diff(a, b)).changes.length > 0, (await diff(b, a)).changes.length > 0);
  });
  await fc.assert(property, seeded(100));
});

test("with a page, the records that differ are paired up, and a rename changes none", async () => {
  const page =
    "<h1></h1><li class='a b'><h3>A</h3><i>x, 1</i><li class='a b promo'><h3>B</h3><li class='a b ad'><h3>C</h3>";
  const { records } = await between(
    old,
    old.replace("title", "name").replace(".ad", ".promo").replace(' after ", "', ""),
    { page },
  );
  assert.equal(
    records.map((one) => [one.kind, (one.new ?? one.old).name, ...one.fields]),
    [
      ["changed", "A", "year"],
      ["changed", "C", "name"],
    ],
  );
});

const files = {
  "old.pgram": old,
  "new.pgram": old.replace("title", "name"),
  "same.pgram": `\ufeff${old.replaceAll("\n", "\r\n")}`,
};

function diffWith(env, args) {
  const line = [join(root, "bin/pagegram.js"), "diff", "old.pgram", ...args];
  return spawnSync(process.execPath, line, { cwd: folder(files), env, encoding: "utf8" });
}

test("the command exits as diff(1) does", () => {
  const run = (...args) => diffWith({}, args);
  const [same, text, json] = [run("same.pgram"), run("new.pgram"), run("new.pgram", "--format", "json")];
  assert.equal([same.status, same.stdout, text.status, json.status, run("gone.pgram").status], [0, "", 1, 1, 2]);
  assert.is(
    text.stdout,
    'Field "name" was renamed from "title" (breaks the Item type)\n  title  <h3>  text  →  name  <h3>  text\n',
  );
  assert.is(JSON.parse(json.stdout).changes[0].renamedFrom, "title");
});

test("the old rule is red and the new one green where there is colour", () => {
  assert.match(diffWith({ FORCE_COLOR: "1" }, ["new.pgram"]).stdout, /\x1b\[31mtitle.*\x1b\[32mname/);
});

test.run();
