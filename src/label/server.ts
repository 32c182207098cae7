import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { PagegramError } from "../errors.js";
import type { Grammar } from "../grammar/grammar.js";
import type { Page } from "../io/read.js";
import { causeOf } from "../io/system-errors.js";
import { checkReplaceable } from "../io/write.js";
import type { WebClient } from "../web/client.js";
import type { MappingOptions } from "./mapping/mapper.js";
import { routes } from "./routes.js";
import { LabelSession } from "./session.js";

export interface LabelOptions {
  /** The file that Save writes. */
  readonly out: string;
  /** Lets Save replace a file that is not pagegram's own. */
  readonly force?: boolean | undefined;
  /** The grammar to open, instead of a proposal. */
  readonly grammar?: Grammar | undefined;
  /** Whether that grammar holds edits by hand, so that only `force` may replace what Save writes. */
  readonly edited?: boolean | undefined;
  readonly mapping?: MappingOptions | undefined;
  /** The default is a free one. */
  readonly port?: number | undefined;
  /** Fetches the further pages that the user asks for, if they are on the origin of an address in `named`. */
  readonly web?: WebClient | undefined;
  /** The addresses that the user gave, before any redirect. Other origins get none of the headers of `web`. */
  readonly named?: readonly string[] | undefined;
  /** Is told the files that each Save wrote. */
  readonly onSave?: ((paths: string[]) => void) | undefined;
}

export interface LabelServer {
  /** The address to open. It holds the token. */
  readonly url: string;
  /** Leads there only once, and so may stand in a command line. */
  readonly oneTimeUrl: string;
  close(): Promise<void>;
}

/** Serves the labelling page on this machine alone. */
export async function serveLabelling(pages: readonly Page[], options: LabelOptions): Promise<LabelServer> {
  const { port = 0 } = options;
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new PagegramError("bad-usage", "The port must be a whole number from 0 to 65535.");
  // Save would refuse too, but only after the work is done.
  if (!options.force) await checkReplaceable({ path: options.out, text: "" });
  const secrets = { token: randomBytes(16).toString("hex"), ticket: randomBytes(16).toString("hex") };
  const mapper =
    options.mapping &&
    pages[0] &&
    new (await import("./mapping/mapper.js")).Mapper(pages[0], options.out, options.mapping);
  const session = new LabelSession(pages, { grammar: options.grammar, edited: options.edited, adapt: mapper?.adapt });
  const app = routes(secrets, { session, mapper }, pages, options);
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    throw new PagegramError(
      "cannot-serve",
      `Port ${port} cannot be used: ${causeOf(error)}. Choose another --port, or leave it out.`,
    );
  }
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/${secrets.token}/`,
    oneTimeUrl: `${origin}/${secrets.ticket}/`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
