// What a file's first bytes say that it is.

/** XHTML says what it is within this many bytes, after its XML declaration. */
export const SIGNATURE_SIZE = 1024;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function isWarc(start: string): boolean {
  return /^WARC\/\d/.test(start);
}

/** Whether the bytes begin with markup that does not say it is something other than HTML. */
export function looksLikePage(bytes: Buffer): boolean {
  // Without its zeros and BOM, UTF-16 markup reads like any other.
  const start = bytes.toString("latin1", 0, SIGNATURE_SIZE).replaceAll("\0", "");
  return /^[\s\x80-\xff]*(?:<(?!svg)[a-z!]|<\?xml.*<html)/is.test(start);
}
