import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Likeness } from "../../dist/src/induce/generalise/likeness.js";
import { SamplePage } from "../../dist/src/induce/sample-page.js";
import { seeded } from "../support/helpers.js";

const ALL = [0, Infinity];

/** The pairing of a part of one item with a part of another, each given by its place among the item's children. */
function aligned(first, second) {
  const page = new SamplePage(`<li>${first.join("")}</li><li>${second.join("")}</li>`, "page");
  const [a, b] = page.named("li").map((item) => page.scopeOf(item));
  const { aligner } = new Likeness();
  const part = ({ start }, at) => (at === undefined ? ALL : [2 * (start + 1 + 2 * at), 2 * (start + 1 + 2 * at) + 1]);
  return (row, column) => aligner.pairing(a, part(a, row), b, part(b, column)).both;
}

test("a leaf pairs with its own kind, across one that is missing", () => {
  const chance = aligned(
    ["<b>Oak ladle</b>", "<i>£9.50</i>", "<i>In stock</i>"],
    ["<b>Ash bowl</b>", "<i>In stock</i>"],
  );
  assert.ok(chance(0, 0) > 0.8 && chance(2, 1) > 0.8);
  assert.ok(chance(1) < 0.1);
});

test("a leaf is in at most one pair, and pairing is symmetric", () => {
  const leaves = fc.array(fc.constantFrom("<b>Oak</b>", "<i>9.50</i>", '<i class="x">12</i>', "<u>a b c</u>"), {
    minLength: 1,
    maxLength: 85,
    size: "max",
  });
  fc.assert(
    fc.property(leaves, leaves, (first, second) => {
      const [forth, back] = [aligned(first, second), aligned(second, first)];
      return first.every((_, at) => forth(at) <= 1 + 1e-9 && Math.abs(forth(at) - back(undefined, at)) < 1e-9);
    }),
    seeded(30),
  );
});

test.run();
