import type { LookupFunction } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { EnvHttpProxyAgent, type Headers, fetch } from "undici";
import { PagegramError } from "../errors.js";
import { bytesUpTo, unpacked } from "../io/bytes.js";
import { causeOf } from "../io/system-errors.js";
import { PASSING_STATUSES } from "./http-error.js";
import { Pace } from "./pace.js";
import { checkPublic, publicLookup } from "./private-hosts.js";
import type { WebSettings } from "./settings.js";

export interface Request {
  readonly url: URL;
  readonly headers: Record<string, string>;
  /** Whether a host on this machine or a private network is refused. */
  readonly isPublicOnly: boolean;
}

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** Empty unless the status is one of success. */
  readonly bytes: Buffer;
}

/** The faults of a connection that may pass. A bad certificate or an unknown host does not. */
const PASSING_FAULTS = /^(?:ECONN|EPIPE|ETIMEDOUT|EAI_AGAIN|E\w+UNREACH|UND_ERR_(?:SOCKET|RES_CONTENT|CONNECT))/;
/** In milliseconds. It doubles with each retry. */
const FIRST_PAUSE = 500;
/** In milliseconds. Rate limits mostly count by the minute; a longer silence looks like a hang. */
export const LONGEST_PAUSE = 120_000;

/** Makes single requests: in the host's turn, within the limits, and again where that may help. */
export class Transport {
  readonly #settings: WebSettings;
  readonly #dispatcher: EnvHttpProxyAgent;
  /** It has connections of its own, none of them private. */
  #publicDispatcher: EnvHttpProxyAgent | undefined;
  readonly #paces = new Map<string, Pace>();
  /** For each host that asked for more than the longest pause, the time at which it takes requests again. */
  readonly #closedUntil = new Map<string, number>();

  constructor(settings: WebSettings) {
    this.#settings = settings;
    this.#dispatcher = newDispatcher();
  }

  paceOf({ hostname }: URL): Pace {
    if (!this.#paces.has(hostname)) this.#paces.set(hostname, new Pace(1000 / this.#settings.rate));
    return this.#paces.get(hostname)!;
  }

  async get(request: Request, signal: AbortSignal): Promise<Reply> {
    const { url, isPublicOnly } = request;
    if (isPublicOnly) await checkPublic(url);
    for (let retry = 0; ; retry++) {
      const isLast = retry === this.#settings.retries;
      this.#checkOpen(url);
      await this.paceOf(url).turn(signal);
      // The host may have closed while we waited.
      this.#checkOpen(url);
      try {
        const reply = await this.#attempt(request, signal);
        if (!PASSING_STATUSES.has(reply.status)) return reply;
        this.#honourRetryAfter(url, reply);
        if (isLast) return reply;
      } catch (error) {
        signal.throwIfAborted();
        const cause = rootOf(error as Error);
        if (cause instanceof PagegramError) throw cause;
        const { message, mayPass } = this.#fault(cause);
        if (isLast || !mayPass) throw new PagegramError("fetch-failed", `${url.href}: ${message}`);
      }
      await sleep(Math.min(FIRST_PAUSE * 2 ** retry, LONGEST_PAUSE), undefined, { signal });
    }
  }

  async #attempt({ url, headers, isPublicOnly }: Request, signal: AbortSignal): Promise<Reply> {
    const { timeout, maxSize } = this.#settings;
    // AbortSignal.timeout would not do: inside AbortSignal.any, Node 20 may collect it before it fires.
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeout * 1000);
    try {
      const response = await fetch(url, {
        headers,
        redirect: "manual",
        dispatcher: isPublicOnly ? (this.#publicDispatcher ??= newDispatcher(publicLookup)) : this.#dispatcher,
        signal: AbortSignal.any([signal, deadline.signal]),
      });
      // A .gz file comes packed, with no Content-Encoding to say so.
      const body = response.ok && response.body ? await unpacked(response.body) : undefined;
      const bytes = body ? await bytesUpTo(maxSize * 1e6, body.stream) : Buffer.alloc(0);
      if (bytes) return { status: response.status, headers: response.headers, bytes };
      throw new PagegramError("page-too-large", `${url.href} has more than ${maxSize} MB. Raise --max-size.`);
    } finally {
      clearTimeout(timer);
      // This drops a body that was not read.
      deadline.abort();
    }
  }

  #fault(cause: NodeJS.ErrnoException): { message: string; mayPass: boolean } {
    if (cause.name === "AbortError") {
      return { message: `no whole answer within ${this.#settings.timeout} s. Raise --timeout.`, mayPass: true };
    }
    // OpenSSL's message is mostly the place in its source.
    const words = "reason" in cause ? `TLS failed: ${String(cause.reason)}` : causeOf(cause);
    return {
      message: `${words}. Check the address, the network and any proxy.`,
      mayPass: PASSING_FAULTS.test(String(cause.code)),
    };
  }

  /** The pause holds for the whole host, not just for the request that was turned away. */
  #honourRetryAfter(url: URL, { headers }: Reply): void {
    const asked = headers.get("retry-after") ?? "";
    // A date is read against the server's own clock.
    const now = Date.parse(headers.get("date") ?? "") || Date.now();
    const pause = /^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - now;
    if (pause > LONGEST_PAUSE) this.#closedUntil.set(url.hostname, Date.now() + pause);
    else if (pause > 0) this.paceOf(url).hold(pause);
    this.#checkOpen(url);
  }

  #checkOpen(url: URL): void {
    const seconds = Math.ceil(((this.#closedUntil.get(url.hostname) ?? 0) - Date.now()) / 1000);
    if (seconds <= 0) return;
    throw new PagegramError(
      "fetch-failed",
      `${url.href}: the server asks for a pause of ${seconds} s. Try again after that, with a lower --rate.`,
    );
  }
}

function newDispatcher(lookup?: LookupFunction): EnvHttpProxyAgent {
  try {
    // Our own timeout covers the whole exchange. Most proxies open tunnels for https alone.
    return new EnvHttpProxyAgent({
      headersTimeout: 0,
      bodyTimeout: 0,
      proxyTunnel: false,
      connect: lookup && { lookup },
    });
  } catch {
    throw new PagegramError("bad-usage", "HTTP_PROXY or HTTPS_PROXY is no address. Write it as http://host:port.");
  }
}

function rootOf(error: Error): Error {
  if (error.cause instanceof Error) return rootOf(error.cause);
  return error instanceof AggregateError ? error.errors[0] : error;
}
