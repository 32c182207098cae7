import type { Values } from "../../templates/results.js";
import type { Grammar } from "../grammar/grammar.js";
import { formatRecords } from "../io/formats.js";

const PREVIEW_ROWS = 5;

/** How many records a new grammar gives and how full they are, then the first few. */
export async function preview(grammar: Grammar, records: readonly Values[]): Promise<string> {
  const fields = grammar.fields.map(({ name }) => name);
  const filled = fields.map((field) => `${field} ${records.filter((record) => record[field]?.length).length}`);
  const rows = await formatRecords(records.slice(0, PREVIEW_ROWS), fields, "table", process.stderr.columns || 100);
  return `Found ${records.length} ${records.length === 1 ? "item" : "items"}. Filled: ${filled.join(", ")}.\n\n${rows}`;
}
