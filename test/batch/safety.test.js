import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { learn, printGrammar } from "pagegram";
import { parserFor } from "../../dist/src/batch/work.js";
import { folder, pagegram, root } from "../support/helpers.js";

test("a block page does not replace good data, and a good page does", async () => {
  const page = readFileSync(join(root, "examples/bookshop/page-0.html"), "utf8");
  const { grammar } = await learn(page, { examples: { title: "The Salt Road" } });
  const cwd = folder({
    "books.pgram": printGrammar(grammar),
    "out.json": "good",
    "block.html": "<title>Access denied</title><h1>Access denied</h1>",
  });
  const extract = (file) => pagegram(cwd, ["extract", "books.pgram", file, "--out", "out.json", "--force"]);
  const out = () => readFileSync(join(cwd, "out.json"), "utf8");
  assert.is(extract("block.html").status, 3);
  assert.is(out(), "good");
  assert.is(extract(join(root, "examples/bookshop/page-1.html")).status, 0);
  assert.is(JSON.parse(out())[0].title, "Ferry Weather");
});

test("a parser is kept while it is in use, and dropped when it is not", async () => {
  const parser = (number) => parserFor({ grammar: `pagegram 1\nitem <li>\n  f${number} <b> text`, target: "ts" });
  const [used, unused] = [await parser(0), await parser(1)];
  for (let number = 2; number < 40; number++) await Promise.all([parser(number), parser(0)]);
  assert.ok((await parser(0)) === used);
  assert.ok((await parser(1)) !== unused);
});

test.run();
