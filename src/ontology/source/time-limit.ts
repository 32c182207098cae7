import { Script, createContext } from "node:vm";
import { PagegramError } from "../../errors.js";

/** In milliseconds. A timer cannot run for longer. */
export const LONGEST_TIMER = 2 ** 31 - 1;
/** In seconds. The queries on a table of ten thousand rows take about one. */
const UNTRUSTED_TIME = 10;

// No timer can interrupt a query or a regular expression, but the time limit of a script can.
const script = new Script("work()");
let context: { work?: () => unknown } | undefined;

/** The time that some pieces of synchronous work may take together. */
export class TimeLimit {
  #left: number;
  readonly #message: string;

  constructor(seconds: number, message: string) {
    this.#left = seconds * 1000;
    this.#message = message;
  }

  /** For loading a description, or for one page of it. Only one from the web that is not trusted has a limit. */
  static of(location: string, stranger: string | undefined): TimeLimit {
    return new TimeLimit(
      stranger === undefined ? Infinity : UNTRUSTED_TIME,
      `${location} takes more than the ${UNTRUSTED_TIME} s that a description from the web has. If you have read it, add --trust.`,
    );
  }

  /** Whichever ends first. */
  or(other: TimeLimit | undefined): TimeLimit {
    return other && other.#left < this.#left ? other : this;
  }

  /** Throws `source-too-slow` when the time is up. */
  run<T>(work: () => T): T {
    if (this.#left === Infinity) return work();
    const start = performance.now();
    context ??= createContext();
    context.work = work;
    try {
      return script.runInContext(context, {
        timeout: Math.min(Math.max(1, Math.ceil(this.#left)), LONGEST_TIMER),
      }) as T;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new PagegramError("source-too-slow", this.#message);
    } finally {
      delete context.work;
      this.#left -= performance.now() - start;
    }
  }
}
