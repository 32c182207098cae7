import { unescape } from "node:querystring";
import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";

export function isWebAddress(location: string): boolean {
  return /^\s*https?:\/\//i.test(location);
}

/** No user has such a name, so what follows its colon is a port. */
const MACHINE = /^(?:localhost|[\d.]+|\[.*\]):\d+$/i;

/** Whether a password may have a / ? or # in it, and so be read as a port or a host, as in `me:12/x@host`. */
export function mayHidePassword(address: string): boolean {
  const [, authority = "", rest = ""] = /\/\/([^/\\?#]*)(.*)/s.exec(address) ?? [];
  return rest.includes("@") && authority.includes(":") && !MACHINE.test(authority);
}

/** An address without all that may be a user name or a password, fit to be shown. */
export function withoutLogin(address: string): string {
  return mayHidePassword(address) ? address.replace(/(?<=\/\/).*@/s, "…@") : address.replace(/(?<=\/\/)[^/?#]*@/, "");
}

/** The address that a request asks for: resolved, and with neither login nor fragment. Nothing if it is not http(s). */
export function requestAddress(link: string, base?: string): URL | undefined {
  const url = URL.parse(link, base);
  if (!url || !isWebAddress(url.href)) return undefined;
  url.username = url.password = url.hash = "";
  return url;
}

/** An address that the user named, and the header that stands for a login in it. */
export function namedAddress(address: string): { url: URL; login: Record<string, string> } {
  const url = requestAddress(address);
  if (!url) {
    throw new PagegramError(
      "bad-usage",
      `${withoutLogin(address)} is not a web address. Write it as https://host/path.`,
    );
  }
  const { username, password } = new URL(address);
  const secret = Buffer.from(unescape(`${username}:${password}`)).toString("base64");
  return { url, login: username || password ? { authorization: `Basic ${secret}` } : {} };
}

export function checkBaseUrl(baseUrl: string | undefined): void {
  if (baseUrl === undefined || URL.canParse(baseUrl)) return;
  throw new PagegramError(
    "bad-usage",
    `--base-url ${quote(withoutLogin(baseUrl))} is not a full address. Write it as https://host/path.`,
  );
}
