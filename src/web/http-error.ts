import { STATUS_CODES } from "node:http";
import { PagegramError } from "../errors.js";

/** The statuses that say "not now" rather than "no". */
export const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);

/** The server answered, but with no page. */
export class HttpError extends PagegramError {
  readonly status: number;

  constructor(url: URL, status: number) {
    const answer = `${status} ${STATUS_CODES[status] ?? ""}`.trim();
    super("fetch-failed", `${url.href}: the server answered ${answer}. ${adviceFor(url, status)}`);
    this.status = status;
  }
}

function adviceFor({ origin }: URL, status: number): string {
  if (status === 401 || status === 403) return `If it needs a login, start from ${origin} and send that with --header.`;
  return PASSING_STATUSES.has(status) ? "Try again later, or with a lower --rate." : "Check the address.";
}
