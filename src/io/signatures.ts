// What a file's first bytes say that it is.

/** A page says that it is one within this many bytes, though a comment or an XML declaration may come first. */
export const SIGNATURE_SIZE = 1024;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function isWarc(start: string): boolean {
  return /^WARC\/\d/.test(start);
}

export function looksLikePage(bytes: Buffer): boolean {
  // Without its zeros and BOM, UTF-16 markup reads like any other.
  const start = bytes.toString("latin1", 0, SIGNATURE_SIZE).replaceAll("\0", "");
  return /^[\s\x80-\xff]*(?:<[!?].*?)?<(?:!doctype\s+html|html|head|body)\b/is.test(start);
}
