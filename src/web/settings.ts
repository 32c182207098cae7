import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";

export interface WebOptions {
  /** Sent only to the origin of an address that you name, never to one that it redirects to. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** The seconds that one attempt may take, download included. */
  readonly timeout?: number | undefined;
  /** How often a request that may yet succeed is made again. */
  readonly retries?: number | undefined;
  /** The most requests a second to one host. */
  readonly rate?: number | undefined;
  /** The most megabytes that a response may unpack to. */
  readonly maxSize?: number | undefined;
  /** Whether robots.txt is obeyed when following links. */
  readonly robots?: boolean | undefined;
}

export type WebSettings = { readonly [Name in keyof WebOptions]-?: NonNullable<WebOptions[Name]> };

export const webDefaults: WebSettings = {
  headers: {},
  // Slow sites answer within this, and a dead one does not hold up a batch for long.
  timeout: 30,
  // With the pauses between them, these outlast a server's restart.
  retries: 2,
  // No faster than a person who clicks through a list.
  rate: 2,
  // Twice the largest pages that users bring.
  maxSize: 100,
  robots: true,
};

/** In seconds. A timer cannot run for more than 24 days. */
const MAX_TIMEOUT = 2_000_000;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;

/** Fills in the defaults, and refuses what makes no sense. */
export function webSettings(options: WebOptions): WebSettings {
  const {
    headers = webDefaults.headers,
    timeout = webDefaults.timeout,
    retries = webDefaults.retries,
    rate = webDefaults.rate,
    maxSize = webDefaults.maxSize,
    robots = webDefaults.robots,
  } = options;
  demand(timeout > 0, "--timeout takes a number of seconds above 0.");
  demand(Number.isInteger(retries) && retries >= 0, "--retries takes a whole number, 0 or more.");
  demand(rate >= 1 / MAX_TIMEOUT, "--rate takes a number of requests a second above 0.");
  demand(maxSize > 0, "--max-size takes a number of megabytes above 0.");
  for (const [name, value] of Object.entries(headers)) {
    // What was typed may be a secret, so no message repeats more than a sound name.
    demand(HEADER_NAME.test(name), 'A header has no valid name. Write it as "Name: value".');
    demand(name.toLowerCase() !== "host", "The Host header cannot be set. Put the host in the address.");
    demand(
      HEADER_VALUE.test(value),
      `The header ${quote(name)} holds a line break or a character beyond Latin-1. Percent-encode it.`,
    );
  }
  return { headers, timeout: Math.min(timeout, MAX_TIMEOUT), retries, rate, maxSize, robots };
}

function demand(holds: boolean, message: string): void {
  if (!holds) throw new PagegramError("bad-usage", message);
}
