import { printable } from "../escape.js";
import { table } from "../io/table.js";
import { describeShapes } from "../drift/figures.js";
import type { Report } from "../drift/check/check.js";
import { type Screen, describeRecords } from "./describe-diff.js";

export function describeReport(page: string, report: Report, screen: Screen): string {
  const { verdict, records, distance, fields, differences } = report;
  const facts = [
    `${records} ${records === 1 ? "record" : "records"}${differences?.length === 0 ? ", as approved" : ""}`,
    ...(distance === null ? [] : [`distance ${distance.toFixed(2)} from the learned item`]),
  ];
  const rows = fields.map(({ name, now, learned }) => ({
    field: name,
    filled: `${now.filled}%`,
    shapes: describeShapes(now),
    "learned fill": learned && `${learned.filled}%`,
    "learned shapes": learned && describeShapes(learned),
  }));
  const columns = Object.keys(rows[0]!).filter(
    (column) => !column.startsWith("learned") || fields.some(({ learned }) => learned),
  );
  return [
    `${printable(page)}: ${verdict}; ${facts.join("; ")}\n`,
    records > 0 ? table(rows, columns, screen.columns || Infinity) : "",
    describeRecords(differences ?? [], screen),
  ].join("");
}
