import type { BatchOptions } from "../../batch/options.js";
import { type PageReport, extractText } from "../../batch/extract.js";
import { countPagesAt } from "../../batch/parcels.js";
import { targets } from "../../compile.js";
import { readGrammar } from "../../read-grammar.js";
import { statOf } from "../../io/files.js";
import { formats } from "../../io/formats.js";
import { command } from "../command.js";
import { flag, force, number, oneOf, text } from "../options.js";
import { type OutputArguments, outputShape, writeOutput } from "../output.js";
import { Progress } from "../progress.js";
import { Status, complain, say } from "../status.js";
import { type WebArguments, followingOptions, webClient } from "../web-options.js";

export default command({
  declare: (line) =>
    line
      .usage("$0 extract GRAMMAR PAGE… [--format FORMAT] [--out FILE]")
      .epilogue("A PAGE is a file, folder, glob, WARC archive or http(s) address, or - for standard input.")
      .example("$0 extract shop.pgram pages/ --out shop.csv", "")
      .example("$0 extract shop.pgram https://shop.example/ --follow 9", "")
      .demandCommand(2, "Name a grammar and at least one page.")
      .options({
        target: { ...oneOf(targets, "The back end to run"), default: "ts" },
        format: oneOf(formats, "By default the ending of --out, else a table on a terminal and json in a pipe"),
        "base-url": text("The page's own address, to resolve its links against"),
        source: flag("Add each record's file or address, as _source"),
        out: text("The file to write, instead of standard output"),
        force,
        threads: { ...number("How many threads parse pages"), defaultDescription: "one a core, once that pays" },
        queue: text("A redis:// address, through which pagegram worker processes are given the pages"),
        follow: { ...number("How many next links to follow from each address"), group: followingOptions.rate.group },
        ...followingOptions,
      }),
  run: ([grammar, ...pages], options) => extractCommand(grammar!, pages, options),
});

type ExtractArguments = BatchOptions & OutputArguments & WebArguments;

async function extractCommand(file: string, pages: readonly string[], options: ExtractArguments): Promise<Status> {
  const grammar = await readGrammar(file);
  const progress = new Progress(async () => (options.follow ? undefined : countPagesAt(pages)));
  let status: Status = Status.fine;
  let anyRecord = false;

  function onPage({ source, count, problems, error }: PageReport): void {
    progress.addPage(count);
    anyRecord ||= count > 0;
    if (!error && problems.length === 0) return;
    progress.erase();
    if (error) complain(error.code, error.message);
    for (const { code, message } of problems) complain(code, `${source}: ${message}`);
    // Status 3 promises that every page was read.
    status = error || status === Status.badInput ? Status.badInput : Status.drifted;
  }

  function onNotice(message: string): void {
    progress.erase();
    say(message);
  }

  /** Holds text back until there is a record, so that a block page cannot replace good data with an empty list. */
  async function* sparing(out: string, texts: AsyncGenerator<string, void>): AsyncGenerator<string, void> {
    const held: string[] = [];
    for await (const piece of texts) {
      held.push(piece);
      if (anyRecord) yield* held.splice(0);
    }
    if (status === Status.fine) yield* held;
    else if (!anyRecord) onNotice(`${out} is left as it was, as no page gave a record.`);
  }

  const texts = extractText(grammar, pages, {
    ...options,
    ...outputShape(options),
    web: webClient(options),
    onPage,
    onNotice,
  });
  const { out } = options;
  const output = out !== undefined && statOf(out)?.isFile() ? sparing(out, texts) : texts;
  await writeOutput(output, options, progress).finally(() => progress.stop());
  return status;
}
