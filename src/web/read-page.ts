import { isWebAddress } from "../io/address.js";
import { nameOf, readBytes } from "../io/files.js";
import { type Page, decoded } from "../io/read.js";
import { type Fetcher, WebClient } from "./client.js";

/** Reads a file, standard input for `-`, or an http(s) address. Give one `web` to all calls, to share its rate limit. */
export async function readPage(location: string, web: Fetcher = new WebClient(), signal?: AbortSignal): Promise<Page> {
  if (isWebAddress(location)) return decoded(await web.fetch(location, { signal }));
  return decoded({ name: nameOf(location), bytes: await readBytes(location) });
}
