// Makes a corpus folder from tasks.jsonl, which holds selectors alone, and from the pages that they were written for.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sortBy, sum } from "../../src/collections.js";
import { decodePage } from "../../src/io/decode.js";
import type { Values } from "../../templates/results.js";
import { type Selectors, canonical } from "../corpus.js";
import { selectRecords } from "./select.js";

interface Task extends Selectors {
  readonly name: string;
  readonly pages: readonly string[];
}

const [out, ...sources] = process.argv.slice(2);
if (out === undefined || sources.length === 0) {
  console.error("Usage: node dist/scripts/fit/write-tasks.js OUT PAGES…. docs/fitting.md says where the pages are.");
  process.exit(2);
}

const lines = readFileSync(new URL("../../../scripts/fit/tasks.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");
let written = 0;
for (const task of lines.map((line) => JSON.parse(line) as Task)) {
  const source = sources.find((one) => task.pages.every((page) => existsSync(join(one, page))));
  if (source === undefined) continue;
  const folder = join(out, task.name);
  mkdirSync(folder, { recursive: true });
  for (const [at, page] of task.pages.entries()) {
    const bytes = readFileSync(join(source, page));
    const records = selectRecords(decodePage(bytes), task);
    writeFileSync(join(folder, `page-${at}.html`), bytes);
    writeFileSync(join(folder, `page-${at}.json`), JSON.stringify(records));
    if (at === 0) writeFileSync(join(folder, "example.json"), JSON.stringify(mostTelling(records)));
  }
  written++;
}
console.log(`Found the pages of ${written} of ${lines.length} tasks.`);

/** The first record with every field, with values that differ, and with lists that show themselves as lists. */
function mostTelling(records: readonly Values[]): Values {
  return sortBy(records, (record) => {
    const values = Object.values(record);
    const lists = sum(values, (value) => Array.isArray(value) && value.length > 1);
    return 100 * sum(values, (value) => canonical(value) === "") - new Set(values.map(canonical)).size - lists;
  })[0]!;
}
