import yargs, { type Argv } from "yargs";
import { PagegramError } from "../errors.js";
import { version } from "../version.js";
import type { Command } from "./command.js";
import { Status, complain } from "./status.js";

/** Each command is a file in `commands/`, which is loaded only to run it. */
const summaries = {
  learn: "Learn a grammar from one item on a page",
  label: "Learn a grammar by pointing and clicking",
  extract: "Print the records of pages",
  compile: "Write a parser to embed in an app",
  check: "Report how well pages still fit a grammar",
  diff: "Say what differs between two grammars",
  repair: "Learn a grammar again for a page that has changed",
  collect: "Merge several sources into one typed data set",
  watch: "Poll sources, and print what changes",
  mcp: "Offer sources to an agent as tools",
  worker: "Extract pages from a queue",
};

/** Runs the command line, and returns its exit status. */
export async function main(args: readonly string[]): Promise<Status> {
  // A reader such as `head` may stop early, and that is no fault.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") complain("cannot-write", `standard output cannot be written: ${error.message}`);
    process.exit(error.code === "EPIPE" ? Status.fine : Status.badInput);
  });
  try {
    const at = args.findIndex((word) => Object.hasOwn(summaries, word));
    return await (at < 0 ? withoutCommand(args) : run(args[at]!, args.toSpliced(at, 1)));
  } catch (error) {
    if (!(error instanceof PagegramError)) throw error;
    complain(error.code, error.message);
    return Status.badInput;
  }
}

// yargs could dispatch the commands itself, but then lays out the help on every run, which takes 45 ms.
async function run(name: string, args: readonly string[]): Promise<Status> {
  const command = (await import(`./commands/${name}.js`)).default as Command<{ help?: boolean; version?: boolean }>;
  const options = await command.declare(lineOf(args)).parseAsync();
  // The operands are read as they are, since yargs would drop "-" from a list of them.
  return options.help || options.version ? Status.fine : command.run(options._.map(String), options);
}

async function withoutCommand(args: readonly string[]): Promise<Status> {
  const line = lineOf(args).example("$0 learn --help", "The options of a command, with an example");
  for (const [name, summary] of Object.entries(summaries)) line.command(name, summary);
  line.command("$0", false, {}, ({ _: [name] }) => {
    throw usageError(name === undefined ? "Name a command, such as learn." : `There is no command "${name}".`);
  });
  await line.parseAsync();
  return Status.fine;
}

function lineOf(args: readonly string[]): Argv {
  return yargs(args)
    .scriptName("pagegram")
    .locale("en")
    .version(version)
    .group(["help", "version"], "Options:")
    .parserConfiguration({ "greedy-arrays": false, "parse-positional-numbers": false, "dot-notation": false })
    .strictOptions()
    .wrap(Math.min(120, process.stdout.columns || 120))
    .exitProcess(false)
    .fail((message, error) => {
      throw message ? usageError(message) : error;
    });
}

function usageError(message: string): PagegramError {
  return new PagegramError("bad-usage", `${message.replace(/\s+/g, " ").replace(/\.?$/, ".")} See pagegram --help.`);
}
