import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import type { Layout, Row } from "./layout.js";

type Layouter = (fields: readonly string[], width: number) => Layout | Promise<Layout>;

const layouts = {
  table: async (fields, width) => (await import("./table.js")).tableLayout(fields, width),
  json: () => ({
    head: "[",
    rows: (records) => records.map((record) => `\n  ${quote(record)}`).join(","),
    between: ",",
    tail: (isEmpty) => (isEmpty ? "]\n" : "\n]\n"),
  }),
  jsonl: () => ({ rows: (records) => records.map((record) => `${quote(record)}\n`).join("") }),
  csv: async (fields) => (await import("./csv.js")).csvLayout(fields),
  xml: async (fields) => (await import("./xml.js")).xmlLayout(fields),
} satisfies Record<string, Layouter>;

export type Format = keyof typeof layouts;
export const formats = Object.keys(layouts) as Format[];

/** The text of some records, whose values may be any JSON. A table is fitted to `width` columns. */
export async function formatRecords(
  records: readonly Row[],
  fields: readonly string[],
  format: Format,
  width = Infinity,
): Promise<string> {
  const printer = new Printer(await layoutOf(format, fields, width));
  return printer.add(records) + printer.end();
}

export async function layoutOf(format: Format, fields: readonly string[], width = Infinity): Promise<Layout> {
  if (!formats.includes(format)) {
    throw new PagegramError("bad-usage", `There is no format ${quote(format)}. Use one of: ${formats.join(", ")}.`);
  }
  const layouter: Layouter = layouts[format];
  return layouter(fields, width);
}

/** Gives one document piece by piece, as its records come. */
export class Printer {
  readonly #layout: Layout;
  #isEmpty = true;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  add(records: readonly Row[]): string {
    return this.addRows(this.#layout.rows(records));
  }

  /** Adds rows that a like layout has made, in another thread for one. */
  addRows(rows: string): string {
    if (rows === "") return "";
    const { head = "", between = "" } = this.#layout;
    const before = this.#isEmpty ? head : between;
    this.#isEmpty = false;
    return before + rows;
  }

  end(): string {
    const { head = "" } = this.#layout;
    return (this.#isEmpty ? head : "") + (this.#layout.tail?.(this.#isEmpty) ?? "");
  }
}
