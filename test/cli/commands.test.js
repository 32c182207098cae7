import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { folder, pagegram } from "../support/helpers.js";

const page = "<ul><li><b>Saw</b> <i>9.50</i><li><b>Awl</b> <i>3.10</i><li><b>File</b></ul>";
const grammar = "pagegram 1\nitem <li>\n  name <b> text\n  price? <i> text\n";
const records = [
  { name: "Saw", price: "9.50" },
  { name: "Awl", price: "3.10" },
  { name: "File", price: null },
];
const site = (files) => {
  const path = folder({ "page.html": page, "site.pgram": grammar, ...files });
  return { run: (line, input) => pagegram(path, line.split(" "), input), path: (name) => join(path, name) };
};

test("learn previews on stderr, and writes a grammar that extract reads", () => {
  const { run } = site();
  const learned = run("learn page.html --field name=Saw --field price=9.50 --out new.pgram");
  assert.equal([learned.status, learned.stdout], [0, ""]);
  assert.match(learned.stderr, /Found 3 items\. Filled: name 3, price 2\.[^]*Awl +3\.10/);
  assert.equal(JSON.parse(run("extract new.pgram page.html -", page).stdout), [...records, ...records]);
});

test("an example file may be UTF-16, and its numbers stay as typed", () => {
  const { run } = site({ "example.json": Buffer.from('\ufeff{"name": "Saw",\r\n"price": 9.50}', "utf16le") });
  const learned = run("learn - --example example.json", page);
  assert.equal(JSON.parse(run("extract - page.html", learned.stdout).stdout), records);
});

test("extract exits 3 on a missing required field, and still prints the good records", () => {
  const { status, stdout, stderr } = site({ "site.pgram": grammar.replace("price?", "price") }).run(
    "extract site.pgram page.html --format jsonl",
  );
  assert.equal([status, stdout.trim().split("\n").length], [3, 2]);
  assert.match(stderr, /page\.html: Left out 1 item with no "price".* \[required-field-missing\]/);
});

test("--out takes its format from the file's ending", () => {
  const { run, path } = site();
  run("extract site.pgram page.html --out out/tools.CSV");
  assert.match(readFileSync(path("out/tools.CSV"), "utf8"), "Saw,9.50");
});

test("only pagegram's own unedited files are replaced", () => {
  const { run, path } = site();
  assert.match(
    run("extract site.pgram page.html --out page.html").stderr,
    /page\.html exists.*--force.*\[would-overwrite\]/,
  );
  assert.is(readFileSync(path("page.html"), "utf8"), page);
  assert.is(run("learn page.html --field name=Saw --out new.pgram").status, 0);
  assert.is(run("learn page.html --field title=Saw --out new.pgram").status, 0);
  appendFileSync(path("new.pgram"), "trash <li .ad>\n");
  assert.is(run("learn page.html --field name=Saw --out new.pgram").status, 2);
  assert.is(run("learn page.html --field name=Saw --out new.pgram --force").status, 0);
});

test("compile writes all of its files or none", () => {
  const { run, path } = site({ "out/site.d.ts": "// mine" });
  assert.is(run("compile site.pgram --target js --out out").status, 2);
  assert.not(existsSync(path("out/site.js")));
});

test("compile --check fails when the output is stale", () => {
  const { run, path } = site();
  assert.is(run("compile site.pgram --out out").status, 0);
  assert.is(run("compile site.pgram --out out --check").status, 0);
  appendFileSync(path("site.pgram"), "trash <li .ad>\n");
  const stale = run("compile site.pgram --out out --check");
  assert.is(stale.status, 1);
  assert.match(stale.stderr, /site\.ts is not what site\.pgram compiles to/);
});

for (const [line, message] of [
  ["frobnicate", /no command "frobnicate".*\[bad-usage\]/],
  ["extract site.pgram", /Name a grammar and at least one page/],
  ["extract site.pgram page.html --format yaml", /Choices: "table"/],
  ["extract site.pgram page.html --base-url shop", /not a full address/],
  ["extract site.pgram gone.html", /gone\.html: no such file or directory\. Check the path\. \[cannot-read\]/],
  ["extract page.html site.pgram", /page\.html:1:1: .*\[bad-grammar\]\n.*\n {2}\^/],
  ["extract site.pgram page.html --out page.html/x", /page\.html\/x cannot be written.*\[cannot-write\]/],
  ["learn page.html --example page.html", /page\.html is not JSON.*\[bad-example\]/],
  ["learn page.html --field Saw", /Write it as --field name=value/],
  ["learn page.html --field name=Saw --variation 2", /Add --strict/],
]) {
  test(`${line} exits 2 with a plain message`, () => {
    const { status, stdout, stderr } = site().run(line);
    assert.equal([status, stdout], [2, ""]);
    assert.match(stderr, message);
    assert.not.match(stderr, /^\s+at /m);
  });
}

test.run();
