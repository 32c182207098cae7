import { closeSync, openSync, readSync, readdirSync } from "node:fs";
import { isAbsolute, join, sep } from "node:path";
import { constants, gunzipSync } from "node:zlib";
import { PagegramError } from "../errors.js";
import { statOf, unreadable } from "./files.js";
import { SIGNATURE_SIZE, isGzip, looksLikePage } from "./signatures.js";

const PAGE_ENDING = /\.(?:[sx]?html?|warc)(?:\.gz)?$/i;
/** Numbers in names are compared at this many digits, which a time in nanoseconds has. */
const DIGITS = 19;

/** The files that a path stands for: itself, a folder's pages, or a glob's matches. A fault is an error in its place. */
export async function filesAt(path: string): Promise<Iterable<string | PagegramError>> {
  const stats = path === "-" ? undefined : statOf(path);
  if (stats?.isDirectory()) {
    return orElse(pagesBelow(path), `${path} holds no HTML page or WARC archive. Name its files with a glob.`);
  }
  if (stats || !/[*?[{]/.test(path)) return [path];
  const { glob } = await import("tinyglobby");
  const matches = await glob(path.replaceAll(sep, "/"), { absolute: isAbsolute(path), expandDirectories: false });
  return orElse(inNaturalOrder(matches), `${path} matches no file. Check the pattern.`);
}

function* orElse<T>(found: Iterable<T>, message: string): Generator<T | PagegramError> {
  let isEmpty = true;
  for (const one of found) {
    isEmpty = false;
    yield one;
  }
  if (isEmpty) yield new PagegramError("cannot-read", message);
}

/** Lists one folder at a time. A link to a folder is not followed, as it may lead in a circle. */
function* pagesBelow(folder: string): Generator<string | PagegramError> {
  let entries;
  try {
    entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  } catch (error) {
    return yield unreadable(folder, error);
  }
  const names = inNaturalOrder(entries.map(({ name }) => name));
  const folders = new Set(entries.filter((entry) => entry.isDirectory()).map(({ name }) => name));
  for (const name of names) {
    const path = join(folder, name);
    if (folders.has(name)) {
      if (!holdsPartsOfPage(path)) yield* pagesBelow(path);
    } else if (PAGE_ENDING.test(name) || beginsLikePage(path)) yield path;
  }
}

/** A browser saves the frames and images of `a.html` in `a_files`. */
function holdsPartsOfPage(folder: string): boolean {
  return folder.endsWith("_files") && [".html", ".htm"].some((ending) => statOf(folder.replace(/_files$/, ending)));
}

/** Mirrors name pages after their addresses, as in `list.php?page=2`, so the name does not tell. */
function beginsLikePage(file: string): boolean {
  if (!statOf(file)?.isFile()) return false;
  try {
    const head = Buffer.alloc(SIGNATURE_SIZE);
    const handle = openSync(file, "r");
    const start = head.subarray(0, readSync(handle, head));
    closeSync(handle);
    return looksLikePage(isGzip(start) ? gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }) : start);
  } catch {
    // It may be a page, and reading it will say what is wrong.
    return true;
  }
}

/** Puts page-2 before page-10, the same way in every locale. */
function inNaturalOrder(names: readonly string[]): string[] {
  const key = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(DIGITS, "0"));
  return names
    .map((name) => `${key(name)}\0${name}`)
    .sort()
    .map((keyed) => keyed.slice(keyed.indexOf("\0") + 1));
}
