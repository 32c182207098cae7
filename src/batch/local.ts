import { availableParallelism } from "node:os";
import { PagegramError } from "../errors.js";
import { type Input, type Order, type Outcome, type Runner, parserFor, work } from "./work.js";

/** In milliseconds of work: about what it costs to start a thread and warm it up, so a shorter batch is spared that. */
const WORTH_THREADS = 400;
/** Where less of the time goes to the work, it waits for the network or a reader, and threads would too. */
const BUSY_SHARE = 0.3;
/** Far more than any machine has cores. It catches a slip of the hand before that takes all memory. */
const MAX_THREADS = 1024;

export function threadCount(threads = availableParallelism()): number {
  if (Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS) return threads;
  throw new PagegramError("bad-usage", `--threads takes a whole number from 1 to ${MAX_THREADS}.`);
}

/** Does the work on this machine. Unless told how many threads to use, it starts in this one and moves when that pays. */
export async function localRunner(threads: number | undefined): Promise<Runner> {
  const count = threadCount(threads);
  if (count === 1) return { run: workHere, close: async () => undefined };
  const startPool = async () => (await import("./pool.js")).threadPool(count);
  if (threads !== undefined) return startPool();

  const start = performance.now();
  let busy = 0;
  let pool: Promise<Runner> | undefined;
  return {
    async run(order, inputs) {
      if (busy > WORTH_THREADS && busy > BUSY_SHARE * (performance.now() - start)) pool ??= startPool();
      if (pool) return (await pool).run(order, inputs);
      await parserFor(order);
      const before = performance.now();
      const outcomes = await workHere(order, inputs);
      busy += performance.now() - before;
      return outcomes;
    },
    close: async () => (await pool)?.close(),
  };
}

/** Within one thread, records need not cross as text. */
function workHere(order: Order, inputs: readonly Input[]): Promise<Outcome[]> {
  return work({ ...order, print: undefined }, inputs);
}
