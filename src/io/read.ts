import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { PagegramError } from "../errors.js";
import type { NamedPage } from "../induce/labels/task.js";
import { decodePage } from "./decode.js";
import { causeOf } from "./system-errors.js";

/** No parser takes a page of more bytes, so a larger file is refused before it is read. */
const MAX_FILE_SIZE = 250_000_000;

/** The text of a file, or of standard input for `-`, in whatever encoding it was saved. */
export async function readText(file: string): Promise<string> {
  try {
    if (file === "-") return decodePage(await buffer(process.stdin));
    const { size } = await stat(file);
    if (size <= MAX_FILE_SIZE) return decodePage(await readFile(file));
  } catch (error) {
    const advice = /^https?:\/\//i.test(file) ? "Save the page, and give that file." : "Check the path.";
    throw new PagegramError("cannot-read", `${file}: ${causeOf(error)}. ${advice}`);
  }
  throw new PagegramError(
    "page-too-large",
    `${file} has more than ${MAX_FILE_SIZE} bytes. Split it into smaller pages.`,
  );
}

export async function readPage(file: string): Promise<NamedPage> {
  return { name: file === "-" ? "standard input" : file, html: await readText(file) };
}
