import { readFileSync } from "node:fs";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { learn, load, printGrammar } from "pagegram";
import { editDistance } from "../../dist/src/induce/strict/edit-distance.js";
import { incorporateItem } from "../../dist/src/induce/strict/incorporate-item.js";
import { generaliseRepetitions } from "../../dist/src/induce/strict/repetitions.js";
import { learned, rejects, root, seeded } from "../support/helpers.js";

// Each letter stands for one start tag, so that grammars read as they do in the paper.
const tokens = (letters) => letters.split("").map((name) => ({ kind: "start", name, captures: [] }));
const parts = (text) =>
  text
    .match(/\[\w+\]|\w/g)
    .flatMap((part) => (part.length > 1 ? { kind: "optional", tokens: tokens(part.slice(1, -1)) } : tokens(part)));
const print = (grammar) =>
  grammar
    .map((part) => part.name ?? (part.kind === "optional" ? `[${print(part.tokens)}]` : `(${print(part.tokens)})*`))
    .join("");

test("D(abcd, abide) = 3", () => {
  const measured = editDistance(parts("abcd"), tokens("abide"));
  assert.is(measured.distance, 3);
  assert.equal(
    measured.alignment().map(({ slot, token }) => (slot?.token.name ?? "-") + (token?.name ?? "-")),
    ["aa", "bb", "c-", "-i", "dd", "-e"],
  );
});

for (const [figure, grammar, item, expected] of [
  ["a", "abd", "abcd", "ab[c]d"],
  ["b", "ab[c]d", "abc", "ab[c][d]"],
  ["c", "abd", "acd", "a[b][c][b]d"],
]) {
  test(`the alignment of Figure 5 (${figure})`, () =>
    assert.is(print(incorporateItem(parts(grammar), tokens(item))), expected));
}

test("optional parts that say a pattern over again become a repetition", () => {
  assert.is(print(generaliseRepetitions(parts("abc[bc][bcbc]d[e]f[gg]"), new Set())), "abc(bc)*d[e]f(g)*");
});

test("the compiled grammar accepts every item that was incorporated", async () => {
  const middle = fc.array(fc.constantFrom("b", "i", "u"), { maxLength: 7 }).map((letters) => letters.join(""));
  const property = fc.asyncProperty(fc.array(middle, { minLength: 1, maxLength: 5 }), async (middles) => {
    const [first, ...later] = middles.map((letters) => [...tokens(`p${letters}q`), { kind: "text", field: "n" }]);
    const item = generaliseRepetitions(later.reduce(incorporateItem, first), new Set());
    const { parse } = await load({
      kind: "strict",
      topSkip: [],
      item,
      fields: [{ name: "n", count: "one" }],
      trash: [],
    });
    const html = middles.map((letters, at) => `p${letters}q`.replace(/./g, "<$&>") + at).join("");
    assert.equal(
      parse(html),
      middles.map((_, at) => ({ n: String(at) })),
    );
  });
  await fc.assert(property, seeded(150));
});

test("a narrow label is extended, and the top is skipped", async () => {
  const page = (name) => readFileSync(`${root}/examples/search/${name}`, "utf8");
  const { grammar } = await learn(page("labelled.html"), { strict: true });
  assert.match(
    printGrammar(grammar),
    /^skip to <\/h3>\nitem <dl> <dt> <a url=@href> title=text .* \[<dd> .*\] .* <\/font> <\/dl>$/m,
  );
  assert.equal((await load(grammar)).parse(page("page-1.html")), JSON.parse(page("page-1.json")));
});

const row = (name, ...tags) => `<li><b>${name}</b>${tags.map((tag) => `<i>${tag}</i>`).join("")}</li>`;

test("trash between items is learned, and lists repeat without end", async () => {
  const records = await learned(
    `<ul>${row("a", "x")}<hr>${row("b", "y", "z")}${row("c", "w")}</ul>`,
    { name: "b", tags: ["y", "z"] },
    { strict: true },
  );
  assert.equal(records(`<ul>${row("d", 1, 2, 3, 4)}<hr>${row("e", 5)}</ul>`), [
    { name: "d", tags: ["1", "2", "3", "4"] },
    { name: "e", tags: ["5"] },
  ]);
});

test("a strict grammar stops at markup that it has not seen", async () => {
  const records = await learned(`<ul><li>^BEGIN^<b>^NAME^a^^</b>^END^</li>${row("b")}</ul>`, [], { strict: true });
  assert.equal(records(`<ul>${row("c")}<li><s>new</s><b>d</b></li></ul>`), [{ name: "c" }]);
});

test("HighDistance and Variation bound how far an item may be", async () => {
  const page = `<ul>^BEGIN^<li><b>^NAME^a^^</b></li>^END^${row("b", "x")}${row("c", "x", "y")}</ul>`;
  const count = async (highDistance, variation) =>
    (await learn(page, { strict: true, highDistance, variation })).records[0].length;
  assert.equal([await count(0, 2), await count(3, 0), await count(0, 3)], [1, 3, 3]);
});

test("SeparatorLength says how many tokens the items share at each end", async () => {
  const page = "^BEGIN^<p><b>^NAME^a^^</b></p>^END^<p><b>b</b></p><p><i>c</i></p>";
  const count = async (separatorLength) =>
    (await learn(page, { strict: true, separatorLength, highDistance: 4 })).records[0].length;
  assert.equal([await count(1), await count(2)], [3, 2]);
});

test("a value that is only part of a text is refused", async () => {
  const examples = { name: "a" };
  await rejects(
    learn("<p>Name: a</p><p>Name: b</p>", { strict: true, examples }),
    "no-grammar-found",
    /"name" is not one. Leave out --strict/,
  );
});

test.run();
