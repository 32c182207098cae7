import { setImmediate } from "node:timers/promises";
import { nameOf } from "../io/files.js";
import type { Page } from "../io/read.js";
import { isWebAddress } from "../io/address.js";
import { WebClient } from "../web/client.js";
import type { BatchOptions } from "./options.js";
import { PARCEL_BYTES, parcelsAt } from "./parcels.js";
import { type Order, type Outcome, type Runner, addSource, failed } from "./work.js";

/** Work that is yet to start. */
export type Task = () => Outcome[] | Promise<Outcome[]>;

interface Batch extends BatchOptions {
  readonly order: Order;
  readonly runner: Runner;
  readonly signal: AbortSignal;
}

/** Parcels differ in the time they take, and results go out in order. With fewer under way, threads stand idle. */
export const TASKS_PER_THREAD = 8;

/** The tasks that give the outcomes of all pages at some locations, in order. */
export async function* tasksFor(locations: readonly string[], batch: Batch): AsyncGenerator<Task> {
  const { order, runner, signal, follow, web = new WebClient() } = batch;
  for (const group of groups(locations)) {
    const first = group[0]!;
    if (!isWebAddress(first)) yield* fileTasks(group, batch);
    else if (follow) yield* walkTasks(first, follow, web, batch);
    else {
      yield () =>
        web.fetch(first, { signal }).then(
          (page) => runner.run(order, [page]),
          (error: unknown) => [failed(nameOf(first), error)],
        );
    }
  }
}

async function* fileTasks(paths: readonly string[], { order, runner }: Batch): AsyncGenerator<Task> {
  for await (const parcel of parcelsAt(paths)) {
    if ("inputs" in parcel) {
      yield () => runner.run(order, parcel.inputs);
      // A huge page takes the places of several parcels, so that no more than one for each thread is in memory.
      const places = Math.min(Math.floor(parcel.bytes / PARCEL_BYTES), TASKS_PER_THREAD);
      for (let place = 1; place < places; place++) yield () => [];
    } else yield () => [parcel];
    // Work in this thread must leave room for Ctrl-C, a closed pipe and the progress line.
    await setImmediate();
  }
}

/** Each page of a walk is read before the next is known, so its tasks are done by the time they are given. */
async function* walkTasks(start: string, follow: number, web: WebClient, batch: Batch): AsyncGenerator<Task> {
  const { order, runner, signal, onNotice } = batch;
  const { walkPages } = await import("../web/walk.js");
  // The walk compares records to find a loop, so it needs them bare.
  const bare = { ...order, source: false, print: undefined };
  const read = async ({ html, ...page }: Page): Promise<Outcome> =>
    (await runner.run(bare, [{ ...page, bytes: Buffer.from(html), charset: "utf-8" }]))[0]!;
  let wanted = start;
  try {
    for await (const { result } of walkPages(start, read, { follow, web, signal, onStop: onNotice })) {
      if (order.source) addSource(result);
      yield () => [result];
      wanted = result.next ?? wanted;
    }
  } catch (error) {
    yield () => [failed(nameOf(wanted), error)];
  }
}

/** Each address alone, and each run of paths together, so that they can share parcels. */
function groups(locations: readonly string[]): string[][] {
  const found: string[][] = [];
  for (const location of locations) {
    const last = found.at(-1);
    if (last && !isWebAddress(last[0]!) && !isWebAddress(location)) last.push(location);
    else found.push([location]);
  }
  return found;
}
