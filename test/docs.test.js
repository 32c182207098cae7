// Runs the examples in the README and in docs/, each page in a folder of its own, from top to bottom.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseGrammar } from "pagegram";
import { folder, root } from "./support/helpers.js";

/** A folder as a user's project would be, with pagegram installed and the examples at hand. */
function project() {
  const path = folder({ "package.json": '{"type":"module"}' });
  cpSync(join(root, "examples"), join(path, "examples"), {
    recursive: true,
    filter: (file) => !/books\.(?:js|d\.ts)$/.test(file),
  });
  mkdirSync(join(path, "node_modules/.bin"), { recursive: true });
  for (const name of ["ohm-js", "peggy", "@crawlee"])
    symlinkSync(join(root, "node_modules", name), join(path, "node_modules", name));
  symlinkSync(root, join(path, "node_modules/pagegram"));
  symlinkSync(join(root, "bin/pagegram.js"), join(path, "node_modules/.bin/pagegram"));
  symlinkSync(join(root, "node_modules/peggy/bin/peggy.js"), join(path, "node_modules/.bin/peggy"));
  return path;
}

const runners = {
  json: (text) => JSON.parse(text),
  pgram: (text) => parseGrammar(text),
  // The set-up commands are what runs these tests.
  sh: (text, shell) => shell(text.replace(/^npm ci.*$/gm, "")),
  async console(text, shell) {
    for (const [, command, output] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      assert.is((await shell(`${command} 2>&1`)).trimEnd(), output.trimEnd());
    }
  },
  async js(text, shell, path) {
    writeFileSync(join(path, "example.js"), text);
    const printed = [...text.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(([, line]) => `${line}\n`);
    assert.is(await shell("node example.js"), printed.join(""));
  },
};

for (const file of [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
]) {
  const blocks = [...readFileSync(join(root, file), "utf8").matchAll(/^```(\w+)\n([^]*?)^```$/gm)].filter(
    ([, kind]) => kind in runners,
  );
  if (blocks.length === 0) continue;
  test(`the examples in ${file}`, async () => {
    const path = project();
    const server = spawn(process.execPath, [join(root, "examples/bookshop/server.js")], { env: { PORT: "0" } });
    const [origin] = await once(server.stdout, "data");
    const env = {
      PATH: join(path, "node_modules/.bin") + delimiter + process.env.PATH,
      START_URL: `${String(origin).trim()}/nature`,
      CRAWLEE_LOG_LEVEL: "OFF",
    };
    const shell = async (script) => (await promisify(execFile)("sh", ["-ec", script], { cwd: path, env })).stdout;
    try {
      for (const [, kind, text] of blocks) await runners[kind](text, shell, path);
    } finally {
      server.kill();
    }
  });
}

test.run();
