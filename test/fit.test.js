import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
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

test.run();
