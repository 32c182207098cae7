import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readSourcePage } from "pagegram";
import { rejects, seeded } from "../support/helpers.js";
import { item, rowsOf, sourceOf, strings, xpaths } from "../support/ontology.js";

const lines = (rows) =>
  rows.map((row) =>
    Object.values(row)
      .map((value) => value ?? "-")
      .join(" "),
  );

/** Each record as a line of its values. An attribute named tags is a list. */
async function joined(html, queries, more, others) {
  const types = Object.keys(queries).map((name) => [name, name === "tags" ? { items: {} } : {}]);
  const attributes = Object.entries(queries).map(([name, xpath]) => [name, xpath === "field" ? name : { xpath }]);
  return lines(
    await rowsOf(
      item(Object.fromEntries(types)),
      { attributes: Object.fromEntries(attributes), ...more },
      html,
      others,
    ),
  );
}

const ab = { a: "//a", b: "//b" };

test("a missing cell shifts nothing, and a page's value is on each record", async () => {
  const source = await sourceOf(strings("day", "a", "b", "c"), { attributes: xpaths({ day: "//p", ...ab, c: "//i" }) });
  const row = fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()).filter((cells) => cells.includes(true));
  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 8 }), fc.nat(8), async (others, at) => {
      const rows = others
        .toSpliced(at, 0, [true, true, true])
        .map((cells, y) => cells.map((has, x) => (has ? `${x}.${y}` : null)));
      const cell = (value, x) => `<td>${value ? `<${"abi"[x]}>${value}</${"abi"[x]}>` : ""}`;
      const html = `<p>Monday</p><table>${rows.map((cells) => `<tr>${cells.map(cell).join("")}`).join("")}</table>`;
      const { records } = await readSourcePage(source, { html });
      assert.equal(
        records.map(({ values }) => Object.values(values)),
        rows.map((cells) => ["Monday", ...cells]),
      );
    }),
    seeded(200),
  );
});

test("where records are runs of siblings, a value that only one has is its own, also after the last", async () => {
  const source = await sourceOf(strings("a", "b", "c"), { attributes: xpaths({ ...ab, c: "//i" }) });
  const around = fc.constantFrom("X", "X<br>", "<p>X</p>", "<div>X</div>", "<span>X</span> ");
  const first = fc.oneof(around, fc.constant("<h3>X</h3>"));
  const cases = fc.tuple(first, around, around, fc.integer({ min: 2, max: 4 }), fc.nat(3), fc.boolean());
  await fc.assert(
    fc.asyncProperty(cases, async ([a, b, c, count, at, allHaveB]) => {
      const rows = Array.from({ length: count }, (_, y) => [
        `a${y}`,
        allHaveB ? `b${y}` : null,
        y === at % count ? "c" : null,
      ]);
      const part = (value, x) => (value ? [a, b, c][x].replace("X", `<${"abi"[x]}>${value}</${"abi"[x]}>`) : "");
      const { records } = await readSourcePage(source, { html: rows.flatMap((row) => row.map(part)).join("") });
      assert.equal(
        records.map(({ values }) => Object.values(values)),
        rows,
      );
    }),
    seeded(200),
  );
});

