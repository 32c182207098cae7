import PQueue from "p-queue";
import { PagegramError } from "../../errors.js";
import type { TypedValues, Value } from "../model/model.js";
import { DataSet, type Key } from "./data-set.js";
import { merged } from "./merge.js";
import { type SourceReading, readSource } from "./read-source.js";
import type { CollectedRecord } from "./records.js";
import { type OpenSources, type SourceOptions, type Sources, errorOf, openSources } from "./sources.js";

export interface CollectOptions extends SourceOptions {
  /** Whether records with one key become one, ordered by fused rank. By default they do if `params` or `key` is given. */
  readonly merge?: boolean | undefined;
}

/** Enough that a few slow sources hold up no others, and few enough for the limit on open files. */
export const SOURCES_AT_ONCE = 32;

/** Reads sources side by side into one data set. It throws only at bad options, or if no source could be read. */
export async function collect<T = TypedValues>(sources: Sources, options: CollectOptions = {}): Promise<DataSet<T>> {
  return collectFrom(await openSources(sources, options), options);
}

export async function collectFrom<T>(
  { sources, problems, web }: OpenSources,
  options: CollectOptions,
): Promise<DataSet<T>> {
  const { params = {}, key, merge = key !== undefined || Object.keys(params).length > 0 } = options;
  const hasKey = sources.some((source) => source.key.length > 0);
  if (options.merge && !hasKey && sources.length > 0) {
    throw new PagegramError(
      "bad-usage",
      "Records are merged by a key, and no source has one. Name an attribute with --key.",
    );
  }
  // A wrong parameter shows before any request is made.
  for (const { address } of sources) address.with(address.bind(params));
  const queue = new PQueue({ concurrency: SOURCES_AT_ONCE });
  const readings = await queue.addAll(sources.map((source) => () => readSource(source, { ...options, web })));
  const all = [...problems, ...readings.flatMap((reading) => reading.problems)];
  if (all.length > 0 && readings.every(({ pages }) => pages === 0)) throw errorOf(all);
  return new DataSet(merge && hasKey ? merged(readings) : readings.flatMap(validRecords), all, sources);
}

function validRecords({ source, rows }: SourceReading): CollectedRecord[] {
  return rows.flatMap(({ values, faults }) =>
    faults.length > 0 ? [] : { source: source.name, entity: source.entity.name, values },
  );
}

/** Collects, and gives one value. Nothing means that all sources were read in full, and that none has the key. */
export async function lookUp(
  sources: Sources,
  key: Key,
  attribute: string,
  options?: CollectOptions,
): Promise<Value | undefined> {
  const data = await collect(sources, options);
  const value = data.lookUp(key, attribute);
  if (value !== undefined || data.problems.length === 0) return value;
  const problems = data.problems.map(({ message }) => `\n${message}`).join("");
  throw new PagegramError("bad-records", `No valid record has that key, but one may have been lost:${problems}`);
}
