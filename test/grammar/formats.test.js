// The files in format-1 are as commit f745aca wrote them, and those in format-2 as 29c208e did, with the records that
// it read. They must never be edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { load, parseGrammar, printGrammar, targets } from "pagegram";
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
      read("<html><body>A page of another design").problems.map(({ code }) => code),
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

const seeds = text("test/grammar/format-2/page.html");
const codesOf = ({ problems }) => problems.map(({ code }) => code);

for (const name of ["general", "run", "columns", "page", "strict", "learned"]) {
  const stored = text(`test/grammar/format-2/${name}.pgram`);

  test(`${name}.pgram of format 2 opens whole, also with a BOM and CRLF`, () => {
    assert.is(printGrammar(parseGrammar(stored)), stored.replace(/^#.*\n/m, ""));
    assert.equal(parseGrammar(`\ufeff${stored.replaceAll("\n", "\r\n")}`), parseGrammar(stored));
  });

  test(`${name}.pgram of format 2 reads what it read, and its baseline still counts`, async () => {
    const expected = { ...JSON.parse(text(`test/grammar/format-2/${name}.json`)), problems: [] };
    for (const target of targets) {
      const { read } = await load(parseGrammar(stored), { target });
      assert.equal(read(seeds, { baseUrl: "https://seeds.example/" }), expected, target);
      assert.equal(codesOf(read("<html><body>Access denied</body></html>")), ["page-blocked"]);
      assert.equal(codesOf(read(seeds.slice(0, -20))), ["page-truncated"]);
    }
  });
}

test("the hashes in a baseline of format 2 still name its rules and its frame", async () => {
  const grammar = parseGrammar(text("test/grammar/format-2/learned.pgram").replace("  price?", "  cost? "));
  const { read } = await load(grammar);
  const [lost] = read(seeds.replace(/<(\/?)b>/g, "<$1u>")).problems;
  assert.equal([lost.code, lost.field], ["field-lost", "cost"]);
  assert.equal(read(seeds.replace(/<div class="seed card[^]*?<\/div>/g, "")).problems, []);
});

test.run();
