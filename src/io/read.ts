import { readFile, stat } from "node:fs/promises";
import { PagegramError } from "../errors.js";
import type { NamedPage } from "../induce/labels/task.js";
import { isWebAddress } from "../web/address.js";
import { WebClient } from "../web/client.js";
import { bytesUpTo } from "./bytes.js";
import { decodePage } from "./decode.js";
import { causeOf } from "./system-errors.js";

export interface Page extends NamedPage {
  /** The page's own address, after any redirects. A file has none. */
  readonly url?: string | undefined;
}

/** A page that is not yet decoded. */
export interface RawPage extends Omit<Page, "html"> {
  readonly bytes: Buffer;
  /** The charset that its response named. */
  readonly charset?: string | undefined;
}

/** No parser takes a page of more bytes, so a larger file is refused before it is read. */
const MAX_FILE_SIZE = 250_000_000;

/** The text of a file, or of standard input for `-`, in whatever encoding it was saved. */
export async function readText(file: string): Promise<string> {
  return decodePage(await readBytes(file));
}

/** Reads a file, standard input for `-`, or an http(s) address. Give one `web` to all calls, to share its rate limit. */
export async function readPage(location: string): Promise<Page>;
export async function readPage(location: string, web?: WebClient, signal?: AbortSignal): Promise<Page>;
export async function readPage(location: string, web = new WebClient(), signal?: AbortSignal): Promise<Page> {
  if (isWebAddress(location)) return decoded(await web.fetch(location, { signal }));
  return { name: location === "-" ? "standard input" : location, html: await readText(location) };
}

export function decoded({ bytes, charset, ...page }: RawPage): Page {
  return { ...page, html: decodePage(bytes, charset) };
}

async function readBytes(file: string): Promise<Buffer> {
  try {
    if (file === "-") {
      const bytes = await bytesUpTo(MAX_FILE_SIZE, process.stdin);
      if (bytes) return bytes;
    } else if ((await stat(file)).size <= MAX_FILE_SIZE) return await readFile(file);
  } catch (error) {
    const advice = isWebAddress(file) ? "Save it, and give that file." : "Check the path.";
    throw new PagegramError("cannot-read", `${file}: ${causeOf(error)}. ${advice}`);
  }
  throw new PagegramError(
    "page-too-large",
    `${file} has more than ${MAX_FILE_SIZE} bytes. Split it into smaller pages.`,
  );
}
