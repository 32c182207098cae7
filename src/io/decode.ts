import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { decodeBuffer } from "encoding-sniffer";
import { ResultType, Sniffer } from "encoding-sniffer/sniffer";

/** chardet takes a second a megabyte, far more than all the rest of an extraction, so it sees no more than this. */
const SAMPLE_SIZE = 250_000;

/** A page's text, decoded as a browser would: by its BOM, its response's `charset`, its meta tag, or its bytes. */
export function decodePage(bytes: Uint8Array, charset?: string): string {
  const sniffer = new Sniffer({ transportLayerEncodingLabel: charset });
  sniffer.write(bytes);
  const userEncoding = sniffer.resultType === ResultType.DEFAULT ? likelyEncoding(bytes) : sniffer.encoding;
  // The encoding is settled, so no bytes are sniffed again.
  return decodeBuffer(bytes as Buffer, { userEncoding, maxBytes: 0 });
}

function likelyEncoding(bytes: Uint8Array): string | undefined {
  if (isUtf8(bytes)) return "utf-8";
  // Few pages need it, and loading it takes as long as reading a page.
  const { detect } = createRequire(import.meta.url)("chardet") as typeof import("chardet");
  const telling = bytes.findIndex((byte) => byte > 0x7f);
  const start = Math.max(0, Math.min(telling, bytes.length - SAMPLE_SIZE));
  return detect(bytes.subarray(start, start + SAMPLE_SIZE)) ?? undefined;
}

/** The charset that a Content-Type header names. */
export function charsetOf(contentType: string | null | undefined): string | undefined {
  return /;\s*charset\s*=\s*["']?([^\s"';,]+)/i.exec(contentType ?? "")?.[1];
}
