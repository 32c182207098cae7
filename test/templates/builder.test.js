import { test } from "uvu";
import * as assert from "uvu/assert";
import { load, parseGrammar } from "pagegram";
import { read, values } from "../support/helpers.js";

const table = "<table><tr><th colspan=2>Who<th>Age<tr><td>A<td>B<td>7<tr><td colspan=2>C<td>9</table>";

for (const [reading, html, expected] of [
  ["<p> text", "<p> a&nbsp;&amp;\n<b>b</b>c<script>x</script><!-- y --><noscript>z</noscript>", ["a & bc"]],
  ["<div> text", "<div>a<br>b<p>c</p>d<template>e</template></div>", ["a b c d"]],
  ["<div> text", "<div>a<div>b</div></div><div>c</div>", ["a b", "c"]],
  ["<p> own text", "<p>a<b>x</b>b</p>", ["a b"]],
  ['<b> says "Town" next text', "<b>Town</b> Ely <i>East</i><b>Age</b> 4<br><b>Town</b><br><b>Age</b>", ["Ely East"]],
  ["<p> html", "<p>a <b>b</b></p>", ["a <b>b</b>"]],
  ["<a> @href", "<A HREF=?a=1&copy=2&amp;b href=second>", ["?a=1&copy=2&b"]],
  ["<p .a .b-*> text", "<p class='b-1 a'>1<p class='aa b-1'>2<p class=a>3", ["1"]],
  ['<a [href^="/x"] [rel]> text', "<a href=/x1 rel>1</a><a href=/x2>2</a><a href=/y/x rel>3</a>", ["1"]],
  ["<ul> > <li> nth -1 own text", "<ul><li>1<li>2<ol><li>3</ol></ul>", ["2"]],
  ["<h2> + <p> text", "<h2></h2><p>1<p>2<h2></h2><hr><p>3", ["1"]],
  ['<dd> follows "Size:" text', "<dt>Hue:<dd>red<dt><b>Size</b>:<dd>9", ["9"]],
  ['<td> under "Age" text', table, ["7", "9"]],
  ["<li> has(> <a> <b>) lacks(<s>) text", "<li><a><b>1</b></a><li><a>2</a><li><a><b><s>3", ["1"]],
  ["<i> pick 2 text", "<p><i>1</i><p><i>2</i><i>3</i>", ["2"]],
  ['<p> text after "by" before last ","', "<p>hobby book by Al, Bo, 1999", ["Al, Bo"]],
  ['<p> text before? " ("', "<p>a (1)<p>b", ["a", "b"]],
  ['<p> text before " ("', "<p>a (1)<p>b", ["a"]],
  ['<p> text after "{break}" before "{break}"', "<p>a<br>b c<br>d", ["b c"]],
  ['<p> text find "${number}"', "<p>4 at $1,250.50 each", ["$1,250.50"]],
  ['<p> text find last "{year}"', "<p>1999 to 2004, 31337 sold", ["2004"]],
  ['<p> text from "ISBN" through "X"', "<p>see ISBN 12-X now", ["ISBN 12-X"]],
  ['<p> text split ","', "<p>a, b,, c", ["a", "b", "c"]],
  ['<a> @href after "to=" decoded', "<a href=/go?to=%2Fcaf%C3%A9%FF/%41>", ["/caf%C3%A9%FF/A"]],
]) {
  test([reading, html].map(String).join(" on "), async () => assert.equal(await values(reading, html), expected));
}

test("each character parts words only if it is white space or NUL", async () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  const found = await values("<p> text", characters.map((one) => `<p>1${one}${one}2</p>`).join(""));
  assert.equal(
    characters.filter((_, code) => found[code] === "1 2"),
    characters.filter((one) => /\s/.test(one) || one === "\0"),
  );
});

test("a page with more tags and marks than usual is read whole, and leaves nothing to the next", async () => {
  const parser = await load(parseGrammar("pagegram 1\nitem <li .a>\n n <b> own text"));
  for (const count of [40_000, 2, 5000, 0]) {
    const numbers = Array.from({ length: count }, (_, number) => `${number}`);
    const { records } = parser.read(numbers.map((n) => `<li class=a><b>${n}</b>`).join(""));
    assert.is(records.map(({ n }) => n).join(), numbers.join());
  }
});

test("links are resolved only when the page's address is known", async () => {
  const html = "<base href=/shop/><a href=a title=b data-to=c>";
  const baseUrl = "https://x.example/page";
  assert.equal(await values("<a> @href", html), ["a"]);
  assert.equal(await values("<a> @href", html, { baseUrl }), ["https://x.example/shop/a"]);
  assert.equal(await values("<a> @title", html, { baseUrl }), ["b"]);
  assert.equal(await values("<a> @data-to link", html, { baseUrl }), ["https://x.example/shop/c"]);
});

test("a run takes the siblings up to the next item, or up to trash", async () => {
  const html = "<dl><dt>a<dd>1<dt>b<dd class=ad>buy<dt>c<dd>3</dl><dd>4";
  const { records } = await read("item run <dt>\n name text\n size? <dd> text\ntrash <dd .ad>", html);
  assert.equal(records, [
    { name: "a", size: "1" },
    { name: "b", size: null },
    { name: "c", size: "3" },
  ]);
});

test("top-skip, trash, headings, page values, fallbacks and the next link", async () => {
  const rules = `skip to <hr>
    item <li>
      name <b> text
        or <i> text
      group? above <h2> text
      site? page <h1> text
    trash <ul .ads>
    next <a> @href`;
  const html =
    "<li><b>menu</b><hr></li><h2>A</h2><ul><li><b>1</b><li></ul><ul class=ads><li><b>ad</b></ul><h2>B</h2><li><i>2</i></li><h1>S</h1><a href=/2>";
  const records = [
    { name: "1", group: "A", site: "S" },
    { name: "2", group: "B", site: "S" },
  ];
  assert.equal(await read(rules, html), { records, next: "/2", problems: [] });
  assert.equal(
    (await read(rules, "<li><b>1")).problems.map(({ code }) => code),
    ["top-skip-missing"],
  );
});

test("an item without a required field is left out and reported, and parse throws", async () => {
  const parser = await load(parseGrammar("pagegram 1\nitem <li>\n name <b> text\n note? <i> text"));
  const html = "<li><b>a</b><li><i>b</i>";
  assert.equal(
    parser.read(html).problems.map(({ code, field }) => [code, field]),
    [["required-field-missing", "name"]],
  );
  assert.throws(
    () => parser.parse(html),
    (error) => error.name === "DriftError" && error.records.length === 1,
  );
});

test("read does not throw on what is no page", async () => {
  assert.equal(
    (await read("item <li>\n a text", undefined)).problems.map(({ code }) => code),
    ["page-unreadable"],
  );
});

test("hostile pages neither overflow the stack nor hang", async () => {
  const rules = 'item <div> has(<b>) says "x"\n a? <div> <b> own text\n b* <b> next text';
  const many = 100_000;
  for (const html of [
    "<div><b>".repeat(many),
    "<b>".repeat(many) + "<div>".repeat(many) + "</b>".repeat(many),
    `<div ${"a=b ".repeat(3 * many)}>`,
    "<!--".repeat(many),
    '<a b="'.repeat(many),
  ]) {
    assert.equal(await read(rules, html), { records: [], next: null, problems: [] });
  }
});

test.run();
