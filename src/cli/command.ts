import type { ArgumentsCamelCase, Argv } from "yargs";
import type { Status } from "./status.js";

/** What a file in `commands/` exports by default. */
export interface Command<O = object> {
  /** Gives yargs the usage line, an example and the options. */
  declare(line: Argv): Argv<O>;
  run(operands: string[], options: ArgumentsCamelCase<O>): Promise<Status>;
}

/** Infers the type of `run`'s options from `declare`. */
export function command<O>(definition: Command<O>): Command<O> {
  return definition;
}
