// Runs uvu, and fails where uvu itself would exit 0: no tests, a suite that is never run, or one that stops early.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";

const pattern = process.argv[2] ?? "";
const files = readdirSync("test", { recursive: true, encoding: "utf8" }).filter(
  (file) => file.endsWith(".test.js") && file.includes(pattern),
);
const unrun = files.filter((file) => !/^test\.run\(\);$/m.test(readFileSync(`test/${file}`, "utf8")));
for (const file of unrun) console.error(`test/${file} never calls test.run()`);

const uvu = spawn(process.execPath, ["node_modules/uvu/bin.js", "test", `${pattern}.*\\.test\\.js$`], {
  stdio: ["ignore", "pipe", "inherit"],
  // uvu sets FORCE_COLOR, and with both set Node warns on the standard error that tests read.
  env: { ...process.env, NO_COLOR: undefined },
});
let output = "";
uvu.stdout.on("data", (chunk) => {
  output += chunk;
  process.stdout.write(chunk);
});
const [status] = await once(uvu, "close");

const count = (name) => Number(new RegExp(`^ +${name}: +(\\d+)`, "m").exec(stripVTControlCharacters(output))?.[1] ?? 0);
const [total, passed, skipped] = ["Total", "Passed", "Skipped"].map(count);
const failed = Math.max(total - passed + unrun.length, Number(status !== 0 || total === 0));
console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
process.exitCode = failed > 0 ? 1 : 0;
