import robotsParser from "robots-parser";
import { PagegramError } from "../errors.js";
import { HttpError } from "./http-error.js";
import { LONGEST_PAUSE, type Reply } from "./transport.js";

// The package's types claim a default export that its CommonJS module does not have.
const parse = robotsParser as unknown as typeof robotsParser.default;
type Rules = ReturnType<typeof parse>;

const AGENT = "pagegram";
/** In milliseconds: the day for which RFC 9309 lets a copy be used. */
const MAX_AGE = 86_400_000;
const OVERRIDE = "If the site's owner agrees, add --no-robots.";

/** The robots.txt of each origin. */
export class Robots {
  readonly #known = new Map<string, { rules: Promise<Rules>; expires: number }>();

  /** Throws unless `url` may be fetched. Gives the milliseconds that its site wants between requests. */
  async admit(url: URL, get: (url: URL) => Promise<Reply>): Promise<number> {
    const rules = await this.#rulesOf(url.origin, get).catch((error: unknown) => {
      this.#known.delete(url.origin);
      if (!(error instanceof PagegramError)) throw error;
      throw disallowed(url, `its site's rules cannot be read: ${error.message}`);
    });
    if (rules.isDisallowed(url.href, AGENT)) throw disallowed(url, `robots.txt forbids it. ${OVERRIDE}`);
    const delay = (rules.getCrawlDelay(AGENT) ?? 0) * 1000;
    if (delay > LONGEST_PAUSE) throw disallowed(url, `robots.txt asks for ${delay / 1000} s a page. ${OVERRIDE}`);
    return delay;
  }

  #rulesOf(origin: string, get: (url: URL) => Promise<Reply>): Promise<Rules> {
    const known = this.#known.get(origin);
    if (known && known.expires > Date.now()) return known.rules;
    const url = new URL("/robots.txt", origin);
    const rules = get(url).then(({ status, bytes }) => {
      // A missing file allows everything. A failing server allows nothing.
      if (status >= 500 || status === 429) throw new HttpError(url, status);
      return parse(url.href, bytes.toString());
    });
    this.#known.set(origin, { rules, expires: Date.now() + MAX_AGE });
    return rules;
  }
}

function disallowed(url: URL, reason: string): PagegramError {
  return new PagegramError("robots-disallowed", `${url.href} is not followed, as ${reason}`);
}
