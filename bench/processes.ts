import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compile, printGrammar } from "../src/index.js";
import { type Contest, type Contestant, isPeer } from "./contest.js";
import { median } from "./figures.js";
import type { Cost } from "./probe.js";

const root = join(import.meta.dirname, "../..");
const probe = join(import.meta.dirname, "probe.js");

const scratch = mkdtempSync(join(tmpdir(), "pagegram-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
writeFileSync(join(scratch, "package.json"), '{ "type": "module" }');
mkdirSync(join(scratch, "node_modules"));
symlinkSync(join(root, "node_modules/ohm-js"), join(scratch, "node_modules/ohm-js"), "junction");

/** Whole processes are timed this often, and the median counts. */
const PROCESS_RUNS = 11;

/** On Linux a process starts with its parent's peak memory as its own, so the probe gets a small parent. */
const launcher = `process.exitCode = child_process.spawnSync(process.execPath, process.argv.slice(1), { stdio: ["ignore", "ignore", "inherit"] }).status ?? 1`;

function saved(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

function node(args: readonly string[]): { stdout: string; stderr: string } {
  const run = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (run.status !== 0) throw new Error(`node ${args.join(" ")} failed:\n${run.stderr}`);
  return run;
}

async function probeArguments(contestant: Contestant, { html, grammar, selectors }: Contest): Promise<string[]> {
  const page = saved("page.html", html);
  if (isPeer(contestant)) return [probe, page, contestant, JSON.stringify(selectors)];
  const files = await compile(grammar, { target: contestant === "ts" ? "js" : contestant });
  const module = files.find(({ name }) => name.endsWith(".js"))!;
  return [probe, page, pathToFileURL(saved(module.name, module.text)).href];
}

/** What one page costs a new process, with the emitted module or the peer. */
export async function firstCall(contestant: Contestant, contest: Contest): Promise<Cost> {
  return JSON.parse(node(["-e", launcher, ...(await probeArguments(contestant, contest))]).stderr) as Cost;
}

/** The milliseconds from start to exit of `pagegram extract` and of a cheerio script. */
export async function wholeProcesses(contest: Contest): Promise<{ extract: number; script: number }> {
  const script = await probeArguments("cheerio", contest);
  const grammar = saved("site.pgram", printGrammar(contest.grammar));
  const extract = [join(root, "bin/pagegram.js"), "extract", grammar, saved("page.html", contest.html)];
  const [ours, theirs] = [extract, script].map((args) => JSON.stringify(JSON.parse(node(args).stdout)));
  if (ours !== theirs) throw new Error("pagegram extract and the cheerio script print other records.");

  const timed = (args: readonly string[]): number => {
    const start = performance.now();
    node(args);
    return performance.now() - start;
  };
  const runs = Array.from({ length: PROCESS_RUNS }, () => ({ extract: timed(extract), script: timed(script) }));
  return { extract: median(runs.map((run) => run.extract)), script: median(runs.map((run) => run.script)) };
}
