import { test } from "uvu";
import * as assert from "uvu/assert";
import { folder, pagegram } from "../support/helpers.js";

const run = (line) =>
  pagegram(folder({ "page.html": "<li><b>Saw</b><li><b>Awl</b>", "none.json": "[]" }), line.split(" "));

test("--no- before an option that takes a value is bad usage", () => {
  const { status, stderr } = run("learn page.html --field name=Saw --no-out");
  assert.is(status, 2);
  assert.match(stderr, /no form with --no-.*\[bad-usage\]\n$/);
});

test("a file of examples may not be empty, but one of rejects may", () => {
  assert.match(run("learn page.html --example none.json").stderr, /none\.json holds no record.*\[bad-example\]/);
  assert.is(run("learn page.html --field name=Saw --reject none.json").status, 0);
});

test.run();
