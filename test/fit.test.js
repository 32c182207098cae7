import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { selectRecords } from "../dist/scripts/fit/select.js";
import { folder, node, root } from "./support/helpers.js";

test("fitting is repeatable, and reports on sites that it held out", () => {
  const scratch = folder();
  const fit = (name, folds) => {
    const { stdout, stderr } = node(root, [
      "dist/scripts/fit/main.js",
      "examples",
      "--invented",
      "8",
      "--folds",
      folds,
      "--out",
      join(scratch, name),
    ]);
    assert.is(stderr, "");
    return { report: stdout, weights: readFileSync(join(scratch, name), "utf8") };
  };
  const [first, second] = [fit("first.json", "2"), fit("second.json", "0")];
  assert.is(first.weights, second.weights);
  assert.ok(JSON.parse(first.weights).itemSet.heldShare > 0);
  assert.match(first.report, /own example: +[1-3] of 3 /);
});

test("selectors give records as a reader sees them", () => {
  const html = `<h2>North</h2><dl><dt><a href="/p">Petrel <b>II</b></a><dd>built 1961<br>in Wick<dt>Skua<dd></dl>`;
  const fields = {
    name: {},
    plain: { css: "a", own: true },
    links: { css: "a", attr: "href", many: true },
    built: { part: 1, match: String.raw`(\d+) in` },
    coast: { css: "h2", from: "above" },
  };
  assert.equal(selectRecords(html, { item: "dt", span: 2, fields }), [
    { name: "Petrel II", plain: "Petrel", links: ["/p"], built: "1961", coast: "North" },
    { name: "Skua", plain: null, links: [], built: null, coast: "North" },
  ]);
});

test.run();
