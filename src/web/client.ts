import type { RawPage } from "../io/read.js";
import type { FetchOptions, Session } from "./session.js";
import { type WebOptions, type WebSettings, webSettings } from "./settings.js";

export type Fetcher = Pick<WebClient, "fetch">;

/**
 * Fetches pages. Make one and keep it: it holds each host's rate limit, robots.txt and connections.
 * It needs no closing, and loads no network code until it is used.
 */
export class WebClient {
  readonly #settings: WebSettings;
  #session: Promise<Session> | undefined;

  constructor(options: WebOptions = {}) {
    this.#settings = webSettings(options);
  }

  async fetch(address: string, options: FetchOptions = {}): Promise<RawPage> {
    this.#session ??= import("./session.js").then(({ Session }) => new Session(this.#settings));
    return (await this.#session).fetch(address, options);
  }
}

/** Fetches what the origin `stranger` asks for, if one is given: see `FetchOptions`. */
export function onBehalfOf(stranger: string | undefined, web: WebClient): Fetcher {
  return { fetch: (address, options) => web.fetch(address, { ...options, stranger }) };
}
