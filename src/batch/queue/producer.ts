import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import { PagegramError } from "../../errors.js";
import type { RawPage } from "../../io/read.js";
import { version } from "../../version.js";
import { type Input, type Order, type Outcome, type Runner, failed, rawPage, sourceOf } from "../work.js";
import { type JobData, packed } from "./job.js";
import { OpenJobs } from "./open-jobs.js";
import { type Connection, type Limits, QUEUE_NAME, connect, queueFault } from "./redis.js";

/** Both outlast a restart of Redis, and the time outlasts a full queue's upload. */
const LIMITS: Limits = { retries: 30, answerTime: 60_000 };
/** In milliseconds between looks at the oldest job. Unlike events, a look cannot get lost while Redis is away. */
const POLL = 10;
/** In milliseconds of waiting for one job, after which we check that there is a worker at all. */
const PATIENCE = 2000;
/** In seconds. Workers clear away the results that neither `extract` nor its sweeper took. */
const UNCLAIMED_AGE = 3600;

/** Has the work done by `pagegram worker` processes. */
export async function queueRunner(
  address: string,
  onNotice?: (message: string) => void,
  limits = LIMITS,
): Promise<Runner> {
  return new Producer(await connect(address, limits), new OpenJobs(address), onNotice);
}

/** A job may run more than once, but its result is taken once, here. So each page comes out exactly once. */
class Producer implements Runner {
  readonly #connection: Connection;
  readonly #queue: Queue<JobData, Outcome[]>;
  readonly #onNotice: ((message: string) => void) | undefined;
  readonly #open: OpenJobs;
  #line: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(connection: Connection, open: OpenJobs, onNotice: ((message: string) => void) | undefined) {
    this.#connection = connection;
    this.#open = open;
    this.#onNotice = onNotice;
    this.#queue = new connection.bullmq.Queue(QUEUE_NAME, {
      connection: connection.redis,
      defaultJobOptions: { removeOnComplete: { age: UNCLAIMED_AGE }, removeOnFail: { age: UNCLAIMED_AGE } },
      // Each event holds a job's whole result, and nobody listens.
      streams: { events: { maxLen: 0 } },
    });
    // A fault that lasts fails the command that meets it.
    this.#queue.on("error", () => undefined);
  }

  async run(order: Order, inputs: readonly Input[]): Promise<Outcome[]> {
    const pages: RawPage[] = [];
    const unread = inputs.map((input) => {
      try {
        pages.push(rawPage(input));
        return undefined;
      } catch (error) {
        return failed(sourceOf(input), error);
      }
    });
    const outcomes = await this.#outcomes(order, pages).catch((error: unknown) => {
      throw queueFault(this.#connection.name, error);
    });
    return unread.map((failure) => failure ?? outcomes.shift()!);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#queue.close();
    this.#connection.hangUp();
    this.#open.sweep();
  }

  async #outcomes(order: Order, pages: readonly RawPage[]): Promise<Outcome[]> {
    const jobId = randomUUID();
    const add = async () => this.#isClosed || this.#queue.add("extract", packed(order, pages), { jobId });
    this.#open.add(jobId);
    await add();
    // Results go out in order, so it is enough to watch one job at a time.
    const finished = this.#line.then(() => this.#finished(jobId, add));
    this.#line = finished;
    await finished;
    const job = await this.#queue.getJob(jobId);
    await this.#queue.remove(jobId);
    this.#open.delete(jobId);
    if (job?.returnvalue) return job.returnvalue;
    // One bad page must not take the others of its parcel with it.
    if (!job || pages.length > 1) return (await Promise.all(pages.map((page) => this.#outcomes(order, [page])))).flat();
    const message = `no worker could finish it: ${job.failedReason}. See what the workers printed.`;
    return pages.map(({ name }) => failed(name, new PagegramError("queue-failed", `${name}: ${message}`)));
  }

  async #finished(jobId: string, add: () => Promise<unknown>): Promise<void> {
    let nextCheck = performance.now() + PATIENCE;
    while (!this.#isClosed) {
      const state = await this.#queue.getJobState(jobId);
      if (state === "completed" || state === "failed") return;
      // Redis has restarted, and forgotten it.
      if (state === "unknown") await add();
      if (performance.now() > nextCheck)
        nextCheck = (await this.#checkWorkers()) ? performance.now() + PATIENCE : Infinity;
      await sleep(POLL);
    }
    throw new Error("the batch has ended");
  }

  /** Says whether there is a worker, and tells the user if not. */
  async #checkWorkers(): Promise<boolean> {
    const count = await this.#queue.getWorkersCount().catch((error: Error) => {
      // A hosted Redis may refuse to list its clients. Silence is no refusal, and must not be waited out twice.
      if (error.name === "ReplyError") return 1;
      throw error;
    });
    if (count > 0) return true;
    this.#onNotice?.(
      `Waiting for a worker of pagegram ${version}. Start one with: pagegram worker --queue ${this.#connection.name}`,
    );
    return false;
  }
}
