import type { Screen } from "../protocol.js";

/** What the user is working on: a column, or its cell in one row. */
export interface Selection {
  readonly field: string;
  readonly row?: number;
  /** What the next click in the page is for, if not for a new field. */
  readonly aim?: "correct" | "fill" | "query";
}

export type Select = (selection?: Selection) => void;

/** What a selection stands for on a screen. After an undo, that may be nothing. */
export function resolve({ fields, rows, mapping }: Screen, chosen: Selection | undefined) {
  const attribute = mapping?.attributes.find(({ name }) => name === chosen?.field);
  const field = fields.find(({ name }) => name === (mapping ? attribute?.field : chosen?.field));
  const row = chosen?.row === undefined ? undefined : rows[chosen.row];
  const exists = chosen?.aim === "correct" ? field && (row ?? chosen.row === undefined) : (field ?? attribute);
  return exists ? { selection: chosen, attribute, field, row } : {};
}

export function hintFor({ fields, origin, mapping }: Screen, selection: Selection | undefined): string {
  const { field, row, aim } = selection ?? {};
  if (row !== undefined) return `Click the right ${field} of item ${row + 1} in the page, or type it.`;
  if (aim === "correct") return `Click the ${field} of an item that was missed.`;
  if (aim === "fill") return `Click the ${field} of one item, or select part of a text.`;
  if (aim === "query") return `Type a query for ${field}, or click in the page or its tree.`;
  if (mapping) return "Choose an attribute to fill, or a cell to fix.";
  if (fields.length === 0) return "Click a value of one item, such as its title. Select text to take part of one.";
  return {
    proposed: "This looks like the main list. Click a value to add a field, or a cell to fix it.",
    opened: "This is what the grammar matches. A correction learns its rules again.",
    labelled: "Click a value to add a field, or a cell to fix it.",
  }[origin];
}
