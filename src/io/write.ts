import { once } from "node:events";
import { open, readFile, writeFile as writeInPlace } from "node:fs/promises";
import { PassThrough, type Readable } from "node:stream";
import { writeFile } from "atomically";
import { PagegramError } from "../errors.js";
import { statOf } from "./files.js";
import { isSealed } from "../seal.js";
import { causeOf } from "./system-errors.js";

export interface OutputFile {
  readonly path: string;
  readonly text: string;
  /** What the same run wrote there before, which needs no seal to be replaced. */
  readonly replaces?: string | undefined;
}

/** Writes each file atomically, and none if one would replace something that pagegram did not write. */
export async function writeFiles(files: readonly OutputFile[], force: boolean): Promise<void> {
  if (!force) for (const file of files) await checkReplaceable(file);
  for (const { path, text } of files) await write(path, text);
}

/**
 * Writes text as it comes, beside `path`, and puts it in place once it is whole. If there is no text, or the process
 * ends first, nothing is written. Only `force` lets it replace another text.
 */
export async function writeStream(path: string, texts: AsyncGenerator<string>, force: boolean): Promise<void> {
  const stats = statOf(path);
  if (!force && stats?.isFile() && stats.size > 0) return checkSame(path, stats.size, texts);
  const first = await texts.next();
  if (first.done) return;
  const stream = new PassThrough();
  stream.write(first.value);
  // A fault in `texts` leaves the stream unended, so atomically never finishes its file, and deletes it at exit.
  const feed = async (): Promise<void> => {
    for await (const text of texts) if (!stream.write(text)) await once(stream, "drain");
    stream.end();
  };
  await Promise.all([write(path, stream), feed()]).finally(() => void texts.return(undefined));
}

/** The text of a file, or nothing if there is none to read. */
export async function existingText(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch(() => undefined);
}

async function write(path: string, content: string | Readable): Promise<void> {
  try {
    // A device or a pipe, such as /dev/stdout, must not be replaced by a file.
    await (statOf(path)?.isFile() === false ? writeInPlace(path, content) : writeFile(path, content));
  } catch (error) {
    throw new PagegramError("cannot-write", `${path} cannot be written: ${causeOf(error)}. Choose another --out.`);
  }
}

export async function checkReplaceable({ path, text, replaces }: OutputFile): Promise<void> {
  if (!statOf(path)?.isFile()) return;
  const existing = await existingText(path);
  if (existing === undefined || !(["", text, replaces].includes(existing) || isSealed(existing)))
    throw wouldOverwrite(path);
}

/** Stops at the first text that the file does not hold already. */
async function checkSame(path: string, size: number, texts: AsyncGenerator<string>): Promise<void> {
  const file = await open(path).catch(() => Promise.reject(wouldOverwrite(path)));
  let at = 0;
  try {
    for await (const text of texts) {
      const bytes = Buffer.from(text);
      const { buffer, bytesRead } = await file.read(Buffer.alloc(bytes.length), 0, bytes.length, at);
      if (!bytes.equals(buffer.subarray(0, bytesRead))) throw wouldOverwrite(path);
      at += bytesRead;
    }
  } finally {
    await file.close();
  }
  if (at > 0 && at < size) throw wouldOverwrite(path);
}

function wouldOverwrite(path: string): PagegramError {
  return new PagegramError(
    "would-overwrite",
    `${path} exists, and pagegram cannot tell that it is its own, unedited. Choose another --out, or add --force to replace it.`,
  );
}
