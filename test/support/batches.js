import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { extractPages, parseGrammar } from "pagegram";
import { root } from "./helpers.js";
import { listGrammar, listPage } from "./site.js";

/** For each page, the name in its record, or the code of its error. */
export async function names(locations, options) {
  const found = [];
  for await (const { records, error } of extractPages(parseGrammar(listGrammar), locations, options)) {
    found.push(error?.code ?? records.map(({ name }) => name).join());
  }
  return found;
}

export const numbers = (count) => Array.from({ length: count }, (_, number) => `${number}`);

/** The files of a grammar and of `count` pages in `pages/`, each with its number as its record. */
export const numberedPages = (count) => ({
  "site.pgram": listGrammar,
  ...Object.fromEntries(numbers(count).map((number) => [`pages/${number}.html`, listPage(number)])),
});

/** Starts a program without blocking the tests' own servers. `stdout` and `stderr` grow as it prints. */
export function start(cwd, program, args, env) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  const run = { child, stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (run[name] += text));
  const stop = () => child.kill("SIGKILL");
  process.on("exit", stop);
  run.ended = once(child, "close").then(([status, signal]) => {
    process.off("exit", stop);
    return { ...run, status, signal };
  });
  return run;
}

export const startPagegram = (cwd, line, env) =>
  start(cwd, process.execPath, [join(root, "bin/pagegram.js"), ...(Array.isArray(line) ? line : line.split(" "))], env);

export async function until(holds) {
  for (const deadline = Date.now() + 60_000; !(await holds()); await sleep(5)) {
    if (Date.now() > deadline) throw new Error(`never came true: ${String(holds)}`);
  }
}

export function warcRecord(type, url, block, headers = "") {
  const body = Buffer.from(block, "latin1");
  const head = `WARC/1.1\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\n${headers}Content-Length: ${body.length}\r\n\r\n`;
  return Buffer.concat([Buffer.from(head), body, Buffer.from("\r\n\r\n")]);
}

export function warcResponse(url, body, headers = "Content-Type: text/html", status = "200 OK") {
  const head = Buffer.from(`HTTP/1.1 ${status}\r\n${headers}\r\n\r\n`);
  return warcRecord("response", url, Buffer.concat([head, Buffer.from(body, "latin1")]));
}
