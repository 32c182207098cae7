import { setTimeout as sleep } from "node:timers/promises";
import { PagegramError } from "../../errors.js";
import { threadCount } from "../local.js";
import { threadPool } from "../pool.js";
import type { Outcome } from "../work.js";
import { type JobData, pagesOf } from "./job.js";
import { QUEUE_NAME, connect, queueFault } from "./redis.js";

export interface WorkerOptions {
  /** By default one for each core. */
  readonly threads?: number | undefined;
  /** The seconds of silence after which this worker counts as dead, and others take over its jobs. */
  readonly lease?: number | undefined;
  /** Is told of a job that failed, and of trouble with Redis. The worker goes on. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

export interface QueueWorker {
  /** The queue's address, with no password in it. */
  readonly queue: string;
  /** Finishes the jobs in hand, and stops. */
  close(): Promise<void>;
}

/** A lease that is lost by mistake costs only a job done twice, so it can be short. */
export const DEFAULT_LEASE = 5;
/** A job that has outlived more workers than this is probably what kills them. */
const MAX_LOST_WORKERS = 3;
/** While a thread works on one job, the next is on its way from Redis. */
const JOBS_PER_THREAD = 2;
/** In milliseconds. A Redis that is silent for this long when the worker stops is taken to be frozen. */
const LAST_ANSWER_TIME = 2000;

export async function startWorker(address: string, options: WorkerOptions = {}): Promise<QueueWorker> {
  const { lease = DEFAULT_LEASE, onNotice } = options;
  const threads = threadCount(options.threads);
  if (!(lease >= 0.1 && lease <= 86_400))
    throw new PagegramError("bad-usage", "--lease takes from 0.1 to 86400 seconds.");
  const { bullmq, redis, name, hangUp } = await connect(address);
  // Pages are parsed in other threads even if that is only one, so that this one is always free to renew the leases.
  const pool = threadPool(threads);
  const worker = new bullmq.Worker<JobData, Outcome[]>(QUEUE_NAME, ({ data }) => pool.run(data.order, pagesOf(data)), {
    connection: redis,
    concurrency: threads * JOBS_PER_THREAD,
    lockDuration: Math.round(lease * 1000),
    stalledInterval: Math.round(lease * 500),
    maxStalledCount: MAX_LOST_WORKERS,
  });
  // An outage raises the same error every second.
  let lastNotice = "";
  redis.on("ready", () => (lastNotice = ""));
  worker.on("error", (error) => {
    const { message } = queueFault(name, error);
    if (message !== lastNotice) onNotice?.((lastNotice = message));
  });
  worker.on("failed", (_, error) => onNotice?.(`A job failed: ${error.message}`));
  await worker.waitUntilReady();
  return {
    queue: name,
    async close() {
      // Without Redis no job can be finished, and waiting for that would never end.
      const silence = sleep(LAST_ANSWER_TIME, undefined, { ref: false });
      const answer = redis.status === "ready" && (await Promise.race([redis.ping().catch(() => undefined), silence]));
      await worker.close(!answer);
      hangUp();
      await pool.close();
    },
  };
}
