import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import { causeOf } from "../../io/system-errors.js";
import type { WatchEvent } from "./journal.js";

const LINE_START = '{"id":';

export function eventLine(event: WatchEvent): string {
  return `${quote(event)}\n`;
}

/**
 * An `onEvent` that appends each event to a file exactly once. After a crash a watch offers its last event again,
 * and the file's end shows how much of that was written.
 */
export function eventLog(file: string): (event: WatchEvent) => void {
  const start = withFile(file, (log) => bytesAt(log, 0, LINE_START.length).toString());
  if (!LINE_START.startsWith(start)) {
    throw new PagegramError("would-overwrite", `${file} exists, and is not the log of a watch. Choose another --out.`);
  }
  let isFirst = true;
  return (event) =>
    withFile(file, (log) => {
      const line = Buffer.from(eventLine(event));
      const { size } = fstatSync(log);
      const tail = isFirst ? bytesAt(log, Math.max(0, size - line.length), line.length) : Buffer.alloc(0);
      const unfinished = tail.subarray(tail.lastIndexOf("\n") + 1);
      isFirst = false;
      if (tail.equals(line)) return;
      const isOurs = line.subarray(0, unfinished.length).equals(unfinished);
      appendFileSync(log, isOurs ? line.subarray(unfinished.length) : `\n${line.toString()}`);
    });
}

function bytesAt(log: number, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  return bytes.subarray(0, readSync(log, bytes, 0, length, position));
}

/** The file is opened each time, so that it can be rotated. */
function withFile<T>(file: string, use: (log: number) => T): T {
  try {
    const log = openSync(file, "a+");
    try {
      return use(log);
    } finally {
      closeSync(log);
    }
  } catch (error) {
    throw new PagegramError("cannot-write", `${file} cannot be written: ${causeOf(error)}. Choose another --out.`);
  }
}
