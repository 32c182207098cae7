import type { Target } from "../compile.js";
import { PagegramError } from "../errors.js";
import type { Grammar } from "../grammar/grammar.js";
import { checkBaseUrl, isWebAddress } from "../io/address.js";
import type { WebClient } from "../web/client.js";
import { SOURCE_FIELD } from "./work.js";

export interface BatchOptions {
  /** The default is `ts`. */
  readonly target?: Target | undefined;
  /** The address to resolve links against, instead of each page's own. */
  readonly baseUrl?: string | undefined;
  /** Adds to each record the file or address of its page, as `_source`. */
  readonly source?: boolean | undefined;
  /** How many next links to follow from each address. */
  readonly follow?: number | undefined;
  readonly web?: WebClient | undefined;
  /** By default one, and all cores once that pays. */
  readonly threads?: number | undefined;
  /** The address of a Redis server, through which workers are given the pages. */
  readonly queue?: string | undefined;
  /** Is told of what is no fault but may surprise: a link that is not followed, or a queue with no worker. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

export function checkOptions(grammar: Grammar, locations: readonly string[], options: BatchOptions): void {
  const { baseUrl, source, follow = 0, threads, queue } = options;
  const refuse = (message: string): never => {
    throw new PagegramError("bad-usage", message);
  };
  checkBaseUrl(baseUrl);
  if (source && grammar.fields.some(({ name }) => name === SOURCE_FIELD)) {
    refuse(`--source adds the field ${SOURCE_FIELD}, which the grammar has already. Rename that one.`);
  }
  if (queue !== undefined && threads !== undefined) refuse("With --queue, give --threads to each worker instead.");
  if (follow === 0) return;
  if (!(follow > 0 && Math.floor(follow) === follow)) refuse("--follow takes a whole number of links, 0 or more.");
  if (!("next" in grammar && grammar.next.length > 0))
    refuse("--follow needs a grammar with a next rule. Learn one with --next.");
  if (!locations.some(isWebAddress)) refuse("--follow starts from a page on the web. Give its address.");
  if (baseUrl !== undefined) refuse("--follow resolves links against each page's own address. Leave out --base-url.");
}
