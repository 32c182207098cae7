import { isUtf8 } from "node:buffer";
import { detect } from "chardet";
import { decodeBuffer } from "encoding-sniffer";

/** A page's text, decoded as a browser would: by its BOM, its response's `charset`, its meta tag, or its bytes. */
export function decodePage(bytes: Buffer, charset?: string): string {
  // chardet takes a second a megabyte, which is more than all the rest of an extraction.
  const defaultEncoding = isUtf8(bytes) ? "utf-8" : (detect(bytes) ?? "windows-1252");
  return decodeBuffer(bytes, { transportLayerEncodingLabel: charset, defaultEncoding });
}

/** The charset that a Content-Type header names. */
export function charsetOf(contentType: string | null | undefined): string | undefined {
  return /;\s*charset\s*=\s*["']?([^\s"';,]+)/i.exec(contentType ?? "")?.[1];
}
