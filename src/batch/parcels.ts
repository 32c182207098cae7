import { PagegramError } from "../errors.js";
import { nameOf, openStream, statOf, streamBytes } from "../io/files.js";
import { filesAt } from "../io/folders.js";
import { isWarc } from "../io/signatures.js";
import { isWebAddress } from "../io/address.js";
import { type Input, type PageResult, failed } from "./work.js";

/** A parcel takes some milliseconds: long enough to be worth handing over, short enough to share out evenly. */
const PARCEL_PAGES = 64;
export const PARCEL_BYTES = 1_000_000;
/** About how many times its size a gzipped page unpacks to. */
const GZIP_RATIO = 5;

const ARCHIVE_ENDING = /\.warc(?:\.gz)?$/i;

export interface Parcel {
  readonly inputs: Input[];
  bytes: number;
}

type Found = { readonly input: Input; readonly size: number } | PageResult;

/** Gathers the pages at some paths into parcels, in order. What cannot be read is a result in its place. */
export async function* parcelsAt(paths: readonly string[]): AsyncGenerator<Parcel | PageResult> {
  let parcel: Parcel = { inputs: [], bytes: 0 };
  for await (const found of pagesAt(paths)) {
    const isPage = "input" in found;
    if (isPage) {
      parcel.inputs.push(found.input);
      parcel.bytes += found.size;
      if (parcel.inputs.length < PARCEL_PAGES && parcel.bytes < PARCEL_BYTES) continue;
    }
    if (parcel.inputs.length > 0) yield parcel;
    parcel = { inputs: [], bytes: 0 };
    if (!isPage) yield found;
  }
  if (parcel.inputs.length > 0) yield parcel;
}

/** How many pages some paths hold, unless only reading them can tell. */
export async function countPagesAt(paths: readonly string[]): Promise<number | undefined> {
  let count = 0;
  for (const path of paths) {
    for (const file of isWebAddress(path) ? [path] : await filesAt(path)) {
      if (file === "-" || (typeof file === "string" && ARCHIVE_ENDING.test(file))) return undefined;
      count++;
    }
  }
  return count;
}

async function* pagesAt(paths: readonly string[]): AsyncGenerator<Found> {
  for (const path of paths) {
    for (const file of await filesAt(path)) {
      if (file instanceof PagegramError) {
        yield failed(path, file);
        continue;
      }
      const stats = file === "-" || ARCHIVE_ENDING.test(file) ? undefined : statOf(file);
      // Whoever parses a file reads it too, so that reading is shared out as well.
      if (stats?.isFile()) yield { input: file, size: stats.size * (/\.gz$/i.test(file) ? GZIP_RATIO : 1) };
      else yield* pagesInStream(file);
    }
  }
}

async function* pagesInStream(file: string): AsyncGenerator<Found> {
  const name = nameOf(file);
  try {
    const opened = await openStream(file);
    if (!ARCHIVE_ENDING.test(file) && !isWarc(opened.head.toString())) {
      const bytes = await streamBytes(file, opened);
      return yield { input: { name, bytes }, size: bytes.length };
    }
    const { archivedPages } = await import("../io/warc.js");
    for await (const page of archivedPages(file, opened)) {
      yield page instanceof PagegramError ? failed(name, page) : { input: page, size: page.bytes.length };
    }
  } catch (error) {
    yield failed(name, error);
  }
}
