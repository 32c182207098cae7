import { setMaxListeners } from "node:events";
import { Readable } from "node:stream";
import type { Grammar } from "../grammar/grammar.js";
import { printGrammar } from "../grammar/print.js";
import { localRunner, threadCount } from "./local.js";
import { type BatchOptions, checkOptions } from "./options.js";
import { TASKS_PER_THREAD, type Task, tasksFor } from "./tasks.js";
import { type Order, type Outcome, parserFor } from "./work.js";

/** Keeps some dozens of workers' threads busy, on some 100 MB of Redis. */
const TASKS_IN_QUEUE = 64;

/** The outcomes of all pages, in order and a few at a time. Only so many are under way, however many there are. */
export async function* runBatch(
  grammar: Grammar,
  locations: readonly string[],
  options: BatchOptions,
  print?: Order["print"],
): AsyncGenerator<Outcome[], void> {
  checkOptions(grammar, locations, options);
  const { target = "ts", baseUrl, source = false, threads, queue, onNotice } = options;
  const order: Order = { grammar: printGrammar(grammar), target, baseUrl, source, print };
  // A grammar or target that gives no parser is the whole batch's fault, not a page's.
  await parserFor(order);
  const concurrency = queue === undefined ? threadCount(threads) * TASKS_PER_THREAD : TASKS_IN_QUEUE;
  // Node would otherwise keep as many finished tasks again.
  const window = { concurrency, highWaterMark: 0 };
  const runner =
    queue === undefined
      ? await localRunner(threads)
      : await (await import("./queue/producer.js")).queueRunner(queue, onNotice);
  const end = new AbortController();
  setMaxListeners(0, end.signal);
  try {
    const tasks = Readable.from(tasksFor(locations, { ...options, order, runner, signal: end.signal }), {
      highWaterMark: 1,
    });
    yield* tasks.map(async (task: Task) => task(), window);
  } finally {
    end.abort();
    await runner.close();
  }
}
