// The validator, the parsers and the query engine are loaded by the first call that needs them.
import type * as serving from "./agents/mcp.js";
import type * as watching from "./agents/watch.js";
import type * as collecting from "./collect/collect.js";
import type * as ontologies from "./model/load.js";
import type * as pages from "./source/read-page.js";
import type * as sources from "./source/load.js";
import type { QueryLanguage } from "./query/query.js";
import type { Scalar } from "./model/model.js";

export { eventLog } from "./agents/event-log.js";
export type { WatchEvent } from "./agents/journal.js";
export type { McpOptions } from "./agents/mcp.js";
export type { WatchOptions } from "./agents/watch.js";
export type { CollectOptions } from "./collect/collect.js";
export type { DataSet } from "./collect/data-set.js";
export type { CollectedRecord, SourceProblem } from "./collect/records.js";
export type { OntologyOptions } from "./model/load.js";
export type { DataType, Entity, Member, Ontology, TypedValues } from "./model/model.js";
export { ontologyTypes } from "./model/typescript.js";
export type { QueryLanguage } from "./query/query.js";
export type { SourceDescription } from "./source/description.js";
export type { LoadOptions } from "./source/load.js";
export type { Source } from "./source/source.js";

export const loadOntology: typeof ontologies.loadOntology = async (...given) =>
  (await import("./model/load.js")).loadOntology(...given);

export const loadSource: typeof sources.loadSource = async (...given) =>
  (await import("./source/load.js")).loadSource(...given);

export const readSourcePage: typeof pages.readSourcePage = async (...given) =>
  (await import("./source/read-page.js")).readSourcePage(...given);

export const collect: typeof collecting.collect = async (...given) =>
  (await import("./collect/collect.js")).collect(...given);

export const lookUp: typeof collecting.lookUp = async (...given) =>
  (await import("./collect/collect.js")).lookUp(...given);

export const watch: typeof watching.watch = async (...given) => (await import("./agents/watch.js")).watch(...given);

export const serveMcp: typeof serving.serveMcp = async (...given) =>
  (await import("./agents/mcp.js")).serveMcp(...given);

/** Any page as well-formed XML: the tree that queries run on. */
export async function htmlToXml(html: string): Promise<string> {
  return (await import("./query/page-tree.js")).htmlToXml(html);
}

/** Compiles XQL to standard XPath 3.1. */
export async function xqlToXPath(query: string): Promise<string> {
  return (await import("./query/xql.js")).xqlToXPath(query);
}

/** The text of each node that a query selects in a page, or the values that it works out. */
export async function queryPage(html: string, query: string, language?: QueryLanguage): Promise<Scalar[]> {
  const [{ Query }, { pageTree }] = await Promise.all([import("./query/query.js"), import("./query/page-tree.js")]);
  return Query.compile(query, language)
    .run(pageTree(html).document)
    .map(({ value }) => value);
}
