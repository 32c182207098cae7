import { createRequire } from "node:module";
import yargs from "yargs";
import { PagegramError } from "../errors.js";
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
  let status: Status = Status.fine;
  // A reader such as `head` may stop early, and that is no fault.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") complain("cannot-write", `standard output cannot be written: ${error.message}`);
    process.exit(error.code === "EPIPE" ? Status.fine : Status.badInput);
  });
  const line = yargs(args)
    .scriptName("pagegram")
    .locale("en")
    .version((createRequire(import.meta.url)("#package/package.json") as { version: string }).version)
    .parserConfiguration({ "greedy-arrays": false, "parse-positional-numbers": false, "dot-notation": false })
    .command("$0", false, {}, ({ _: [name] }) => {
      throw usageError(name === undefined ? "Name a command, such as learn." : `There is no command "${name}".`);
    })
    .strictOptions()
    .wrap(Math.min(120, process.stdout.columns || 120))
    .exitProcess(false)
    .fail((message, error) => {
      throw message ? usageError(message) : error;
    });
  for (const [name, summary] of Object.entries(summaries)) {
    const command = args.includes(name) ? ((await import(`./commands/${name}.js`)).default as Command) : undefined;
    line.command(
      name,
      summary,
      (own) => command!.declare(own),
      async (options) => {
        // The operands are read as they are, since yargs would drop "-" from a list of them.
        status = await command!.run(options._.slice(1).map(String), options);
      },
    );
  }

  try {
    await line.parseAsync();
    return status;
  } catch (error) {
    if (!(error instanceof PagegramError)) throw error;
    complain(error.code, error.message);
    return Status.badInput;
  }
}

function usageError(message: string): PagegramError {
  return new PagegramError("bad-usage", `${message.replace(/\s+/g, " ").replace(/\.?$/, ".")} See pagegram --help.`);
}
