import { uniqueBy } from "../collections.js";
import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import { mayHidePassword, withoutLogin } from "../io/address.js";
import { type OpenSources, type SourceOptions, type Sources, sourceWebDefaults } from "../ontology/collect/sources.js";
import { originOf } from "../ontology/documents/location.js";
import { flag, number, oneOf, text, texts } from "./options.js";
import { type WebArguments, followingOptions, webClient } from "./web-options.js";

/** The options of every command that takes source descriptions. */
export const sourceOptions = {
  param: texts("A value for the sources' {name}, as name=value"),
  "meta-model": text("A JSON Schema that each ontology must satisfy"),
  deadline: number("The seconds after which a source is given up"),
  trust: flag("Let a description from the web name private hosts, and take any time"),
  ...followingOptions,
  timeout: { ...followingOptions.timeout, defaultDescription: `${sourceWebDefaults.timeout}` },
  retries: { ...followingOptions.retries, defaultDescription: `${sourceWebDefaults.retries}` },
} as const;

export const key = texts("An attribute that identifies a record, in place of the ontology's key");
export const language = oneOf(["xpath", "xql"], "The query's language. By default XPath, unless it is plainly XQL");

export interface SourceArguments extends WebArguments {
  readonly param?: readonly string[] | undefined;
  readonly key?: readonly string[] | undefined;
  readonly metaModel?: string | undefined;
  readonly deadline?: number | undefined;
  readonly trust?: boolean | undefined;
}

/** Opens the named descriptions with `open`, and gives the library's options with them. */
export async function namedSources(
  descriptions: readonly string[],
  given: SourceArguments,
  open: (sources: Sources, options: SourceOptions) => Promise<OpenSources>,
): Promise<{ opened: OpenSources; options: SourceOptions }> {
  const {
    param = [],
    key,
    metaModel,
    deadline,
    trust,
    timeout = sourceWebDefaults.timeout,
    retries = sourceWebDefaults.retries,
  } = given;
  const options = {
    params: Object.fromEntries(param.map(pairOf)),
    key,
    metaModel,
    deadline,
    trust,
    web: webClient({ ...given, timeout, retries }),
  };
  if (given.header) checkOneOrigin(descriptions);
  const opened = await open(descriptions, options);
  if (given.header) checkOneOrigin([...descriptions, ...opened.sources.map(({ address }) => address.outline)]);
  return { opened, options };
}

function pairOf(param: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(param) ?? [];
  if (!name) throw new PagegramError("bad-usage", `--param ${quote(param)} has no name. Write it as name=value.`);
  return [name.trim(), value!];
}

/** A header is mostly one site's secret. */
function checkOneOrigin(locations: readonly string[]): void {
  const sites = uniqueBy(locations.filter(originOf), originOf);
  if (sites.length <= 1) return;
  const origins = sites.map((site) => (mayHidePassword(site) ? withoutLogin(site) : originOf(site)));
  throw new PagegramError(
    "bad-usage",
    `--header would be sent to each of ${origins.join(", ")}. Read each site in a run of its own.`,
  );
}
