import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { root } from "./support/helpers.js";

const text = (path) => readFileSync(join(root, path), "utf8");

test("every error code is in the table of errors", () => {
  const codes = text("src/errors.ts").match(/(?<=\| ")[a-z-]+/g);
  const page = text("docs/errors.md");
  assert.ok(codes.includes("bad-usage"));
  assert.equal(
    codes.filter((code) => !page.includes(`\`${code}\``)),
    [],
  );
});

test.run();
