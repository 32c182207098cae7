import { isUtf8 } from "node:buffer";
import { detect } from "chardet";
import { decodeBuffer } from "encoding-sniffer";

/** A file's text, decoded as a browser would: by its BOM or its meta tag, else by what its bytes look like. */
export function decodePage(bytes: Buffer): string {
  // chardet takes a second a megabyte, which is more than all the rest of an extraction.
  return decodeBuffer(bytes, { defaultEncoding: isUtf8(bytes) ? "utf-8" : (detect(bytes) ?? "windows-1252") });
}
