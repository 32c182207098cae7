import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { load, parseGrammar } from "pagegram";
import { anyGrammar, sloppyHtml } from "../support/arbitraries.js";
import { seeded } from "../support/helpers.js";

const parsersOf = (grammar) => Promise.all(["ts", "peggy", "ohm"].map((target) => load(grammar, { target })));

function agreed([ts, ...others], html) {
  const result = ts.read(html);
  assert.not(result.problems.some(({ code }) => code === "page-unreadable"));
  for (const other of others) assert.is(JSON.stringify(other.read(html)), JSON.stringify(result));
  return result.records;
}

test("all back ends agree, for random grammars on random pages", async () => {
  let records = 0;
  const property = fc.asyncProperty(
    anyGrammar,
    fc.array(sloppyHtml, { minLength: 8, maxLength: 8 }),
    async (grammar, pages) => {
      const parsers = await parsersOf(grammar);
      for (const html of pages) records += agreed(parsers, html).length;
    },
  );
  await fc.assert(property, seeded(100));
  assert.ok(records > 50, `only ${records} records were compared`);
});

test("all back ends agree on every kind of tag test and token", async () => {
  const tests = [
    ".x",
    ".x*",
    '."a>b"',
    `."it's"`,
    "#x",
    "#x*",
    "[data-x]",
    '[href*="y-1"]',
    '[class="x xy"]',
    '[class^="😀"]',
  ];
  const fields = tests.flatMap((one, at) => ["div", "link"].map((name) => ` ${name}${at}* <${name} ${one}> @class\n`));
  const parsers = await parsersOf(parseGrammar(`pagegram 1\nitem page\n all? text\n${fields.join("")}`));
  fc.assert(
    fc.property(sloppyHtml, (html) => void agreed(parsers, html)),
    seeded(300),
  );
});

test("what stands above the first item still counts where a rule can reach it", async () => {
  const html = "<a href=/2></a><h1>Maps</h1><p><i></i>old</p><hr><p><i></i>new</p><p>bare</p>";
  for (const [rules, expected] of [
    ["item run <hr>\n a? above <h1> text", "Maps"],
    ["item run <hr>\n a? page <a> @href", "/2"],
    ["item run <hr>\n a? <p> nth 2 text", "new"],
    ["item run <hr>\n a? <p> has(<i>) nth 2 text", "new"],
    ["skip to <hr>\nitem page\n a? <h1> text", "Maps"],
  ]) {
    assert.equal(agreed(await parsersOf(parseGrammar(`pagegram 1\n${rules}`)), html), [{ a: expected }], rules);
  }
});

test("a strict option gives back what the rest needs, without exponential backtracking", async () => {
  const parsers = await parsersOf(
    parseGrammar(`pagegram 1 strict\nitem <p> ${"[<b>] ".repeat(40)}<b> (<i>)* <i> a=text </p>\n a`),
  );
  assert.equal(agreed(parsers, "<p><b><i>1</p><p><b><b><i><i><i>2</p>"), [{ a: "1" }, { a: "2" }]);
  assert.equal(agreed(parsers, `<p>${"<b>".repeat(20)}<u>`), []);
});

test("all back ends take a strict item of the greatest length", async () => {
  const parsers = await parsersOf(
    parseGrammar(`pagegram 1 strict\nitem ${"<b> ".repeat(1000)}[${"<i> ".repeat(999)}] a=text\n a`),
  );
  assert.equal(agreed(parsers, `${"<b>".repeat(1000)}${"<i>".repeat(999)}1`), [{ a: "1" }]);
});

test("all back ends read many items and deep nesting", async () => {
  const parsers = await parsersOf(parseGrammar("pagegram 1\nitem <div>\n a own text"));
  assert.is(agreed(parsers, "<div>a".repeat(10_000)).length, 10_000);
});

test("a page past a back end's limit is refused, naming the target to use", async () => {
  const parser = await load(parseGrammar("pagegram 1\nitem <p>\n a text"), { target: "ohm" });
  const [problem] = parser.read("x".repeat(2_000_001)).problems;
  assert.is(problem.code, "page-too-large");
  assert.match(problem.message, /ts and js targets/);
});

test.run();
