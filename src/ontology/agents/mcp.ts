import type { CallToolResult, Transport } from "@modelcontextprotocol/server";
import { PagegramError } from "../../errors.js";
import { optionalPackage } from "../../optional-package.js";
import { version } from "../../version.js";
import { collectFrom } from "../collect/collect.js";
import { type OpenSources, type SourceOptions, type Sources, openAllSources } from "../collect/sources.js";
import type { Schema } from "../documents/schemas.js";
import type { TypedValues } from "../model/model.js";
import { recordSchema } from "../model/record-schema.js";
import type { Params } from "../source/address.js";
import type { Source } from "../source/source.js";

export interface McpOptions extends Omit<SourceOptions, "key" | "signal"> {
  /** One of the SDK's transports, in place of standard input and output. */
  readonly transport?: unknown;
}

export interface McpServing {
  close(): Promise<void>;
}

/** The longest name of a tool that all clients take. */
const MAX_NAME = 64;

/** Offers each source as a tool of the Model Context Protocol. What `params` fixes is no input of any tool. */
export async function serveMcp(sources: Sources, options: McpOptions = {}): Promise<McpServing> {
  return serveOpen(await openAllSources(sources, options), options);
}

export async function serveOpen(
  { sources, web }: OpenSources,
  { transport, deadline, params: fixed = {} }: McpOptions,
): Promise<McpServing> {
  const [{ McpServer, fromJsonSchema }, { serveStdio }] = await optionalPackage(
    Promise.all([import("@modelcontextprotocol/server"), import("@modelcontextprotocol/server/stdio")]),
    "pagegram mcp",
    "@modelcontextprotocol/server",
  );

  const call = async (source: Source, given: Params, signal: AbortSignal): Promise<CallToolResult> => {
    try {
      const options = { params: { ...given, ...fixed }, merge: false, deadline, signal };
      const data = await collectFrom<TypedValues>({ sources: [source], problems: [], web }, options);
      const problems = data.problems.map(({ code, message }) => ({ code, message }));
      const structuredContent = { records: data.records.map(({ values }) => values), problems };
      const isError = data.records.length === 0 && problems.length > 0;
      return { content: [{ type: "text", text: JSON.stringify(structuredContent) }], structuredContent, isError };
    } catch (error) {
      if (!(error instanceof PagegramError)) throw error;
      return { content: [{ type: "text", text: `${error.message} [${error.code}]` }], isError: true };
    }
  };

  const newServer = () => {
    const server = new McpServer({ name: "pagegram", version });
    for (const [name, source] of toolNames(sources)) {
      const tool = {
        title: source.name,
        description: source.description.description ?? `Reads the ${source.entity.name} records of ${source.name}.`,
        inputSchema: fromJsonSchema<Params>(inputSchema(source, fixed)),
        outputSchema: fromJsonSchema(outputSchema(source)),
        annotations: { readOnlyHint: true, openWorldHint: true },
      };
      server.registerTool(name, tool, (given, { mcpReq }) => call(source, given, mcpReq.signal));
    }
    return server;
  };
  return serveStdio(newServer, { transport: transport as Transport | undefined });
}

function toolNames(sources: readonly Source[]): Map<string, Source> {
  const tools = new Map<string, Source>();
  for (const source of sources) {
    const stem = source.name.replace(/[^\w-]+/g, "_");
    let name = stem.slice(-MAX_NAME);
    for (let number = 2; tools.has(name); number++) name = `${stem}_${number}`.slice(-MAX_NAME);
    tools.set(name, source);
  }
  return tools;
}

function inputSchema({ address }: Source, fixed: Params): Schema {
  const open = address.parameters.filter(({ name }) => !Object.hasOwn(fixed, name));
  return {
    type: "object",
    properties: Object.fromEntries(open.map(({ name, ...declared }) => [name, { type: "string", ...declared }])),
    required: open.filter((parameter) => parameter.default === undefined).map(({ name }) => name),
    additionalProperties: false,
  };
}

function outputSchema({ ontology, entity }: Source): Schema {
  const problem = {
    type: "object",
    properties: { code: { type: "string" }, message: { type: "string" } },
    required: ["code", "message"],
  };
  return {
    type: "object",
    properties: {
      records: { type: "array", items: recordSchema(ontology, entity) },
      problems: { type: "array", items: problem, description: "Why the records may be incomplete or wrong." },
    },
    required: ["records", "problems"],
  };
}
