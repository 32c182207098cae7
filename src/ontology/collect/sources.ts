import { type ErrorCode, PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import { withoutLogin } from "../../io/address.js";
import { WebClient } from "../../web/client.js";
import { findKey } from "../model/attributes.js";
import type { Params } from "../source/address.js";
import { type LoadOptions, SourceLoader } from "../source/load.js";
import type { Source } from "../source/source.js";
import type { SourceProblem } from "./records.js";

/** Descriptions, each a file, an address, or what `loadSource` made of one. */
export type Sources = string | Source | readonly (string | Source)[];

export interface SourceOptions extends LoadOptions {
  /** Values for the descriptions' `{parameters}`. */
  readonly params?: Params | undefined;
  /** The attributes that identify a record, in place of those that the ontology or a description names. */
  readonly key?: string | readonly string[] | undefined;
  /** The seconds after which a source is given up, with the pages that it has given by then. */
  readonly deadline?: number | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Less patient than for a batch, as someone waits for the answer: a dead site costs half a minute. */
export const sourceWebDefaults = { timeout: 15, retries: 1 } as const;

export interface OpenSources {
  readonly sources: Source[];
  /** For the descriptions that could not be loaded. */
  readonly problems: SourceProblem[];
  readonly web: WebClient;
}

/** Loads each description once, and gives each source a name of its own. */
export async function openSources(named: Sources, options: SourceOptions): Promise<OpenSources> {
  const { web = new WebClient(sourceWebDefaults), key, params = {}, deadline } = options;
  if (deadline !== undefined && !(deadline > 0))
    throw new PagegramError("bad-usage", "--deadline takes a number of seconds above 0.");
  const loader = new SourceLoader({ ...options, web });
  const outcomes = await Promise.all(
    [...new Set([named].flat())].map(async (one) =>
      typeof one === "string" ? loader.load(one).catch((error) => problemOf(error, one)) : one,
    ),
  );
  const loaded = outcomes.filter((outcome) => "mappings" in outcome);
  const problems = outcomes.filter((outcome) => "code" in outcome);

  const known = new Set(loaded.flatMap(({ address }) => address.parameters.map(({ name }) => name)));
  const unknown = Object.keys(params).find((name) => !known.has(name));
  if (unknown !== undefined && problems.length === 0) {
    const advice = known.size > 0 ? `They have: ${[...known].join(", ")}.` : "Leave it out.";
    throw new PagegramError("bad-usage", `No source has the parameter ${quote(unknown)}. ${advice}`);
  }
  const counts = new Map<string, number>();
  for (const { name } of loaded) counts.set(name, (counts.get(name) ?? 0) + 1);
  const sources = loaded.map((source) => {
    const refuse = (why: string) => new PagegramError("bad-usage", `${source.location}: ${why}`);
    const name = counts.get(source.name) === 1 ? source.name : source.location;
    return { ...source, name, key: key === undefined ? source.key : findKey(source.attributes, [key].flat(), refuse) };
  });
  return { sources, problems, web };
}

/** For what runs unattended: a description that cannot be loaded is an error from the start. */
export async function openAllSources(named: Sources, options: SourceOptions): Promise<OpenSources> {
  const opened = await openSources(named, options);
  if (opened.problems.length > 0) throw errorOf(opened.problems);
  return opened;
}

export function problemOf(error: unknown, source: string): SourceProblem {
  if (!(error instanceof PagegramError)) throw error;
  return { source: withoutLogin(source), code: error.code, message: error.message };
}

export function errorOf(problems: readonly SourceProblem[]): PagegramError {
  return new PagegramError(problems[0]!.code as ErrorCode, problems.map(({ message }) => message).join("\n"));
}
