import stringWidth from "string-width";
import type { Values } from "../../templates/results.js";
import { printable } from "../escape.js";

const GAP = "  ";
const NARROWEST_COLUMN = 6;
const graphemes = new Intl.Segmenter();

/** Records as aligned columns. Where they are too wide, the widest columns are cut first. */
export function table(records: readonly Values[], fields: readonly string[], width: number): string {
  const cell = (value: Values[string] | undefined): string => printable([value ?? []].flat().join(", "));
  const rows = [fields.map(cell), ...records.map((record) => fields.map((field) => cell(record[field])))];
  const needs = fields.map((_, column) => rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column]!)), 0));
  const widest = widestColumn(needs, width - GAP.length * (fields.length - 1));
  const widths = needs.map((need) => Math.min(need, widest));
  rows.splice(
    1,
    0,
    widths.map((one) => "─".repeat(one)),
  );
  return rows
    .map(
      (row) =>
        `${row
          .map((text, column) => fitted(text, widths[column]!))
          .join(GAP)
          .trimEnd()}\n`,
    )
    .join("");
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

function fitted(text: string, width: number): string {
  let kept = text;
  if (stringWidth(text) > width) {
    kept = "";
    for (const { segment } of graphemes.segment(text.slice(0, 8 * width))) {
      if (stringWidth(kept + segment) >= width) break;
      kept += segment;
    }
    kept += "…";
  }
  return kept + " ".repeat(Math.max(0, width - stringWidth(kept)));
}
