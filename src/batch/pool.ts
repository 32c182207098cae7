import { Piscina } from "piscina";
import type { Runner } from "./work.js";

/** Does the work in `threads` other threads. */
export function threadPool(threads: number): Runner {
  const pool = new Piscina({
    filename: new URL("thread.js", import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    // A thread has its next parcel at hand, and need not wait for this one to send it.
    concurrentTasksPerWorker: 2,
    // Options such as --input-type are for the main script, and stop a thread from starting.
    execArgv: [],
  });
  return {
    run: (order, inputs) => pool.run({ order, inputs }),
    close: () => pool.destroy(),
  };
}
