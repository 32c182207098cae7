import type * as serving from "./server.js";
import type { LabelSession } from "./session.js";

export type { Action as LabelAction, View as LabelView } from "./protocol.js";
export type { MappingOptions } from "./mapping/mapper.js";
export type { LabelOptions, LabelServer } from "./server.js";
export type { LabelSession, SessionOptions as LabelSessionOptions } from "./session.js";

/** Serves the labelling page on this machine alone. */
export const serveLabelling: typeof serving.serveLabelling = async (...given) =>
  (await import("./server.js")).serveLabelling(...given);

/** What the labelling page does, for an interface of your own. */
export async function startLabelling(...given: ConstructorParameters<typeof LabelSession>): Promise<LabelSession> {
  return new (await import("./session.js")).LabelSession(...given);
}
