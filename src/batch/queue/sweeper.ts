// The process behind `OpenJobs`. Its input ends when the batch does, however that comes about.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { SweeperNote } from "./open-jobs.js";
import { QUEUE_NAME, connect } from "./redis.js";

/** In milliseconds. A job cannot be removed while a worker has it, so it is tried this often, and for this long. */
const RETRY_PAUSE = 200;
const SWEEPING_TIME = 60_000;

let address = "";
const open = new Set<string>();
for await (const line of createInterface({ input: process.stdin })) {
  const note = JSON.parse(line) as SweeperNote;
  if ("address" in note) address = note.address;
  else if ("opened" in note) open.add(note.opened);
  else open.delete(note.taken);
}

if (open.size > 0) {
  setTimeout(() => process.exit(1), SWEEPING_TIME).unref();
  const { bullmq, redis, hangUp } = await connect(address, { retries: 0 });
  const queue = new bullmq.Queue(QUEUE_NAME, { connection: redis, skipMetasUpdate: true });
  for (; open.size > 0; await sleep(RETRY_PAUSE)) {
    await Promise.all([...open].map(async (id) => (await queue.remove(id)) === 1 && open.delete(id)));
  }
  hangUp();
}
