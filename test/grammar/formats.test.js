// The files in format-1 are as commit f745aca wrote them, with the records that it read. They must never be edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { load, parseGrammar, printGrammar } from "pagegram";
import { root } from "../support/helpers.js";

const text = (path) => readFileSync(join(root, path), "utf8");

for (const { kind, page, problems } of [
  { kind: "general", page: "examples/bookshop/page-1.html", problems: [] },
  { kind: "strict", page: "examples/search/page-1.html", problems: ["top-skip-missing"] },
]) {
  const stored = text(`test/grammar/format-1/${kind}.pgram`);

  test(`a ${kind} grammar of format 1 opens whole, also with a BOM and CRLF`, () => {
    assert.is(printGrammar(parseGrammar(stored)), stored.replace(/^#.*\n/m, ""));
    assert.equal(parseGrammar(`\ufeff${stored.replaceAll("\n", "\r\n")}`), parseGrammar(stored));
  });

  test(`a ${kind} grammar of format 1 reads what it read, and has no new problems`, async () => {
    const { read, parse } = await load(parseGrammar(stored));
    assert.equal(parse(text(page)), JSON.parse(text(`test/grammar/format-1/${kind}.json`)));
    assert.equal(
      read("<html><body>Access denied").problems.map(({ code }) => code),
      problems,
    );
  });
}

test("fields of format 1 may have the names that format 2 uses", () => {
  const general = parseGrammar("pagegram 1\nitem <li>\n empty text\n drift <b> text\n");
  const strict = parseGrammar("pagegram 1 strict\nitem <b> empty=text <i> drift=text\nempty\ndrift\n");
  for (const { fields } of [general, strict])
    assert.equal(
      fields.map(({ name }) => name),
      ["empty", "drift"],
    );
});

test.run();
