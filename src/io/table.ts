import stringWidth from "string-width";
import { printable } from "../escape.js";
import { type Layout, type Row, textsOf } from "./layout.js";

const GAP = "  ";
const NARROWEST_COLUMN = 6;
/** Columns are measured on the first records: this many, or on a terminal those that come within `PATIENCE` ms. */
const MEASURED_ROWS = 10_000;
const PATIENCE = 1000;
const graphemes = new Intl.Segmenter();

/** Records as aligned columns. Where they are too wide, the widest columns are cut first. */
export function table(records: readonly Row[], fields: readonly string[], width: number): string {
  const layout = tableLayout(fields, width);
  return layout.rows(records) + layout.tail!(false);
}

export function tableLayout(fields: readonly string[], width: number): Layout {
  const cell = (value: unknown): string => printable(textsOf(value).join(", "));
  const cells = (record: Row): string[] => fields.map((field) => cell(record[field]));
  const deadline = width === Infinity ? Infinity : performance.now() + PATIENCE;
  let waiting = [fields.map(cell)];
  let line: ((row: readonly string[]) => string) | undefined;

  function flush(): string {
    if (!line) {
      const needs = fields.map((_, at) => waiting.reduce((most, row) => Math.max(most, stringWidth(row[at]!)), 0));
      const widest = widestColumn(needs, width - GAP.length * (fields.length - 1));
      const widths = needs.map((need) => Math.min(need, widest));
      const rule = widths.map((one) => "─".repeat(one));
      waiting.splice(1, 0, rule);
      // A later cell that outgrows its column is not cut for that alone.
      const padded = (text: string, at: number): string => fitted(text, widths[at]!, widest);
      line = (row) => `${row.map(padded).join(GAP).trimEnd()}\n`;
    }
    const text = waiting.map(line).join("");
    waiting = [];
    return text;
  }

  return {
    rows(records) {
      for (const record of records) waiting.push(cells(record));
      return line || waiting.length > MEASURED_ROWS || performance.now() > deadline ? flush() : "";
    },
    tail: flush,
  };
}

function widestColumn(needs: readonly number[], room: number): number {
  let left = room;
  for (const [index, need] of needs.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (needs.length - index));
    if (need > share) return Math.max(share, NARROWEST_COLUMN);
    left -= need;
  }
  return Infinity;
}

/** Cuts a text to `most` columns, and pads it to `least`. */
function fitted(text: string, least: number, most: number): string {
  let kept = text;
  if (stringWidth(text) > most) {
    kept = "";
    for (const { segment } of graphemes.segment(text.slice(0, 8 * most))) {
      if (stringWidth(kept + segment) >= most) break;
      kept += segment;
    }
    kept += "…";
  }
  return kept + " ".repeat(Math.max(0, least - stringWidth(kept)));
}
