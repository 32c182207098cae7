import { type Element, parseXmlDocument } from "slimdom";
import { parse } from "yaml";
import { type ErrorCode, PagegramError } from "../../errors.js";
import type { TextFile } from "./location.js";

/** In characters. The largest ontologies that people write have a tenth of this. */
const MAX_SIZE = 2_000_000;

export type Parsed = { readonly xml: Element } | { readonly data: unknown };

/** Reads XML, or else YAML, of which JSON is a part. Neither parser can fetch or run anything. */
export function parseFile({ location, text }: TextFile, code: ErrorCode): Parsed {
  const refuse = (why: string) => new PagegramError(code, `${location}: ${why}`);
  if (text.length > MAX_SIZE) throw refuse(`it has more than ${MAX_SIZE} characters. Check that it is the right file.`);
  const isXml = text.trimStart().startsWith("<");
  // The parser would put nothing in its place, and say nothing.
  if (isXml && /<!ENTITY\s+(?:%\s+)?[^\s<]+\s+(?:SYSTEM|PUBLIC)/.test(text)) {
    throw refuse("it declares an external entity, and those are never fetched. Write its text in place.");
  }
  try {
    if (isXml) return { xml: parseXmlDocument(text.trimStart()).documentElement! };
    // Text that was copied from a web page has no-break spaces, which no value from a page has.
    const tidy = text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
    const data: unknown = parse(tidy, { logLevel: "error", merge: true });
    // The trip through JSON refuses an alias that holds itself.
    return { data: JSON.parse(JSON.stringify(data)) };
  } catch (error) {
    const cause =
      error instanceof RangeError
        ? "it nests too deeply"
        : (error as Error).message.trimEnd().replace(/:$/m, ". Put that right.");
    throw refuse(`it is not valid ${isXml ? "XML" : "YAML or JSON"}: ${cause}`);
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
