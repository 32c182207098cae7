import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { root } from "../support/helpers.js";

/** The one is loaded with `require`, and the other by the parsers that are written for it. */
const unseen = ["chardet", "ohm-js"];

// A package that is not declared may still be found where npm put it for another, but not with every installer.
test("the package declares exactly what it imports", () => {
  const { metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: ["dist/src/**/*.js", "dist/templates/*.js"],
    outdir: "unwritten",
    format: "esm",
    write: false,
    metafile: true,
  });
  const imported = Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports)
    .flatMap(({ path }) => /^(?!node:)(?:@[\w-]+\/)?\w[\w-]*/.exec(path) ?? []);
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  assert.equal(
    [...new Set([...imported, ...unseen])].sort(),
    Object.keys({ ...dependencies, ...peerDependencies }).sort(),
  );
});

test.run();
