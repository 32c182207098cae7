import { type Stats, createReadStream, readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { PagegramError } from "../errors.js";
import { MAX_PAGE_SIZE } from "../page-size.js";
import { isWebAddress, withoutLogin } from "./address.js";
import { CHUNK_SIZE, type Peeked, bytesUpTo, unpacked } from "./bytes.js";
import { isGzip } from "./signatures.js";
import { causeOf } from "./system-errors.js";

/** The bytes of a file, or of standard input for `-`, unpacked if they are gzipped. */
export async function readBytes(file: string): Promise<Uint8Array> {
  return file !== "-" && statOf(file)?.isFile() ? fileBytes(file) : streamBytes(file, await openStream(file));
}

/** What messages call a location. */
export function nameOf(location: string): string {
  return location === "-" ? "standard input" : isWebAddress(location) ? withoutLogin(location) : location;
}

/** What is at a path. Where that cannot be told, opening it will say why. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The bytes of a regular file. It blocks, which for many small files is several times as fast. */
export function fileBytes(file: string): Uint8Array {
  try {
    if (statSync(file).size > MAX_PAGE_SIZE) throw tooLarge(file);
    const bytes = readFileSync(file);
    return isGzip(bytes) ? gunzipSync(bytes, { maxOutputLength: MAX_PAGE_SIZE }) : bytes;
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** Opens what cannot be read at once: standard input, a pipe or an archive. */
export async function openStream(file: string): Promise<Peeked> {
  try {
    return await unpacked(file === "-" ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_SIZE }));
  } catch (error) {
    throw unreadable(file, error);
  }
}

export async function streamBytes(file: string, { stream }: Peeked): Promise<Uint8Array> {
  const bytes = await bytesUpTo(MAX_PAGE_SIZE, stream).catch((error: unknown) => {
    throw unreadable(file, error);
  });
  if (!bytes) throw tooLarge(file);
  return bytes;
}

/** Puts a fault of the system or of zlib in words. */
export function unreadable(file: string, error: unknown): PagegramError {
  if (error instanceof PagegramError) return error;
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (code === "ERR_BUFFER_TOO_LARGE") return tooLarge(file);
  if (/^(?:Z_|ERR__ERROR)/.test(code)) {
    return new PagegramError("bad-archive", `${nameOf(file)} cannot be unpacked: ${message}. Get a whole copy of it.`);
  }
  const advice = isWebAddress(file) ? "Save it, and give that file." : "Check the path.";
  return new PagegramError("cannot-read", `${nameOf(file)}: ${causeOf(error)}. ${advice}`);
}

export function tooLarge(file: string): PagegramError {
  return new PagegramError(
    "page-too-large",
    `${nameOf(file)} has more than ${MAX_PAGE_SIZE} bytes. Split it into smaller pages.`,
  );
}
