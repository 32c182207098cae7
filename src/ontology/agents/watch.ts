import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { PagegramError } from "../../errors.js";
import { isWebAddress } from "../../io/address.js";
import { SOURCES_AT_ONCE } from "../collect/collect.js";
import { readSource } from "../collect/read-source.js";
import type { SourceProblem } from "../collect/records.js";
import { type OpenSources, type SourceOptions, type Sources, openAllSources } from "../collect/sources.js";
import { attributesOfAll, findAttribute } from "../model/attributes.js";
import type { QueryLanguage } from "../query/query.js";
import type { Source } from "../source/source.js";
import { LONGEST_TIMER } from "../source/time-limit.js";
import { type Difference, compare } from "./changes.js";
import { Journal, type WatchEvent } from "./journal.js";

export interface WatchOptions extends SourceOptions {
  /** Is given one event at a time. If it throws, the watch ends, and the next one starts with that event. */
  readonly onEvent: (event: WatchEvent) => unknown;
  /** The file that remembers the records. By default one in `.pagegram/`, named after the sources and options. */
  readonly state?: string | undefined;
  /** The seconds between two polls of a source. */
  readonly interval?: number | undefined;
  /** Polls each source once, and ends. */
  readonly once?: boolean | undefined;
  /** A query on a record, such as `price < 100`. A change is an event only if its record satisfies it. */
  readonly when?: string | undefined;
  readonly language?: QueryLanguage | undefined;
  /** Attributes, such as a time of day, whose change is no change. */
  readonly ignore?: readonly string[] | undefined;
}

/** In seconds. Few sites change faster, and none minds this. */
export const DEFAULT_INTERVAL = 60;

/** Polls sources until `signal` aborts. It gives the problems that they had at their last poll. */
export async function watch(sources: Sources, options: WatchOptions): Promise<SourceProblem[]> {
  return watchOpen(await openAllSources(sources, options), options);
}

export async function watchOpen({ sources, web }: OpenSources, options: WatchOptions): Promise<SourceProblem[]> {
  const { onEvent, interval = DEFAULT_INTERVAL, once, params = {}, key } = options;
  if (!(interval > 0)) throw usage("--interval takes a number of seconds above 0.");
  for (const source of sources) {
    if (source.key.length === 0)
      throw usage(
        `${source.location}: changes are told by a key, and ${source.entity.name} has none. Name one with --key.`,
      );
    source.address.with(source.address.bind(params));
  }
  const attributes = attributesOfAll(sources);
  const ignored = (options.ignore ?? []).map(
    (name) => findAttribute(attributes, name, (why) => usage(`In --ignore, ${why}`)).path,
  );
  const isWanted = await conditionOf(sources, options);

  const scope = {
    params: Object.entries(params)
      .map(([name, value]) => `${name}=${value}`)
      .sort(),
    key: [key ?? []].flat(),
  };
  const journal = new Journal(options.state ?? defaultState(sources, [scope, options.when]), scope);
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const [reading, delivering] = [new PQueue({ concurrency: SOURCES_AT_ONCE }), new PQueue({ concurrency: 1 })];
  const problems = new Map<Source, readonly SourceProblem[]>();

  const deliver = async (): Promise<void> => {
    for (const event of journal.pending()) {
      if (signal.aborted) return;
      try {
        await onEvent(event);
        journal.delivered(event);
      } catch (error) {
        // At once, before the next delivery in the queue offers the event again.
        failed.abort(error);
      }
    }
  };

  // Each source keeps its own pace, so that a slow one delays no other.
  const poll = async (source: Source): Promise<void> => {
    while (!signal.aborted) {
      const read = await reading.add(() => readSource(source, { ...options, web, signal }));
      const { differences, update, problems: found } = compare(journal.known(source.name), read, ignored);
      problems.set(source, found);
      journal.record(
        update,
        differences.filter((difference) => isWanted(difference, source)),
      );
      await delivering.add(deliver);
      if (once) return;
      await sleep(Math.min(interval * 1000, LONGEST_TIMER), undefined, { signal });
    }
  };

  try {
    await deliver();
    await Promise.all(
      sources.map((source) => poll(source).catch((error: unknown) => signal.aborted || failed.abort(error))),
    );
    failed.signal.throwIfAborted();
    return sources.flatMap((source) => problems.get(source) ?? []);
  } finally {
    journal.close();
  }
}

function usage(message: string): PagegramError {
  return new PagegramError("bad-usage", message);
}

async function conditionOf(
  sources: readonly Source[],
  { when, language }: WatchOptions,
): Promise<(difference: Difference, source: Source) => boolean> {
  if (when === undefined) return () => true;
  const { recordQuery, satisfies } = await import("../collect/select.js");
  const condition = recordQuery(when, language, sources);
  return (difference, { name, entity }) =>
    !("record" in difference) || satisfies({ source: name, entity: entity.name, values: difference.record }, condition);
}

function defaultState(sources: readonly Source[], options: unknown): string {
  const names = sources.map(({ location }) => (isWebAddress(location) ? location : relative(".", location))).sort();
  const digest = createHash("sha256")
    .update(JSON.stringify([names, options]))
    .digest("hex");
  return join(".pagegram", `watch-${digest.slice(0, 12)}.jsonl`);
}
