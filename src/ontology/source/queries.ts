import { PagegramError } from "../../errors.js";
import type { Query } from "../query/query.js";
import type { QueryDescription } from "./description.js";
import type { TimeLimit } from "./time-limit.js";

/** `purpose` names the query in errors. */
export type QueryCompiler = (query: QueryDescription, purpose: string) => Promise<Query>;

/** Compiles the queries of one description. The engine is loaded only if there is one. */
export function queryCompiler(location: string, time: TimeLimit): QueryCompiler {
  return async ({ xpath, xql }, purpose) => {
    const { Query } = await import("../query/query.js");
    return time.run(() => {
      try {
        return xpath === undefined ? Query.compile(xql!, "xql") : Query.compile(xpath, "xpath");
      } catch (error) {
        throw error instanceof PagegramError
          ? new PagegramError(error.code, `${location}: ${purpose}: ${error.message}`)
          : error;
      }
    });
  };
}
