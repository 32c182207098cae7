import type { Grammar } from "../grammar/grammar.js";
import { type Format, Printer, layoutOf } from "../io/formats.js";
import { runBatch } from "./batch.js";
import type { BatchOptions } from "./options.js";
import { type PageResult, SOURCE_FIELD } from "./work.js";

export interface PageReport extends Pick<PageResult, "source" | "problems" | "error"> {
  /** How many records the page gave. */
  readonly count: number;
}

export interface TextOptions extends BatchOptions {
  /** The default is `json`. */
  readonly format?: Format | undefined;
  /** The columns that a table may take. */
  readonly width?: number | undefined;
  /** Is told of each page, in order. The text does not show which pages failed. */
  readonly onPage?: ((report: PageReport) => void) | undefined;
}

/** The text of a huge page is made this many records at a time, and never held whole. */
const RECORDS_AT_ONCE = 100;
/** In characters. Text is passed on at this length, or as soon as no more is ready. */
const PIECE_LENGTH = 16_384;

/**
 * The result of each page at some locations, in their order. A location is a file, folder, glob, WARC archive, http(s)
 * address or `-`. A page that cannot be read has an `error`, and the rest go on.
 */
export async function* extractPages(
  grammar: Grammar,
  locations: string | readonly string[],
  options: BatchOptions = {},
): AsyncGenerator<PageResult, void> {
  for await (const results of runBatch(grammar, [locations].flat(), options)) yield* results;
}

/** The records of `extractPages` as one document, piece by piece. If no page can be read, there is no text at all. */
export async function* extractText(
  grammar: Grammar,
  locations: string | readonly string[],
  { format = "json", width, onPage, ...options }: TextOptions = {},
): AsyncGenerator<string, void> {
  const fields = [...grammar.fields.map(({ name }) => name), ...(options.source ? [SOURCE_FIELD] : [])];
  const printer = new Printer(await layoutOf(format, fields, width));
  // The rows of a table depend on each other.
  const print = format === "table" ? undefined : { format, fields };
  let anyRead = false;
  for await (const outcomes of runBatch(grammar, [locations].flat(), options, print)) {
    let text = "";
    for (const { source, records, printed, problems, error } of outcomes) {
      onPage?.({ source, count: printed?.count ?? records.length, problems, error });
      anyRead ||= !error;
      if (printed) text += printer.addRows(printed.rows);
      for (let at = 0; at < records.length; at += RECORDS_AT_ONCE) {
        text += printer.add(records.slice(at, at + RECORDS_AT_ONCE));
        if (text.length < PIECE_LENGTH) continue;
        yield text;
        text = "";
      }
    }
    if (text !== "") yield text;
  }
  if (anyRead) yield printer.end();
}
