import { stringify } from "csv-stringify/sync";
import type { Values } from "../../templates/results.js";

/** A list is one cell with a value on each line. Control characters would steer a terminal, and mean nothing in a cell. */
export function csv(records: readonly Values[], fields: readonly string[]): string {
  const cell = (value: Values[string] | undefined): string =>
    [value ?? []]
      .flat()
      .map((one) => one.replace(/\p{Cc}/gu, " ").trim())
      .join("\n");
  const rows = [fields.map(cell), ...records.map((record) => fields.map((field) => cell(record[field])))];
  // Without a BOM, Excel reads UTF-8 as the local code page.
  return stringify(rows, { bom: true, escape_formulas: true, record_delimiter: "windows", quoted_match: /[\n;]/ });
}
