// Times learned parsers beside other HTML libraries, string in and records out. docs/speed.md gives the method.
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { siteFolders } from "../scripts/corpus.js";
import { backEnds } from "./contest.js";
import { measureScale } from "./scale.js";
import { measureSites } from "./sites.js";

const parts = ["sites", "scale"] as const;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    targets: { type: "string", default: backEnds.join() },
    parts: { type: "string", default: parts.join() },
    every: { type: "string", default: "1" },
  },
});

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function chosen<T extends string>(option: "targets" | "parts", known: readonly T[]): T[] {
  const names = options[option].split(",");
  const found = known.filter((name) => names.includes(name));
  return found.length === names.length ? found : refuse(`--${option} takes some of: ${known.join()}.`);
}

const targets = chosen("targets", backEnds);
const wanted = chosen("parts", parts);
const every = /^[1-9]\d*$/.test(options.every) ? Number(options.every) : refuse("--every takes a whole number.");
const [corpus = "examples"] = positionals;
const folders = existsSync(corpus) ? siteFolders(corpus).filter((_, index) => index % every === 0) : [];
if (folders.length === 0) refuse(`${corpus} holds no site. A site is a folder with page-0.html and example.json.`);

console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0]?.model ?? process.arch}`);
if (wanted.includes("sites")) await measureSites(folders, targets);
if (wanted.includes("scale")) await measureScale(targets);
