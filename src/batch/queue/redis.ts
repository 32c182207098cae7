import type { Redis } from "ioredis";
import { PagegramError } from "../../errors.js";
import { causeOf } from "../../io/system-errors.js";
import { optionalPackage } from "../../optional-package.js";
import { version } from "../../version.js";

/** Another version of pagegram may read a page otherwise, so each has a queue of its own. */
export const QUEUE_NAME = `pagegram-${version}`;

/** In milliseconds between attempts to connect again. */
const RECONNECT_PAUSE = 1000;
/** In milliseconds. A server that is not Redis may accept the connection and then say nothing. */
const CONNECT_TIMEOUT = 10_000;

/** How long a command waits for Redis. Without a limit, it waits for ever. */
export interface Limits {
  /** The attempts to get a broken connection back, which take a second each. */
  readonly retries?: number;
  /** In milliseconds, since a frozen server keeps the connection open. */
  readonly answerTime?: number;
}

export interface Connection {
  readonly bullmq: typeof import("bullmq");
  readonly redis: Redis;
  /** The server's address with no password in it. */
  readonly name: string;
  /** Ends the connection, and all attempts to get it or a copy of it back. */
  hangUp(this: void): void;
}

/** Fails at once if Redis is not there. */
export async function connect(address: string, { retries, answerTime }: Limits = {}): Promise<Connection> {
  const url = URL.parse(address);
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || !/^\/?\d*$/.test(url.pathname)) {
    throw new PagegramError(
      "bad-usage",
      "--queue is no Redis address. Write it as redis://host:port or rediss://host:port.",
    );
  }
  const name = `${url.protocol}//${url.host}${url.pathname}`;
  const loading = Promise.all([import("bullmq"), import("ioredis")]);
  const [bullmq, { Redis }] = await optionalPackage(loading, "A queue", "bullmq ioredis");
  let isWanted = true;
  const redis = new Redis(url.href, {
    password: process.env["PAGEGRAM_QUEUE_PASSWORD"],
    lazyConnect: true,
    maxRetriesPerRequest: retries ?? null,
    ...(answerTime !== undefined && { commandTimeout: answerTime }),
    retryStrategy: () => (isWanted ? RECONNECT_PAUSE : null),
  });
  // A worker that is closed during an outage opens its copy of the connection once more, and no longer listens to it.
  const duplicate = redis.duplicate.bind(redis);
  redis.duplicate = ((options) => duplicate(options).on("error", () => undefined)) as typeof duplicate;
  const hangUp = (): void => {
    isWanted = false;
    redis.disconnect();
  };

  // The cause comes as an event, and `connect` says only that the connection is closed.
  let cause: unknown;
  redis.on("error", (error) => (cause = error));
  const deadline = setTimeout(hangUp, CONNECT_TIMEOUT);
  await redis.connect().catch((error: unknown) => (cause ??= error));
  clearTimeout(deadline);
  if (cause === undefined) return { bullmq, redis, name, hangUp };
  hangUp();
  throw queueFault(name, cause);
}

export function queueFault(name: string, error: unknown): PagegramError {
  const cause =
    (error as Error).name === "MaxRetriesPerRequestError"
      ? "the connection broke, and did not come back"
      : causeOf(error instanceof AggregateError ? error.errors[0] : error).replace(/\.$/, "");
  const advice = /^(?:NOAUTH|WRONGPASS)/.test(cause) ? "Check the password." : "Check that Redis runs there.";
  return new PagegramError("queue-failed", `${name}: ${cause}. ${advice}`);
}
