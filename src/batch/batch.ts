import { setMaxListeners } from "node:events";
import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import type { Target } from "../compile.js";
import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import type { Grammar } from "../grammar/grammar.js";
import { printGrammar } from "../grammar/print.js";
import { nameOf } from "../io/files.js";
import type { Page } from "../io/read.js";
import { isWebAddress, withoutLogin } from "../web/address.js";
import { WebClient } from "../web/client.js";
import { localRunner, threadCount } from "./local.js";
import { parcelsAt } from "./parcels.js";
import { type Order, type Outcome, type Runner, SOURCE_FIELD, failed, parserFor } from "./work.js";

export interface BatchOptions {
  /** The default is `ts`. */
  readonly target?: Target | undefined;
  /** The address to resolve links against, instead of each page's own. */
  readonly baseUrl?: string | undefined;
  /** Adds to each record the file or address of its page, as `_source`. */
  readonly source?: boolean | undefined;
  /** How many next links to follow from each address. */
  readonly follow?: number | undefined;
  readonly web?: WebClient | undefined;
  /** By default one, and all cores once that pays. */
  readonly threads?: number | undefined;
  /** The address of a Redis server, through which workers are given the pages. */
  readonly queue?: string | undefined;
  /** Is told of what is no fault but may surprise: a link that is not followed, or a queue with no worker. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

/** Work that is yet to start. */
type Task = () => Outcome[] | Promise<Outcome[]>;

/** Parcels differ in the time they take, and results go out in order. With fewer under way, threads stand idle. */
const TASKS_PER_THREAD = 8;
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
  const runner =
    queue === undefined
      ? await localRunner(threads)
      : await (await import("./queue/producer.js")).queueRunner(queue, onNotice);
  const end = new AbortController();
  setMaxListeners(0, end.signal);
  try {
    const tasks = Readable.from(tasksFor(locations, order, runner, options, end.signal), { highWaterMark: 1 });
    yield* tasks.map(async (task: Task) => task(), { concurrency });
  } finally {
    end.abort();
    await runner.close();
  }
}

async function* tasksFor(
  locations: readonly string[],
  order: Order,
  runner: Runner,
  { follow = 0, web = new WebClient(), onNotice }: BatchOptions,
  signal: AbortSignal,
): AsyncGenerator<Task> {
  for (const group of groups(locations)) {
    const address = group[0]!;
    const fail = (error: unknown): Outcome[] => [failed(nameOf(address), error)];
    if (!isWebAddress(address)) {
      for await (const parcel of parcelsAt(group)) {
        yield () => (Array.isArray(parcel) ? runner.run(order, parcel) : [parcel]);
        // Work in this thread must leave room for Ctrl-C, a closed pipe and the progress line.
        await setImmediate();
      }
    } else if (follow === 0) {
      yield () => web.fetch(address, { signal }).then((page) => runner.run(order, [page]), fail);
    } else {
      const { walkPages } = await import("../web/walk.js");
      // The walk compares records, so they must come back as such.
      const read = async ({ html, ...page }: Page): Promise<Outcome> =>
        (
          await runner.run({ ...order, print: undefined }, [{ ...page, bytes: Buffer.from(html), charset: "utf-8" }])
        )[0]!;
      try {
        for await (const { result } of walkPages(address, read, { follow, web, signal, onStop: onNotice })) {
          yield () => [result];
        }
      } catch (error) {
        yield () => fail(error);
      }
    }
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

function checkOptions(grammar: Grammar, locations: readonly string[], options: BatchOptions): void {
  const { baseUrl, source, follow = 0, threads, queue } = options;
  const refuse = (message: string): never => {
    throw new PagegramError("bad-usage", message);
  };
  if (baseUrl !== undefined && !URL.canParse(baseUrl)) {
    refuse(`--base-url ${quote(withoutLogin(baseUrl))} is not a full address. Write it as https://host/path.`);
  }
  if (source && grammar.fields.some(({ name }) => name === SOURCE_FIELD)) {
    refuse(`--source adds the field ${SOURCE_FIELD}, which the grammar has already. Rename that one.`);
  }
  if (queue !== undefined && threads !== undefined) refuse("With --queue, give --threads to each worker instead.");
  if (follow === 0) return;
  if (!(follow > 0 && Math.floor(follow) === follow)) refuse("--follow takes a whole number of links, 0 or more.");
  if (!("next" in grammar && grammar.next.length > 0))
    refuse("--follow needs a grammar with a next rule. Learn one with --next.");
  if (!locations.some(isWebAddress)) refuse("--follow starts from a page on the web. Give its address.");
  if (baseUrl !== undefined) refuse("--follow resolves links against each page's own address. Leave out --base-url.");
}
