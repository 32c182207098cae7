import { brotliDecompressSync, inflateRawSync, inflateSync, gunzipSync } from "node:zlib";
import { AsyncIterReader, WARCParser, type WARCRecord } from "warcio";
import { PagegramError } from "../errors.js";
import { MAX_PAGE_SIZE } from "../page-size.js";
import type { Peeked } from "./bytes.js";
import { charsetOf } from "./decode.js";
import { nameOf, tooLarge, unreadable } from "./files.js";
import type { RawPage } from "./read.js";
import { isGzip, isWarc, looksLikePage } from "./signatures.js";

/** Four times what Node's own server and client accept. */
const MAX_HEAD_SIZE = 65_536;
const HTML = /^\s*(?:text\/html|application\/xhtml\+xml)/i;

/**
 * The HTML pages of an unpacked WARC archive, each named by its address. A page that cannot be read is an error in
 * its place. It throws where the rest of the archive cannot be read.
 */
export async function* archivedPages(file: string, { head, stream }: Peeked): AsyncGenerator<RawPage | PagegramError> {
  const broken = (cause: string) => new PagegramError("bad-archive", `${nameOf(file)} ${cause}`);
  let found = false;
  try {
    if (!isWarc(head.toString())) throw broken("is no WARC archive. If it is a page, give it another ending.");
    // warcio only frames the records. Its own unpacking is slow, and takes damaged data for plain text.
    for await (const record of new WARCParser(new AsyncIterReader(stream, null), { parseHttp: false })) {
      const { warcType, warcTargetURI, warcContentLength: length } = record;
      if (!isWarc(record.warcHeaders.statusline))
        throw broken("is damaged: a record's start is missing. Get a whole copy of it.");
      const url = warcTargetURI ?? "";
      const isWanted = warcType === "response" || (warcType === "resource" && HTML.test(record.warcContentType ?? ""));
      const chunks: Uint8Array[] = [];
      let size = 0;
      // Every record is read to its end here, since warcio's skipping never returns from one that is cut short.
      for await (const chunk of record.reader) {
        if (isWanted && (length <= MAX_PAGE_SIZE || size < MAX_HEAD_SIZE)) chunks.push(chunk);
        size += chunk.length;
      }
      if (size !== length || !record.warcHeader("Content-Length"))
        throw broken("ends within a record. Get a whole copy of it.");
      if (!isWanted) continue;
      const page = await pageIn(record, url, Buffer.concat(chunks)).catch((error) => unreadable(url, error));
      if (page) yield page;
      found ||= page !== undefined;
    }
  } catch (error) {
    throw unreadable(file, error);
  } finally {
    // warcio leaves its source open.
    await stream.return(undefined);
  }
  if (!found) throw broken("holds no HTML page that was fetched with success. Check the crawl that made it.");
}

async function pageIn(record: WARCRecord, url: string, block: Buffer): Promise<RawPage | undefined> {
  const { head, body } = record.warcType === "response" ? splitResponse(block) : { head: undefined, body: block };
  const header = (name: string) => new RegExp(`^${name}:(.*)`, "im").exec(head ?? "")?.[1]!.trim();
  const type = head === undefined ? record.warcContentType : header("content-type");
  if (head !== undefined && !/^HTTP\/\S+ +20[03]\b/.test(head)) return undefined;
  if (!(type ? HTML.test(type) : looksLikePage(body))) return undefined;

  if (record.warcContentLength > MAX_PAGE_SIZE) throw tooLarge(url);
  if (record.warcHeader("WARC-Truncated")) {
    throw new PagegramError("bad-archive", `${url} was cut short when it was archived. Fetch it again.`);
  }
  const isChunked = /chunked/i.test(header("transfer-encoding") ?? "");
  const whole = isChunked ? await new AsyncIterReader([body], null, true).readFully() : body;
  const bytes = unpackedBody(url, whole, header("content-encoding")?.toLowerCase());
  return { name: url, url, bytes, charset: charsetOf(type) };
}

function splitResponse(block: Buffer): { head: string; body: Buffer } {
  // Some servers end their lines with a bare line feed.
  const head = /^.*?\n\r?\n/s.exec(block.toString("latin1", 0, MAX_HEAD_SIZE))?.[0] ?? "";
  return { head, body: block.subarray(head.length) };
}

function unpackedBody(url: string, body: Uint8Array, encoding: string | undefined): Uint8Array {
  const limit = { maxOutputLength: MAX_PAGE_SIZE };
  // Some crawlers unpack a body and keep its header, so gzip is told by its bytes.
  if (isGzip(body)) return gunzipSync(body, limit);
  if (encoding === "br") return brotliDecompressSync(body, limit);
  // Servers send it with zlib's header or without.
  if (encoding === "deflate") return (body[0]! % 16 === 8 ? inflateSync : inflateRawSync)(body, limit);
  if (encoding !== "zstd") return body;
  throw new PagegramError(
    "bad-archive",
    `${url} is packed with zstd, which pagegram cannot unpack. Archive it with gzip.`,
  );
}
