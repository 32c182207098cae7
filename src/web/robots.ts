import { once } from "node:events";
import robotsParser from "robots-parser";
import { PagegramError } from "../errors.js";
import { HttpError } from "./http-error.js";
import { LONGEST_PAUSE, type Reply } from "./transport.js";

// The package's types claim a default export that its CommonJS module does not have.
const parse = robotsParser as unknown as typeof robotsParser.default;
type Rules = ReturnType<typeof parse>;
type Get = (url: URL, signal: AbortSignal) => Promise<Reply>;

interface Copy {
  readonly rules: Promise<Rules>;
  readonly stop: AbortController;
  readonly expires: number;
  waiting: number;
  isRead: boolean;
}

const AGENT = "pagegram";
/** In milliseconds: the day for which RFC 9309 lets a copy be used. */
const MAX_AGE = 86_400_000;
const OVERRIDE = "If the site's owner agrees, add --no-robots.";

/** The robots.txt of each origin. */
export class Robots {
  readonly #known = new Map<string, Copy>();

  /** Throws unless `url` may be fetched. Gives the milliseconds that its site wants between requests. */
  async admit(url: URL, get: Get, signal: AbortSignal): Promise<number> {
    const rules = await this.#rulesOf(url.origin, get, signal).catch((error: unknown) => {
      if (!(error instanceof PagegramError)) throw error;
      throw disallowed(url, `its site's rules cannot be read: ${error.message}`);
    });
    if (rules.isDisallowed(url.href, AGENT)) throw disallowed(url, `robots.txt forbids it. ${OVERRIDE}`);
    const delay = (rules.getCrawlDelay(AGENT) ?? 0) * 1000;
    if (delay > LONGEST_PAUSE) throw disallowed(url, `robots.txt asks for ${delay / 1000} s a page. ${OVERRIDE}`);
    return delay;
  }

  /** All callers share one request, which ends early only when the last of them has given up. */
  async #rulesOf(origin: string, get: Get, signal: AbortSignal): Promise<Rules> {
    signal.throwIfAborted();
    let copy = this.#known.get(origin);
    if (!copy || copy.expires <= Date.now()) this.#known.set(origin, (copy = request(origin, get)));
    const done = new AbortController();
    const givenUp = once(signal, "abort", { signal: done.signal }).then(() => Promise.reject(signal.reason));
    copy.waiting++;
    try {
      return await Promise.race([copy.rules, givenUp]);
    } finally {
      done.abort();
      if (--copy.waiting === 0 && !copy.isRead) {
        copy.stop.abort();
        this.#known.delete(origin);
      }
    }
  }
}

function request(origin: string, get: Get): Copy {
  const url = new URL("/robots.txt", origin);
  const stop = new AbortController();
  const rules = get(url, stop.signal).then(({ status, bytes }) => {
    // A missing file allows everything. A failing server allows nothing.
    if (status >= 500 || status === 429) throw new HttpError(url, status);
    copy.isRead = true;
    return parse(url.href, bytes.toString());
  });
  const copy: Copy = { rules, stop, expires: Date.now() + MAX_AGE, waiting: 0, isRead: false };
  return copy;
}

function disallowed(url: URL, reason: string): PagegramError {
  return new PagegramError("robots-disallowed", `${url.href} is not followed, as ${reason}`);
}
