import { PagegramError } from "../errors.js";
import type { NamedPage } from "../html/named-page.js";
import { release } from "./bytes.js";
import { decodePage } from "./decode.js";
import { readBytes } from "./files.js";
import { isWarc } from "./signatures.js";

export interface Page extends NamedPage {
  /** The page's own address, after any redirects. A file has none. */
  readonly url?: string | undefined;
}

/** A page that is not yet decoded. */
export interface RawPage extends Omit<Page, "html"> {
  readonly bytes: Uint8Array;
  /** The charset that its response named. */
  readonly charset?: string | undefined;
}

/** The text of a file, or of standard input for `-`, in whatever encoding it was saved. It may be gzipped. */
export async function readText(file: string): Promise<string> {
  return decodePage(await readBytes(file));
}

/** Decodes a page, and uses up its bytes. */
export function decoded({ bytes, charset, ...page }: RawPage): Page {
  const html = decodePage(bytes, charset);
  release(bytes);
  if (!isWarc(html)) return { ...page, html };
  throw new PagegramError(
    "bad-archive",
    `${page.name} is a WARC archive, not a page. Give it to extract, as a file that ends in .warc or .warc.gz.`,
  );
}
