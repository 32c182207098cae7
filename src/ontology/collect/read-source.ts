import type { Page } from "../../io/read.js";
import { type WebClient, onBehalfOf } from "../../web/client.js";
import { HttpError } from "../../web/http-error.js";
import { walkPages } from "../../web/walk.js";
import { originOf } from "../documents/location.js";
import { type PageReading, readInTime } from "../source/read-page.js";
import type { Source } from "../source/source.js";
import { LONGEST_TIMER, TimeLimit } from "../source/time-limit.js";
import type { TypedRow } from "../source/typing.js";
import type { SourceProblem } from "./records.js";
import { type SourceOptions, problemOf } from "./sources.js";

export interface SourceReading {
  readonly source: Source;
  /** Valid or not, in the source's order. */
  readonly rows: readonly TypedRow[];
  readonly problems: readonly SourceProblem[];
  readonly pages: number;
}

/** Reads all pages of a source. What goes wrong with them is among the problems; only bad parameters throw. */
export async function readSource(
  source: Source,
  { params = {}, deadline, signal, web }: SourceOptions & { readonly web: WebClient },
): Promise<SourceReading> {
  const { max = 1, parameter: counter, start = 1, step = 1 } = source.description.paging ?? {};
  const values = source.address.bind(params);
  const addressOf = (page: number): string =>
    source.address.with(counter ? { ...values, [counter]: start + page * step } : values);
  const first = addressOf(0);
  const rows: TypedRow[] = [];
  const problems: SourceProblem[] = [];
  const report = (code: SourceProblem["code"], message: string): unknown =>
    problems.push({ source: source.name, code, message: `${source.name}: ${message}` });
  let pages = 0;
  const began = performance.now();
  const tooLate = `it was not done within ${deadline} s. Raise --deadline.`;

  const read = async (page: Page): Promise<PageReading> => {
    const left = deadline ? new TimeLimit(deadline - (performance.now() - began) / 1000, tooLate) : undefined;
    const reading = await readInTime(source, page, values, left);
    if (!counter) return reading;
    // Counting goes on until a page has nothing.
    const isEmpty = reading.records.length === 0;
    const problems = reading.problems.filter(({ code }) => pages === 0 || code !== "no-records");
    return { ...reading, problems, next: isEmpty ? null : addressOf(pages + 1) };
  };

  const late = new AbortController();
  const timer = deadline && setTimeout(() => late.abort(), Math.min(deadline * 1000, LONGEST_TIMER));
  const walk = walkPages(first, read, {
    follow: max - 1,
    web: onBehalfOf(source.stranger, web),
    signal: AbortSignal.any([late.signal, ...(signal ? [signal] : [])]),
  });
  try {
    for await (const { page, result } of walk) {
      pages++;
      for (const { code, message } of result.problems) report(code, `${page.name}: ${message}`);
      for (const [index, row] of result.records.entries()) {
        rows.push(row);
        const reasons = row.faults.map(({ message }) => message).join(". ");
        if (reasons) report("invalid-record", `${page.name}: record ${index + 1} is left out: ${reasons}.`);
      }
      const elsewhere = result.next === null ? undefined : originOf(result.next);
      if (pages < max && page.url && elsewhere && elsewhere !== originOf(page.url)) {
        report(
          "paging-stopped",
          `${page.name}: the next page is on another origin, ${elsewhere}. If the site has moved, change the url.`,
        );
      }
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (late.signal.aborted) report("source-too-slow", tooLate);
    else if (!(counter && pages > 0 && isNotFound(error))) {
      const { code, message } = problemOf(error, source.name);
      report(code, message);
    }
  } finally {
    clearTimeout(timer);
  }
  return { source, rows, problems, pages };
}

function isNotFound(error: unknown): boolean {
  return error instanceof HttpError && error.status === 404;
}
