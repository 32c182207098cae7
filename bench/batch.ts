// Measures `pagegram extract` as a whole process: its memory on a huge page, and its speed and memory on many pages.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createReadStream, linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { printTable, rounded } from "./figures.js";

const { values: options } = parseArgs({ options: { pages: { type: "string", default: "100000" } } });

const HUGE_PAGE_SIZE = 50e6;
const BATCH_PAGE_SIZE = 20_000;
/** The pages of a batch are hard links to this many different ones, to spare the disk. */
const DISTINCT_PAGES = 1000;

const USAGE_HOOK = `process.on("exit", () => require("node:fs").writeSync(2, JSON.stringify(process.resourceUsage())));`;

interface Run {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakBytes: number;
  readonly records: number;
  readonly digest: string;
}

const scratch = mkdtempSync(join(tmpdir(), "pagegram-batch-"));
process.on("exit", () => rmSync(scratch, { recursive: true })).on("SIGINT", () => process.exit(130));
const hook = join(scratch, "usage.cjs");
await writeFile(hook, USAGE_HOOK);

const [top, shelf, bottom] = readFileSync("examples/bookshop/page-0.html", "utf8").split(
  /(?<=<ul class="shelf">)(.*)(?=<\/ul>)/s,
);

/** Saves the bookshop's first page, with its books repeated to about `size` bytes and `name` in their links. */
async function savedPage(name: string, size: number): Promise<string> {
  const books = shelf!.replaceAll("/books/", `/books/${name}/`);
  const path = join(scratch, `${name}.html`);
  // It is never held whole, since on Linux a process starts with its parent's peak memory as its own.
  await writeFile(path, [top!, ...Array<string>(Math.ceil(size / books.length)).fill(books), bottom!]);
  return path;
}

async function extract(...args: string[]): Promise<Run> {
  const output = join(scratch, "records.jsonl");
  const file = await open(output, "w");
  const line = ["--require", hook, "bin/pagegram.js", "extract", "examples/app/books.pgram", "--format", "jsonl"];
  const start = performance.now();
  const child = spawn(process.execPath, [...line, ...args], { stdio: ["ignore", file.fd, "pipe"] });
  const [stderr, [status]] = await Promise.all([text(child.stderr!), once(child, "close")]);
  const seconds = (performance.now() - start) / 1000;
  await file.close();
  if (status !== 0) throw new Error(stderr);

  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr) as NodeJS.ResourceUsage;
  const hash = createHash("sha256");
  let records = 0;
  for await (const chunk of createReadStream(output, "latin1") as AsyncIterable<string>) {
    hash.update(chunk);
    records += chunk.split("\n").length - 1;
  }
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return { seconds, cpuSeconds, peakBytes: maxRSS * 1024, records, digest: hash.digest("hex") };
}

function printRuns(title: string, runs: Record<string, Run>): void {
  const rows = Object.entries(runs).map(([name, { records, seconds, cpuSeconds, peakBytes }]) => [
    name,
    { records, seconds: rounded(seconds), "CPU seconds": rounded(cpuSeconds), "peak MB": rounded(peakBytes / 1e6) },
  ]);
  printTable(title, Object.fromEntries(rows));
}

async function measureHugePage(): Promise<void> {
  const small = await extract(await savedPage("small", 1));
  const huge = await extract(await savedPage("huge", HUGE_PAGE_SIZE));
  printRuns("One page", { "3 kB": small, "50 MB": huge });
  console.log(`The process grows by ${rounded((huge.peakBytes - small.peakBytes) / HUGE_PAGE_SIZE)} times the page.`);
}

async function measureBatch(count: number): Promise<void> {
  const originals = [];
  for (let at = 0; at < DISTINCT_PAGES; at++) originals.push(await savedPage(`${at}`, BATCH_PAGE_SIZE));
  const all = join(scratch, "pages");
  for (let at = 0; at < count; at++) {
    const tenth = join(all, `${Math.floor((10 * at) / count)}`);
    mkdirSync(tenth, { recursive: true });
    linkSync(originals[at % DISTINCT_PAGES]!, join(tenth, `${at}.html`));
  }
  const [tenth, usual, one] = [await extract(join(all, "0")), await extract(all), await extract(all, "--threads", "1")];
  if (usual.digest !== one.digest) throw new Error("One thread and many print other records.");
  printRuns("Pages of 20 kB", { [`${count / 10} pages`]: tenth, [`${count} pages`]: usual, "in one thread": one });
  console.log(`All cores are ${rounded(one.seconds / usual.seconds)} times as fast as one thread.`);
}

await measureHugePage();
await measureBatch(Number(options.pages));
