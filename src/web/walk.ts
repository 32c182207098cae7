import { createHash } from "node:crypto";
import { type Page, decoded } from "../io/read.js";
import { readPage } from "./read-page.js";
import { requestAddress } from "../io/address.js";
import type { Fetcher } from "./client.js";

/** What a walk needs to know of a page. A parser's result is one. */
export interface Reading {
  readonly records: readonly unknown[];
  readonly next: string | null;
}

export interface WalkOptions {
  /** The most links to follow, so one less than the most pages. */
  readonly follow: number;
  readonly web: Fetcher;
  readonly signal?: AbortSignal | undefined;
  /** Is told why, if the walk ends at a link that it will not follow. */
  readonly onStop?: ((reason: string) => void) | undefined;
}

/**
 * Reads a page, and then the pages that its next links lead to: on the same origin, as robots.txt allows, and none
 * twice. It throws at a page that cannot be fetched.
 */
export async function* walkPages<R extends Reading>(
  start: string,
  read: (page: Page) => R | Promise<R>,
  { follow, web, signal, onStop }: WalkOptions,
): AsyncGenerator<{ page: Page; result: R }, void> {
  const seen = new Set([requestAddress(start)?.href]);
  let page = await readPage(start, web, signal);
  for (let followed = 0; ; followed++) {
    const result = await read(page);
    // Records count too, as a loop may hide behind addresses that never repeat, such as those with a session in them.
    const marks = result.records.length > 0 ? [digest(result.records)] : [];
    if (marks.some((mark) => seen.has(mark))) return onStop?.(`${page.name} repeats an earlier page's records.`);
    yield { page, result };
    if (followed >= follow || result.next === null) return;

    if (page.url === undefined) return onStop?.(`${page.name} is no web page, so its next link is not followed.`);
    for (const mark of [page.url, ...marks]) seen.add(mark);
    const next = requestAddress(result.next, page.url);
    // The last page often links to itself, to "#" or to a script.
    if (!next || next.href === page.url) return;
    if (next.origin !== new URL(page.url).origin) {
      return onStop?.(`The next link of ${page.name} leads to another origin, ${next.origin}.`);
    }
    const from = page.name;
    if (!seen.has(next.href)) page = decoded(await web.fetch(next.href, { from: start, signal }));
    if (seen.has(page.url)) return onStop?.(`The next link of ${from} leads back to an earlier page.`);
    seen.add(next.href);
  }
}

function digest(records: readonly unknown[]): string {
  return createHash("sha256").update(JSON.stringify(records)).digest("base64");
}
