import { createHash } from "node:crypto";
import { sortBy } from "../../src/collections.js";
import type { Values } from "../../templates/results.js";
import { type Site, canonical, recordKey } from "../corpus.js";

export interface Label {
  readonly page: number;
  readonly index: number;
  readonly record: Values;
}

/** A repeatable number for a text, to draw by. */
export function lot(text: string): number {
  return createHash("sha256").update(text).digest().readUInt32BE();
}

/** The site's own example, then records that another user might pick, from each page in turn. */
export function labelsOf(site: Site, count: number, fewest = Math.min(5, site.records[0]!.length)): Label[] {
  const fields = Object.keys(site.example);
  const variety = (record: Values): number => new Set(fields.map((field) => canonical(record[field]))).size;
  const length = (value: Values[string] | undefined): number => [value ?? []].flat().length;
  const isTelling = (record: Values): boolean =>
    variety(record) >= variety(site.example) &&
    fields.every((field) => length(record[field]) >= Math.min(2, length(site.example[field])));

  const ownIndex = site.records[0]!.findIndex((record) => recordKey(site, record) === recordKey(site, site.example));
  const drawn = site.records.flatMap((records, page) => {
    if (records.length < fewest) return [];
    const others = records
      .map((record, index) => ({ page, index, record }))
      .filter(({ index, record }) => (page > 0 || index !== ownIndex) && isTelling(record));
    return sortBy(others, ({ index }) => lot(`${site.name} ${page} ${index}`)).map((label, turn) => ({
      label,
      turn: turn + (page === 0 ? 0.5 : 0),
    }));
  });
  return [
    { page: 0, index: ownIndex, record: site.example },
    ...sortBy(drawn, ({ turn }) => turn).map(({ label }) => label),
  ].slice(0, count);
}
