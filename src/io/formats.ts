import type { Values } from "../../templates/results.js";
import { quote } from "../escape.js";

type Formatter = (records: readonly Values[], fields: readonly string[], width: number) => string | Promise<string>;

const formatters = {
  table: async (records, fields, width) => (await import("./table.js")).table(records, fields, width),
  json: (records) =>
    records.length === 0 ? "[]\n" : `[\n${records.map((record) => `  ${quote(record)}`).join(",\n")}\n]\n`,
  jsonl: (records) => records.map((record) => `${quote(record)}\n`).join(""),
  csv: async (records, fields) => (await import("./csv.js")).csv(records, fields),
  xml: async (records, fields) => (await import("./xml.js")).xml(records, fields),
} satisfies Record<string, Formatter>;

export type Format = keyof typeof formatters;
export const formats = Object.keys(formatters) as Format[];

/** The text of some records. A table is fitted to `width` columns. */
export async function formatRecords(
  records: readonly Values[],
  fields: readonly string[],
  format: Format,
  width = Infinity,
): Promise<string> {
  const formatter: Formatter = formatters[format];
  return formatter(records, fields, width);
}
