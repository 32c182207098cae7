import { PagegramError } from "../errors.js";
import { charsetOf } from "../io/decode.js";
import type { RawPage } from "../io/read.js";
import { version } from "../version.js";
import { mayHidePassword, namedAddress, requestAddress, withoutLogin } from "../io/address.js";
import { HttpError } from "./http-error.js";
import { Robots } from "./robots.js";
import type { WebSettings } from "./settings.js";
import { type Reply, Transport } from "./transport.js";

export interface FetchOptions {
  /** Makes this a followed link: the address that the user named, from which the walk to it began. */
  readonly from?: string | undefined;
  /** The origin that chose the address. No other origin gets the user's headers, or may be on a private network. */
  readonly stranger?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

interface Errand extends Pick<FetchOptions, "stranger"> {
  readonly named: string;
}

/** As in a browser. */
const MAX_REDIRECTS = 20;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

const PUBLIC_HEADERS = { "user-agent": `pagegram/${version}`, accept: "text/html,application/xhtml+xml,*/*;q=0.8" };

/** Decides where a request may go, and what it may carry there. */
export class Session {
  readonly #settings: WebSettings;
  readonly #transport: Transport;
  readonly #robots = new Robots();

  constructor(settings: WebSettings) {
    this.#settings = settings;
    this.#transport = new Transport(settings);
  }

  async fetch(address: string, options: FetchOptions): Promise<RawPage> {
    try {
      return await this.#fetch(address, options);
    } catch (error) {
      const isUnfetched = error instanceof PagegramError && ["fetch-failed", "private-host"].includes(error.code);
      if (isUnfetched && options.from === undefined && mayHidePassword(address)) throw discreet(error, address);
      throw error;
    }
  }

  async #fetch(
    address: string,
    { from, stranger, signal = new AbortController().signal }: FetchOptions,
  ): Promise<RawPage> {
    const start = namedAddress(address).url;
    const errand = { named: from ?? address, stranger };
    const getRules = (url: URL, shared: AbortSignal) => this.#get(url, errand, shared);
    const checkLink = async (url: URL): Promise<void> => {
      if (url.origin !== start.origin) {
        throw new PagegramError(
          "fetch-failed",
          `${start.href} redirects to another origin, ${url.origin}, where no link is followed. If it asks for a login, send that with --header.`,
        );
      }
      if (this.#settings.robots) this.#transport.paceOf(url).slowTo(await this.#robots.admit(url, getRules, signal));
    };
    const { url, status, headers, bytes } = await this.#get(
      start,
      errand,
      signal,
      from === undefined ? undefined : checkLink,
    );
    if (status >= 300) throw new HttpError(url, status);
    return { name: url.href, url: url.href, bytes, charset: charsetOf(headers.get("content-type")) };
  }

  /** Follows redirects. The user's headers go along only while they stay on the origin that the user `named`. */
  async #get(
    start: URL,
    { named, stranger }: Errand,
    signal: AbortSignal,
    check?: (url: URL) => Promise<void>,
  ): Promise<Reply & { url: URL }> {
    const { url: home, login } = namedAddress(named);
    const isStrange = ({ origin }: URL): boolean => stranger !== undefined && origin !== stranger;
    const own = Object.entries(isStrange(home) ? {} : this.#settings.headers).map(([name, value]) => [
      name.toLowerCase(),
      value,
    ]);
    let headers = { ...PUBLIC_HEADERS, ...login, ...Object.fromEntries(own) };
    for (let url = start, redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (url.origin !== home.origin) headers = PUBLIC_HEADERS;
      await check?.(url);
      const reply = await this.#transport.get({ url, headers, isPublicOnly: isStrange(url) }, signal);
      const location = reply.headers.get("location");
      if (!REDIRECT_STATUSES.has(reply.status) || location === null) return { ...reply, url };
      // Servers send UTF-8 here, and headers are read as Latin-1.
      const target = requestAddress(Buffer.from(location, "latin1").toString(), url.href);
      if (!target) throw new PagegramError("fetch-failed", `${url.href} redirects to no web page. Check the address.`);
      url = target;
    }
    throw new PagegramError(
      "fetch-failed",
      `${start.href} redirects more than ${MAX_REDIRECTS} times. If the site needs a cookie, send it with --header.`,
    );
  }
}

/** The fault, without the host, the port and the path. */
function discreet(error: PagegramError, address: string): PagegramError {
  const cause = error instanceof HttpError ? `the server answered ${error.status}` : "it cannot be fetched";
  return new PagegramError(
    error.code,
    `${withoutLogin(address)}: ${cause}. Percent-encode any /, ?, # or @ in a password. If it has none, write its last @ as %40 to be told more.`,
  );
}
