import type { Values } from "../../../templates/results.js";
import { groupBy } from "../../collections.js";

/** A record that two lists do not have alike. Its number counts from 1, in the newer list unless it was removed. */
export interface RecordChange {
  readonly kind: "added" | "removed" | "changed" | "moved";
  readonly number: number;
  readonly old: Values | null;
  readonly new: Values | null;
  /** The fields that differ in a changed record. */
  readonly fields: readonly string[];
}

/** A field that a record lacks is the same as one with no value. */
export function valueIn(record: Values, field: string): Values[string] {
  const value = Object.hasOwn(record, field) ? record[field]! : null;
  return value?.length === 0 ? null : value;
}

/** Pairs equal records first, then those that have a value in common which no other record has. */
export function diffRecords(older: readonly Values[], newer: readonly Values[]): RecordChange[] {
  const fields = [...new Set([...newer, ...older].flatMap(Object.keys))];
  const keyOf = (record: Values, some: readonly string[]): string =>
    JSON.stringify(some.map((field) => valueIn(record, field)));
  const partners = new Map<number, number>();
  const unpaired = new Set(older.keys());
  const pairBy = (some: readonly string[], isSure: (rivals: readonly number[], key: string) => boolean): void => {
    const waiting = groupBy([...unpaired].reverse(), (at) => keyOf(older[at]!, some));
    newer.forEach((record, at) => {
      if (partners.has(at)) return;
      const key = keyOf(record, some);
      const rivals = waiting.get(key);
      if (!rivals?.length || !isSure(rivals, key)) return;
      partners.set(at, rivals.pop()!);
      unpaired.delete(partners.get(at)!);
    });
  };
  pairBy(fields, () => true);
  for (const field of fields) pairBy([field], (rivals, key) => rivals.length === 1 && key !== "[null]");
  // What is left stands for the record in the same place, if that is left too.
  if (older.length === newer.length)
    for (const at of newer.keys()) if (!partners.has(at) && unpaired.delete(at)) partners.set(at, at);

  let previous = -1;
  const changes = newer.flatMap((record, at): RecordChange[] => {
    const partner = partners.get(at);
    if (partner === undefined) return [{ kind: "added", number: at + 1, old: null, new: record, fields: [] }];
    const old = older[partner]!;
    const differing = fields.filter((field) => keyOf(old, [field]) !== keyOf(record, [field]));
    const isMoved = partner < previous;
    previous = partner;
    if (differing.length === 0 && !isMoved) return [];
    return [{ kind: differing.length > 0 ? "changed" : "moved", number: at + 1, old, new: record, fields: differing }];
  });
  const removed = Array.from(unpaired, (at): RecordChange => ({
    kind: "removed",
    number: at + 1,
    old: older[at]!,
    new: null,
    fields: [],
  }));
  return [...removed, ...changes].sort((a, b) => a.number - b.number);
}
