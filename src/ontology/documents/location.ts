import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import { readPage } from "../../web/read-page.js";
import { isWebAddress, mayHidePassword, withoutLogin } from "../../io/address.js";
import { type Fetcher, WebClient } from "../../web/client.js";

/** The text of a description, an ontology or a grammar, and the file or address that it came from. */
export interface TextFile {
  readonly location: string;
  readonly text: string;
}

/** A scheme has two letters or more, as `C:` is a drive. */
const SCHEME = /^\s*[a-z][a-z\d+.-]+:/i;

export async function readTextFile(location: string, web?: Fetcher): Promise<TextFile> {
  const { name, url, html } = await readPage(location, web);
  return { location: url ?? name, text: html };
}

/** Where a reference in a description leads. One from the web leads to the web, and never to a file. */
export function resolveLocation(reference: string, description: string): string {
  const refuse = (why: string) =>
    new PagegramError("bad-source", `${description}: ${quote(withoutLogin(reference))} ${why}`);
  if (isWebAddress(description) || isWebAddress(reference)) {
    const url = URL.parse(reference, isWebAddress(description) ? description : undefined);
    // A full address stays as it was written, which shows where a password may be.
    if (url && isWebAddress(url.href))
      return mayHidePassword(reference) && isWebAddress(reference) ? reference : url.href;
    throw refuse("is no http(s) address. A description from the web can name no local file.");
  }
  if (SCHEME.test(reference)) {
    try {
      return fileURLToPath(reference);
    } catch {
      throw refuse("is neither a file of this machine nor an http(s) address.");
    }
  }
  // A description that was written on Windows works everywhere.
  const path = reference.replaceAll("\\", "/");
  if (isAbsolute(path)) return path;
  const joined = join(dirname(description), path);
  return joined === "-" ? "./-" : joined;
}

/** `web` holds the user's headers, which are only for the origins of the addresses that the user `named`. */
export function clientFor(location: string, named: readonly string[], web: WebClient | undefined): WebClient {
  return web && named.some((one) => originOf(one) === originOf(location)) ? web : new WebClient();
}

/** A location with the login of the address that the user `named`, if both are on one origin. */
export function withLoginOf(named: string, location: string): string {
  if (!isWebAddress(location) || originOf(location) !== originOf(named)) return location;
  const [url, { username, password }] = [new URL(location), new URL(named)];
  return url.username ? location : Object.assign(url, { username, password }).href;
}

export function originOf(location: string): string | undefined {
  return isWebAddress(location) ? URL.parse(location)?.origin : undefined;
}
