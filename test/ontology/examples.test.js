// Runs the commands in each example's README against its server, which is moved to a free port.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { folder, root } from "../support/helpers.js";
import { bin } from "../support/ontology.js";

for (const name of ["finance", "metasearch"]) {
  test(`the ${name} example`, async () => {
    const example = join(root, "examples", name);
    const server = spawn(process.execPath, [join(example, "server.js")], { env: { PORT: "0" } });
    try {
      const url = String((await once(server.stdout, "data"))[0]).trim();
      const files = readdirSync(example, { withFileTypes: true }).filter(
        (file) => file.isFile() && !file.name.endsWith(".jsonl"),
      );
      const moved = (file) => readFileSync(join(example, file), "utf8").replaceAll(/http:\/\/127\.0\.0\.1:\d+/g, url);
      const cwd = folder(Object.fromEntries(files.map((file) => [file.name, moved(file.name)])));
      const commands = [...moved("README.md").matchAll(/^\$ (.*)\n((?:(?!\$ |```).*\n)*)/gm)];
      assert.ok(commands.length >= 2);
      for (const [, command, output] of commands) {
        const script = `pagegram() { "$NODE" "$BIN" "$@" --rate 1000; }; ${command} 2>&1`;
        const env = { PATH: process.env.PATH, NODE: process.execPath, BIN: bin };
        assert.is((await promisify(execFile)("sh", ["-ec", script], { cwd, env })).stdout, output);
      }
    } finally {
      server.kill();
    }
  });
}

test.run();
