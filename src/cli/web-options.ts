import { WebClient } from "../web/client.js";
import { type WebOptions, webDefaults } from "../web/settings.js";
import { number, texts } from "./options.js";

const group = "For a PAGE on the web:";
const setting = (describe: string, usual: number) => ({ ...number(describe), defaultDescription: `${usual}`, group });

/** The options of every command that takes a URL. */
export const webOptions = {
  header: { ...texts('A header for the sites that you name, as "Name: value"'), group },
  timeout: setting("The seconds that one attempt may take", webDefaults.timeout),
  retries: setting("How often to try again", webDefaults.retries),
  rate: setting("The most requests a second to one host", webDefaults.rate),
  "max-size": setting("The most megabytes in a response", webDefaults.maxSize),
} as const;

/** The options of every command that also follows links. */
export const followingOptions = {
  ...webOptions,
  robots: { type: "boolean", default: true, describe: "Obey robots.txt when following links", group },
} as const;

export interface WebArguments extends Omit<WebOptions, "headers"> {
  readonly header?: readonly string[] | undefined;
}

export function webClient({ header = [], timeout, retries, rate, maxSize, robots }: WebArguments): WebClient {
  const headers = new Map<string, string>();
  for (const line of header) {
    const [, typed = "", value = ""] = /^([^:]*):(.*)$/s.exec(line) ?? [];
    const name = typed.trim().toLowerCase();
    const earlier = headers.has(name) ? headers.get(name) + (name === "cookie" ? "; " : ", ") : "";
    headers.set(name, earlier + value.trim());
  }
  return new WebClient({ headers: Object.fromEntries(headers), timeout, retries, rate, maxSize, robots });
}
