import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { pagegram, root } from "../support/helpers.js";

for (const { name } of readdirSync(join(root, "src/cli/commands")).map((file) => parse(file))) {
  test(`the help of ${name} has an example`, () => {
    const { status, stdout } = pagegram(root, [name, "--help"]);
    assert.is(status, 0);
    assert.match(stdout, new RegExp(`^Examples:\\n +pagegram ${name} `, "m"));
  });
}

test.run();
