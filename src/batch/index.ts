import type { QueueWorker, WorkerOptions } from "./queue/worker.js";

export type { Page } from "../io/read.js";
export { readPage } from "../web/read-page.js";
export { WebClient } from "../web/client.js";
export type { WebOptions } from "../web/settings.js";
export { type WalkOptions, walkPages } from "../web/walk.js";
export type { BatchOptions } from "./options.js";
export { type PageReport, type TextOptions, extractPages, extractText } from "./extract.js";
export type { PageResult } from "./work.js";
export type { QueueWorker, WorkerOptions };

/** Does the work that `extractPages` hands to the queue at a Redis `address`, until it is closed. */
export async function startWorker(address: string, options?: WorkerOptions): Promise<QueueWorker> {
  return (await import("./queue/worker.js")).startWorker(address, options);
}
