import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import * as assert from "uvu/assert";
import { learn, load, parseGrammar } from "pagegram";

export const root = resolve(import.meta.dirname, "../..");

/** fast-check's settings: every run tries the same cases. Set RUNS to try that many times more. */
export const seeded = (numRuns) => ({ seed: 20270104, numRuns: numRuns * Number(process.env.RUNS ?? 1) });

/** A new folder with some files in it, removed when the tests end. */
export function folder(files = {}) {
  const path = mkdtempSync(join(scratch, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

const scratch = mkdtempSync(join(tmpdir(), "pagegram-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function node(cwd, args, input) {
  return spawnSync(process.execPath, args, { cwd, input, encoding: "utf8" });
}

export function pagegram(cwd, args, input) {
  return node(cwd, [join(root, "bin/pagegram.js"), ...args], input);
}

/** What a general grammar, given without its first line, reads from a page. */
export async function read(rules, html, options) {
  return (await load(parseGrammar(`pagegram 1\n${rules}`))).read(html, options);
}

/** The values that one reading gives on a whole page. */
export async function values(reading, html, options) {
  return (await read(`item page\n all* ${reading}`, html, options)).records[0]?.all ?? [];
}

/** Learns from one page, and gives a function from any page to its records. */
export async function learned(pages, examples, options) {
  const { grammar } = await learn(pages, { examples, ...options });
  const parser = await load(grammar);
  return (html) => parser.read(html).records;
}

export async function rejects(promise, code, message) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  assert.is(error?.code, code, error?.stack ?? "nothing was thrown");
  assert.match(error.message, message);
}

/** The markup of each record, one to a line. */
export const each = (records, markup) => records.map(markup).join("\n");
