// What differs between two readings of a source.
import type { SourceReading } from "../collect/read-source.js";
import { type SourceProblem, keyOf, valueAt } from "../collect/records.js";
import { excerpt } from "../excerpt.js";
import { type Scalar, type TypedValues, isBlank } from "../model/model.js";
import type { Source } from "../source/source.js";

export type Difference = RecordDifference | HealthDifference;

export interface RecordDifference {
  readonly change: "added" | "changed" | "removed";
  readonly source: string;
  readonly key: Readonly<Record<string, Scalar>>;
  /** As it is now or, if it was removed, as it last was. */
  readonly record: TypedValues;
  /** The earlier value of each attribute that changed, by its path. */
  readonly before?: TypedValues;
}

export interface HealthDifference {
  readonly change: "drifted" | "failed" | "invalid" | "recovered";
  readonly source: string;
  readonly problems: readonly Omit<SourceProblem, "source">[];
}

/** What is remembered of a source. */
export interface Known {
  /** By the JSON of their keys. */
  readonly records: ReadonlyMap<string, TypedValues>;
  /** Stands for the problems that were last reported, and is empty for none. */
  readonly health: string;
}

/** How to bring what is remembered up to date. A record of `null` is forgotten. */
export interface Update {
  readonly source: string;
  readonly records: readonly (readonly [key: string, values: TypedValues | null])[];
  readonly health: string;
}

/** Problems of single records. Any other puts the whole reading in doubt. */
const ROW_CODES = ["invalid-record", "duplicate-key", "required-field-missing"];
const FAILURE_CODES = ["fetch-failed", "private-host", "robots-disallowed", "cannot-read", "source-too-slow"];

export interface Comparison {
  readonly differences: Difference[];
  readonly update: Update;
  readonly problems: readonly SourceProblem[];
}

/** `ignored` are the paths of attributes whose change alone is none. */
export function compare(known: Known, reading: SourceReading, ignored: readonly string[]): Comparison {
  const { source } = reading;
  const { current, unreadable, problems } = byKey(reading);
  problems.push(...lostAttributes(known, current, source));
  const codes = [...new Set(problems.map(({ code }) => code))].sort();
  const areAllInvalid = current.size === 0 && unreadable.size > 0;
  const isInDoubt = areAllInvalid || codes.some((code) => !ROW_CODES.includes(code));
  // A site's messages hold counts and values that differ from poll to poll.
  const health = codes.length === 0 ? "" : JSON.stringify([codes, isInDoubt ? [] : [...unreadable].map(String).sort()]);
  const differences: Difference[] = [];
  if (health !== known.health) {
    const trouble = !isInDoubt ? "invalid" : codes.some((code) => FAILURE_CODES.includes(code)) ? "failed" : "drifted";
    const reported = problems.map(({ code, message }) => ({ code, message }));
    differences.push({ change: health ? trouble : "recovered", source: source.name, problems: reported });
  }

  const records: [string, TypedValues | null][] = [];
  const note = (change: RecordDifference["change"], id: string, record: TypedValues, before?: TypedValues): void => {
    const parts = JSON.parse(id) as Scalar[];
    const key = Object.fromEntries(source.key.map((path, at) => [path, parts[at]!]));
    differences.push({ change, source: source.name, key, record, ...(before && { before }) });
    records.push([id, change === "removed" ? null : record]);
  };
  const watched = source.attributes.map(({ path }) => path).filter((path) => !ignored.includes(path));
  for (const [id, values] of isInDoubt ? [] : current) {
    const old = known.records.get(id);
    const before = old && earlierValues(old, values, watched);
    if (!old) note("added", id, values);
    else if (before) note("changed", id, values, before);
  }
  // A record that could not be read has not gone, and one whose key could not be read may be any.
  const mayHaveGone = !isInDoubt && !unreadable.has(undefined) && !codes.includes("required-field-missing");
  for (const [id, old] of mayHaveGone ? known.records : []) {
    if (!current.has(id) && !unreadable.has(id)) note("removed", id, old);
  }
  return { differences, update: { source: source.name, records, health }, problems };
}

function byKey({ source, rows, problems: found }: SourceReading) {
  const current = new Map<string, TypedValues>();
  const unreadable = new Set<string | undefined>();
  const problems = [...found];
  const report = (code: SourceProblem["code"], message: string): unknown =>
    problems.push({ source: source.name, code, message: `${source.name}: ${message}` });
  for (const { values, faults } of rows) {
    const id: string | undefined = JSON.stringify(keyOf(values, source.key));
    if (faults.length > 0 || id === undefined) {
      unreadable.add(id);
      if (faults.length === 0)
        report("invalid-record", `a record has no ${source.key.join(" or no ")}, so it is not watched.`);
    } else if (!current.has(id)) current.set(id, values);
    else if (JSON.stringify(current.get(id)) !== JSON.stringify(values)) {
      report(
        "duplicate-key",
        `two records have the key ${excerpt(JSON.parse(id))}, and only the first is watched. Add an attribute to the key.`,
      );
    }
  }
  return { current, unreadable, problems };
}

/** Fewer records than this may all lose a value by chance. */
const ENOUGH_RECORDS = 3;

/** A query has no baseline as a grammar has, but the last poll serves as one. */
function lostAttributes(known: Known, current: Known["records"], { name, mappings }: Source): SourceProblem[] {
  if (Math.min(known.records.size, current.size) < ENOUGH_RECORDS) return [];
  const [before, now] = [[...known.records.values()], [...current.values()]];
  return mappings.flatMap(({ origin, attribute: { path } }) => {
    const has = (values: TypedValues): boolean => !isBlank(valueAt(values, path.split(".")));
    if (origin.kind !== "query" || now.some(has) || !before.every(has)) return [];
    const message = `${name}: every record had ${path}, and now none has. Mend its query, or take it out of the description.`;
    return { source: name, code: "field-lost", message };
  });
}

function earlierValues(old: TypedValues, values: TypedValues, paths: readonly string[]): TypedValues | undefined {
  if (JSON.stringify(old) === JSON.stringify(values)) return undefined;
  const changed = paths.flatMap((path) => {
    const [before, now] = [old, values].map((one) => valueAt(one, path.split(".")));
    return JSON.stringify(before) === JSON.stringify(now) ? [] : [[path, before!] as const];
  });
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}
