import { stringify } from "csv-stringify/sync";
import { type Layout, textsOf } from "./layout.js";

const DIALECT = { escape_formulas: true, record_delimiter: "windows", quoted_match: /[\n;]/ } as const;

export function csvLayout(fields: readonly string[]): Layout {
  return {
    // Without a BOM, Excel reads UTF-8 as the local code page.
    head: stringify([fields.map(cell)], { ...DIALECT, bom: true }),
    rows: (records) =>
      stringify(
        records.map((record) => fields.map((field) => cell(record[field]))),
        DIALECT,
      ),
  };
}

/** A list is one cell with a value on each line. Control characters would steer a terminal, and mean nothing in a cell. */
function cell(value: unknown): string | number {
  // As text, a negative number would be escaped like a formula.
  if (typeof value === "number") return value;
  return textsOf(value)
    .map((one) => one.replace(/\p{Cc}/gu, " ").trim())
    .join("\n");
}