test("rows are found in other layouts", async () => {
  const hab = { h: "//h2", ...ab };
  for (const [html, queries, expected] of [
    ["<p><a>1</a><p><a>2</a><b>x</b><p><a>3</a>", ab, ["1 -", "2 x", "3 -"]],
    [
      "<table><tr><td><a>1</a><tr><td><b>x</b><tr><td><a>3</a></table><p><a>4</a><b>y</b>",
      ab,
      ["1 -", "- x", "3 -", "4 y"],
    ],
    ["<h1><a>1</a></h1><table><tr><td>Price<td><b>x</b></table>", ab, ["1 x"]],
    ["<dl><dt><a>1</a><dt><a>2</a><dd><b>x</b><dt><a>3</a><dd><b>y</b></dl>", ab, ["1 -", "2 x", "3 y"]],
    ["<dl><dt><a>1</a><dt><a>2</a><dd><b>x</b></dl>", ab, ["1 -", "2 x"]],
    ["<a>1</a><b>x</b><a>2</a><a>3</a><b>z</b>", ab, ["1 x", "2 -", "3 z"]],
    ["<a>1</a><a>2</a><b>y</b><a>3</a>", ab, ["1 -", "2 y", "3 -"]],
    ["<table><tr><td><a>1</a><td><b>x</b><td><b>up</b><tr><td><a>2</a><td><b>y</b></table>", ab, ["1 x", "2 y"]],
    ["<table><tr><td><a>1</a><b>x</b><td><a>2</a><tr><td><a>3</a><b>z</b></table>", ab, ["1 x", "2 -", "3 z"]],
    [
      "<h2>A</h2><ul><li><a>1</a><li><a>2</a><b>x</b></ul><h2>B</h2><ul><li><a>3</a></ul>",
      hab,
      ["A 1 -", "A 2 x", "B 3 -"],
    ],
    ["<h2>A</h2><p><a>1</a><b>x</b><p><a>2</a><h2>B</h2><p><a>3</a>", hab, ["A 1 x", "A 2 -", "B 3 -"]],
    ["<ul><li><a>1</a><li><a>2</a></ul><footer><b>x</b></footer>", ab, ["1 x", "2 x"]],
    ["<table><tr><td><td><b>x</b><tr><td><a>1</a><td><tr><td><a>2</a><td></table>", ab, ["- x", "1 -", "2 -"]],
    ["<table><tr><td colspan=2><b>x</b><tr><td><a>1</a><td><tr><td><a>2</a><td></table>", ab, ["1 x", "2 x"]],
    ["<ul><li><a>1</a><li><a>2</a><li><b>x</b></ul>", ab, ["1 -", "2 -", "- x"]],
    ["<ul><li><a>1</a><li><a>2</a><li class=note><b>x</b></ul>", ab, ["1 x", "2 x"]],
    ["<h3><a>1</a></h3><p></p><h3><a>2</a></h3><p><b>x</b></p>", ab, ["1 -", "2 x"]],
    ["<h3><a>1</a></h3><p></p><h3><a>2</a></h3><p></p><p><b>x</b></p>", ab, ["1 -", "2 x"]],
    ["<h3><a>1</a></h3><h3><a>2</a></h3><hr><p><b>x</b></p>", ab, ["1 x", "2 x"]],
    ["<h3><a>1</a></h3><h3><a>2</a></h3><h2>About</h2><p><b>x</b></p>", ab, ["1 x", "2 x"]],
    ["<a>1</a><a>2</a><footer><b>x</b></footer>", ab, ["1 x", "2 x"]],
    ["<div class=lot><a>1</a></div><div class=lot><a>2</a></div><p><b>x</b>", ab, ["1 x", "2 x"]],
    ["<div><a>1</a><i>y</i></div><div><a>2</a></div><p><b>x</b>", { ...ab, i: "//i" }, ["1 x y", "2 x -"]],
    ["<div><a>1</a><a>2</a></div><b>x</b>", ab, ["1 x", "2 x"]],
    ["<a>1</a><a>2</a><b>x</b><footer><i>y</i></footer>", { ...ab, i: "//i" }, ["1 - y", "2 x y"]],
    ["<div class=row><b>x</b></div><div class=row><a>1</a><a>2</a></div>", ab, ["1 x", "2 x"]],
    ["<div><a>1</a><a>2</a></div><div><b>x</b><b>y</b></div>", ab, ["1 -", "2 -", "- x", "- y"]],
    ["<p><a>1</a><i>x</i><i>y</i><p><a>2</a><p><a>3</a><i>z</i>", { a: "//a", tags: "//i" }, ["1 x,y", "2 ", "3 z"]],
    ["<a>1</a><i>x</i><i>y</i><a>2</a><i>z</i>", { a: "//a", tags: "//i" }, ["1 x,y", "2 z"]],
    ["<p><a>1</a><p><a>2</a><b>x</b>", { a: "//a", b: "//b/upper-case(.)" }, ["1 -", "2 X"]],
    ["<h1>t</h1><p><a>1</a><p><a>2</a>", { a: "//a", b: "upper-case(//h1)" }, ["1 T", "2 T"]],
    ["<h1>t</h1>", { a: "string(//h1)" }, ["t"]],
    ["<h1>t</h1>", { a: "//a", b: "string(//h1)" }, []],
  ]) {
    assert.equal(await joined(html, queries), expected, html);
  }
  await rejects(joined("<a>1</a><a>2</a>", { a: "data(//a)" }), "bad-query", /no place in the page/);
});

const sections = "<h1>T</h1><h2>A</h2><li><a>1</a></li><li><a>2</a><b>x</b><b>y</b></li><h2>B</h2><li><a>3</a></li>";

test("with records, a query is relative to each, or else joined by place", async () => {
  const records = { xpath: "//li" };
  const expected = ["T A 1 -", "T A 2 x", "T B 3 -"];
  assert.equal(await joined(sections, { t: "//h1", h: "//h2", a: "a", b: "//b" }, { records }), expected);
  assert.equal(
    await joined(sections, { t: "../h1", h: "preceding::h2[1]", a: "string(a)", b: "b" }, { records }),
    expected,
  );
});

test("a grammar's fields and queries are joined by place too", async () => {
  const others = {
    g: "pagegram 1\nitem <li>\n a <a> text",
    strict: "pagegram 1 strict\nskip to </h2>\nitem <li> <a> a=text </a> </li>\n a",
  };
  const queries = { t: "//h1", h: "//h2", a: "field", b: "//b" };
  const withOneLeftOut = sections.replace("<li>", "<li><b>z</b></li><li>");
  assert.equal(await joined(withOneLeftOut, queries, { grammar: "g" }, others), ["T A 1 -", "T A 2 x", "T B 3 -"]);
  assert.equal(await joined(sections, { t: "//h1", a: "field" }, { grammar: "strict" }, others), ["T 1"]);
  await rejects(joined(sections, queries, { grammar: "strict" }, others), "bad-query", /strict grammar/);
});

test("the entities in a list are joined by place, and a grammar's only if they pair up", async () => {
  const authors = { items: { properties: { name: {}, mail: {}, role: {} } } };
  const ontology = item({ title: {}, authors });
  const html = "<li><h3>T</h3><p><a>Ann</a><p><a>Bo</a><i>bo@</i><li><h3>U</h3>";
  const attributes = { ...xpaths({ title: "//h3", name: "//a", mail: "//i" }), role: { constant: "writer" } };
  const [ann, bo] = [
    { name: "Ann", mail: null, role: "writer" },
    { name: "Bo", mail: "bo@", role: "writer" },
  ];
  assert.equal(await rowsOf(ontology, { attributes }, html), [
    { title: "T", authors: [ann, bo] },
    { title: "U", authors: [] },
  ]);
  const g = "pagegram 1\nitem <li>\n title <h3> text\n name* <a> text\n mail* <i> text";
  assert.match((await rowsOf(ontology, { grammar: "g" }, html, { g }))[0], /2 and 1 values, which cannot be paired/);
});

test.run();
