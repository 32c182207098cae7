import { createRequire } from "node:module";
import yargs from "yargs";
import { targets } from "../compile.js";
import { PagegramError } from "../errors.js";
import { formats } from "../io/formats.js";
import { Status, complain } from "./status.js";

/** Where an option is given twice, the last one counts. */
const last = <T>(value: T | T[]): T => (Array.isArray(value) ? value.at(-1)! : value);
const text = (describe: string) => ({ type: "string", requiresArg: true, coerce: last<string>, describe }) as const;
const texts = (describe: string) => ({ type: "string", array: true, requiresArg: true, describe }) as const;
const count = (describe: string) => ({ type: "number", requiresArg: true, group: "With --strict:", describe }) as const;
const oneOf = <T extends string>(choices: T[], describe: string) =>
  ({
    choices,
    requiresArg: true,
    coerce: (value: T | T[]) => String(last(value)).toLowerCase() as T,
    describe,
  }) as const;
const force = { type: "boolean", default: false, describe: "Replace a file that is not pagegram's own" } as const;

/** Runs the command line, and returns its exit status. */
export async function main(args: readonly string[]): Promise<Status> {
  let status: Status = Status.fine;
  // A reader such as `head` may stop early, and that is no fault.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") complain("cannot-write", `standard output cannot be written: ${error.message}`);
    process.exit(error.code === "EPIPE" ? Status.fine : Status.badInput);
  });
  // The operands are read as they are, since yargs would drop "-" from a list of them.
  const operands = ({ _ }: { _: (string | number)[] }): string[] => _.slice(1).map(String);
  const commands = yargs(args)
    .scriptName("pagegram")
    .locale("en")
    .version((createRequire(import.meta.url)("#package/package.json") as { version: string }).version)
    .parserConfiguration({ "greedy-arrays": false, "parse-positional-numbers": false, "dot-notation": false })
    .command(
      "learn",
      "Learn a grammar from one item on a page",
      (command) =>
        command
          .usage("$0 learn PAGE… [--example FILE | --field name=value …] [--out FILE.pgram]")
          .example('$0 learn shop.html --field name="Oak ladle" --field price=9.50 --out shop.pgram', "")
          .demandCommand(1, "Name a page to learn from.")
          .options({
            example: texts("A JSON file with one record that a page shows, or an array of them"),
            field: texts("One value of the example, as name=value; repeat a name for a list"),
            reject: texts("A JSON file with records that must not come out"),
            out: text("The grammar file to write, instead of standard output"),
            strict: { type: "boolean", default: false, describe: "Accept only markup of the kinds that were seen" },
            ask: { type: "boolean", default: true, describe: "On a terminal, ask about doubtful records" },
            force,
            "separator-length": count("How many tokens all items share at their begin and end"),
            "high-distance": count("The edit distance that an item may have at first"),
            variation: count("How much further than the furthest so far an item may be"),
          }),
      async (options) => {
        status = await (await import("./learn.js")).learnCommand(operands(options), options);
      },
    )
    .command(
      "extract",
      "Print the records of pages",
      (command) =>
        command
          .usage("$0 extract GRAMMAR PAGE… [--format FORMAT] [--out FILE]")
          .example("$0 extract shop.pgram page-2.html --format csv --out shop.csv", "")
          .demandCommand(2, "Name a grammar and at least one page.")
          .options({
            target: { ...oneOf(targets, "The back end to run"), default: "ts" },
            format: oneOf(formats, "By default the ending of --out, else a table on a terminal and json in a pipe"),
            "base-url": text("The page's own address, to resolve its links against"),
            out: text("The file to write, instead of standard output"),
            force,
          }),
      async (options) => {
        const [grammar, ...pages] = operands(options);
        status = await (await import("./extract.js")).extractCommand(grammar!, pages, options);
      },
    )
    .command(
      "compile",
      "Write a parser to embed in an app",
      (command) =>
        command
          .usage("$0 compile GRAMMAR [--target TARGET] --out DIR")
          .example("$0 compile shop.pgram --target ts --out src/parsers", "")
          .demandCommand(1, 1, "Name the grammar to compile.", "Name only one grammar.")
          .options({
            target: { ...oneOf(targets, "The back end to print"), default: "ts" },
            out: { ...text("The folder to write into"), demandOption: true },
            check: { type: "boolean", default: false, describe: "Write nothing, and exit 1 if the files are stale" },
            force,
          }),
      async (options) => {
        status = await (await import("./compile.js")).compileCommand(operands(options)[0]!, options);
      },
    )
    .command("$0", false, {}, ({ _: [name] }) => {
      throw usageError(
        name === undefined ? "Name a command: learn, extract or compile." : `There is no command "${name}".`,
      );
    })
    .strictOptions()
    .wrap(Math.min(120, process.stdout.columns || 120))
    .exitProcess(false)
    .fail((message, error) => {
      throw message ? usageError(message) : error;
    });

  try {
    await commands.parseAsync();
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
