// Times `pagegram extract` as a whole process: on one page beside a cheerio script, on a huge page, and on many pages.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createReadStream, linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { pages: { type: "string", default: "100000" } },
});

const GRAMMAR = "examples/app/books.pgram";
/** Pages of the batch are hard links to this many different ones, to spare the disk. */
const DISTINCT_PAGES = 1000;
const BATCH_PAGE_SIZE = 20_000;
/** A start takes a fraction of a second, so it is repeated and the median taken. */
const STARTS = 15;

const CHEERIO_SCRIPT = `
import { readFileSync } from "node:fs";
import { load } from ${JSON.stringify(import.meta.resolve("cheerio"))};
const $ = load(readFileSync(process.argv[2], "utf8"));
const records = $("li.book").toArray().map((item) => ({
  title: $("h2", item).text(),
  url: $("h2 a", item).attr("href"),
  authors: $("a.author", item).toArray().map((author) => $(author).text()),
  year: /\\d{4}/.exec($(".book__details", item).text())?.[0] ?? null,
  price: $(".price", item).text() || null,
}));
process.stdout.write(records.map((record) => JSON.stringify(record) + "\\n").join(""));`;

const USAGE_HOOK = `process.on("exit", () => require("node:fs").writeSync(2, JSON.stringify(process.resourceUsage())));`;

interface Run {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
  readonly lines: number;
  readonly digest: string;
}

const scratch = mkdtempSync(join(tmpdir(), "pagegram-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true })).on("SIGINT", () => process.exit(130));

function saved(name: string, content: string): string {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** The bookshop's first page with its books repeated to about `size` bytes, and `mark` in their links. */
function pageOf(size: number, mark = 0): string {
  const page = readFileSync("examples/bookshop/page-0.html", "utf8").replaceAll("/books/", `/books/${mark}/`);
  return page.replace(/(?<=<ul class="shelf">).*(?=<\/ul>)/s, (books) => books.repeat(Math.round(size / books.length)));
}

async function run(args: readonly string[]): Promise<Run> {
  const output = join(scratch, "records.jsonl");
  const file = await open(output, "w");
  const hook = saved("usage.cjs", USAGE_HOOK);
  const start = performance.now();
  const child = spawn(process.execPath, ["--require", hook, ...args], { stdio: ["ignore", file.fd, "pipe"] });
  const [stderr, [status]] = await Promise.all([text(child.stderr!), once(child, "close")]);
  const seconds = (performance.now() - start) / 1000;
  await file.close();
  if (status !== 0) throw new Error(stderr);

  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr) as NodeJS.ResourceUsage;
  const hash = createHash("sha256");
  let lines = 0;
  for await (const chunk of createReadStream(output, "latin1") as AsyncIterable<string>) {
    hash.update(chunk);
    lines += chunk.split("\n").length - 1;
  }
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return { seconds, cpuSeconds, megabytes: (maxRSS * 1024) / 1e6, lines, digest: hash.digest("hex") };
}

const extract = (...args: string[]): Promise<Run> =>
  run(["bin/pagegram.js", "extract", GRAMMAR, ...args, "--format", "jsonl"]);

function show(label: string, { seconds, cpuSeconds, megabytes, lines }: Run): void {
  const figures = `${seconds.toFixed(3)} s, ${cpuSeconds.toFixed(3)} s of CPU, ${megabytes.toFixed(0)} MB`;
  console.log(`${label.padEnd(36)}${figures}, ${lines} records`);
}

function compare(label: string, slow: Run, fast: Run): void {
  if (slow.digest !== fast.digest) throw new Error("The records differ.");
  console.log(`${label}: ${(slow.seconds / fast.seconds).toFixed(2)} times as fast\n`);
}

const parts: Record<string, () => Promise<void>> = {
  async start() {
    const page = saved("page.html", pageOf(100_000));
    const script = saved("cheerio.mjs", CHEERIO_SCRIPT);
    const [ours, theirs]: [Run[], Run[]] = [[], []];
    for (let round = 0; round < STARTS; round++) {
      ours.push(await extract(page));
      theirs.push(await run([script, page]));
    }
    const median = (runs: Run[]): Run => runs.toSorted((a, b) => a.seconds - b.seconds)[STARTS >> 1]!;
    show("One 100 kB page, a cheerio script", median(theirs));
    show("One 100 kB page, extract", median(ours));
    compare("extract against cheerio", median(theirs), median(ours));
  },

  async huge() {
    const huge = await extract(saved("huge.html", pageOf(50e6)));
    show("One 50 MB page", huge);
    console.log(`The whole process's peak memory: ${(huge.megabytes / 50).toFixed(2)} times the page\n`);
  },

  async many() {
    const count = Number(options.pages);
    const originals = Array.from({ length: DISTINCT_PAGES }, (_, at) =>
      saved(`${at}.html`, pageOf(BATCH_PAGE_SIZE, at)),
    );
    const [all, tenth] = [join(scratch, "pages"), join(scratch, "pages", "0")];
    for (let at = 0; at < count; at++) {
      const folder = join(all, `${Math.floor((10 * at) / count)}`);
      mkdirSync(folder, { recursive: true });
      linkSync(originals[at % DISTINCT_PAGES]!, join(folder, `${at}.html`));
    }
    show(`${count / 10} pages of 20 kB`, await extract(tenth));
    const [one, usual] = [await extract(all, "--threads", "1"), await extract(all)];
    show(`${count} pages, one thread`, one);
    show(`${count} pages`, usual);
    compare("All cores against one thread", one, usual);
  },
};

for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) await parts[name]!();
