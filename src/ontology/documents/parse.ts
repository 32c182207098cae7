import { type Element, parseXmlDocument } from "slimdom";
import { parse } from "yaml";
import { type ErrorCode, PagegramError } from "../../errors.js";
import type { TextFile } from "./location.js";

/** In characters. The largest ontologies that people write have a tenth of this. */
const MAX_SIZE = 2_000_000;

export type Parsed = { readonly xml: Element } | { readonly data: unknown };

type Refuse = (why: string) => PagegramError;

/** Reads XML, or else YAML, of which JSON is a part. Neither parser can fetch or run anything. */
export function parseFile({ location, text }: TextFile, code: ErrorCode): Parsed {
  const refuse = (why: string) => new PagegramError(code, `${location}: ${why}`);
  if (text.length > MAX_SIZE) throw refuse(`it has more than ${MAX_SIZE} characters. Check that it is the right file.`);
  // Text that was copied from a web page has no-break spaces, which no value from a page has.
  const tidy = text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  return tidy.trimStart().startsWith("<") ? { xml: xmlIn(tidy.trimStart(), refuse) } : { data: dataIn(tidy, refuse) };
}

function xmlIn(text: string, refuse: Refuse): Element {
  // The parser would put nothing in its place, and say nothing.
  if (/<!ENTITY\s+(?:%\s+)?[^\s<]+\s+(?:SYSTEM|PUBLIC)/.test(text)) {
    throw refuse("it declares an external entity, and those are never fetched. Write its text in place.");
  }
  if (text.includes("\ufffd")) throw refuse("some of it is not in the encoding that it declares. Save it as UTF-8.");
  try {
    return parseXmlDocument(text).documentElement!;
  } catch (error) {
    const advice = /&(?!#?\w+;)/.test(text) ? "\nWrite each & as &amp;, also in an address." : "";
    throw refuse(`it is not valid XML: ${faultIn(error)}${advice}`);
  }
}

function dataIn(text: string, refuse: Refuse): unknown {
  try {
    // The trip through JSON refuses an alias that holds itself.
    return JSON.parse(JSON.stringify(parse(text, { logLevel: "error", merge: true })));
  } catch (error) {
    throw refuse(`it is not valid YAML or JSON: ${faultIn(error)}`);
  }
}

function faultIn(error: unknown): string {
  if (error instanceof RangeError) return "it nests too deeply";
  return (error as Error).message.trimEnd().replace(/:$/m, ". Put that right.");
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
