import type { Problem } from "../../templates/result-types.js";
import type { Values } from "../../templates/results.js";
import type { Parser } from "../backends/backend.js";
import { type Target, load } from "../compile.js";
import { type ErrorCode, PagegramError } from "../errors.js";
import { parseGrammar } from "../grammar/parse.js";
import { fileBytes } from "../io/files.js";
import { type Format, layoutOf } from "../io/formats.js";
import { type RawPage, decoded } from "../io/read.js";

// The work on some pages is the same in this thread, in another and on another machine. So all of this is plain data.

/** What to do with each page. */
export interface Order {
  /** The text of a .pgram file. */
  readonly grammar: string;
  readonly target: Target;
  readonly baseUrl?: string | undefined;
  readonly source: boolean;
  /** Asks for records as rows of text. One string crosses between threads far faster than they do. */
  readonly print?: { readonly format: Format; readonly fields: readonly string[] } | undefined;
}

/** A page, or the path of a regular file that holds one. */
export type Input = RawPage | string;

export interface PageResult {
  /** The page's file or address. */
  readonly source: string;
  readonly records: Values[];
  readonly next: string | null;
  /** How the page does not fit the grammar. */
  readonly problems: Problem[];
  /** Why the page could not be read at all. */
  readonly error?: { readonly code: ErrorCode; readonly message: string };
}

export interface Outcome extends PageResult {
  /** Stands for `records` if the order has `print`. */
  readonly printed?: { readonly rows: string; readonly count: number };
}

/** Somewhere to have the work done. */
export interface Runner {
  run(order: Order, inputs: readonly Input[]): Promise<Outcome[]>;
  close(): Promise<void>;
}

export const SOURCE_FIELD = "_source";

/** A worker outlives any number of grammars, but serves only a few batches at a time. */
const MAX_PARSERS = 32;
/** In the order of their last use. */
const parsers = new Map<string, Promise<Parser>>();

export function parserFor({ grammar, target }: Order): Promise<Parser> {
  const key = `${target} ${grammar}`;
  const parser = parsers.get(key) ?? load(parseGrammar(grammar), { target });
  parsers.delete(key);
  parsers.set(key, parser);
  if (parsers.size > MAX_PARSERS) parsers.delete(parsers.keys().next().value!);
  return parser;
}

export async function work(order: Order, inputs: readonly Input[]): Promise<Outcome[]> {
  const parser = await parserFor(order);
  const layout = order.print && (await layoutOf(order.print.format, order.print.fields));
  return inputs.map((input) => {
    const result = extractOne(parser, order, input);
    if (!layout) return result;
    return { ...result, records: [], printed: { rows: layout.rows(result.records), count: result.records.length } };
  });
}

function extractOne(parser: Parser, { baseUrl, source }: Order, input: Input): PageResult {
  try {
    const { name, html, url } = decoded(rawPage(input));
    const address = baseUrl ?? url;
    const { records, next, problems } = parser.read(html, address === undefined ? {} : { baseUrl: address });
    const refusal = problems.find(({ code }) => code === "page-too-large");
    if (refusal) throw new PagegramError("page-too-large", `${name}: ${refusal.message}`);
    const result = { source: name, records, next, problems };
    if (source) addSource(result);
    return result;
  } catch (error) {
    return failed(sourceOf(input), error);
  }
}

export function addSource({ source, records }: PageResult): void {
  for (const record of records) record[SOURCE_FIELD] = source;
}

export function rawPage(input: Input): RawPage {
  return typeof input === "string" ? { name: input, bytes: fileBytes(input) } : input;
}

export function sourceOf(input: Input): string {
  return typeof input === "string" ? input : input.name;
}

/** The result of a page that could not be read. Anything but a fault in the input is thrown on. */
export function failed(source: string, error: unknown): PageResult {
  if (!(error instanceof PagegramError)) throw error;
  return { source, records: [], next: null, problems: [], error: { code: error.code, message: error.message } };
}
