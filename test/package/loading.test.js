import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { folder, node, root } from "../support/helpers.js";

const hooks = `import { writeSync } from "node:fs";
export function load(url, context, next) {
  writeSync(1, url + "\\n");
  return next(url, context);
}`;

/** The packages that a program imports, directly or not. */
function packagesOf(program) {
  const start = `import { register } from "node:module"; register("./hooks.mjs", import.meta.url);`;
  const path = folder({ "hooks.mjs": hooks, "start.mjs": start });
  const { stdout, stderr } = node(root, ["--import", join(path, "start.mjs"), "--input-type=module", "-e", program]);
  assert.is(stderr, "");
  return [...new Set(stdout.match(/(?<=node_modules\/)(?!.*node_modules)(?:@[^/]+\/)?[^/]+/g))].sort();
}

/** encoding-sniffer, and the packages that it imports. */
const decoding = ["@exodus/bytes", "encoding-sniffer", "entities"];

test("importing the library loads only what decodes a page", () => {
  assert.equal(packagesOf('import "pagegram";'), decoding);
});

test("reading a page with a grammar loads no more", () => {
  const program = `import { load, parseGrammar } from "pagegram";
    (await load(parseGrammar("pagegram 1\\nitem <li>\\n name text"))).read("<li>a");`;
  assert.equal(packagesOf(program), decoding);
});

test.run();
