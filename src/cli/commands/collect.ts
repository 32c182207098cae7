import { statOf } from "../../io/files.js";
import { formats } from "../../io/formats.js";
import { writeFiles } from "../../io/write.js";
import { collectFrom } from "../../ontology/collect/collect.js";
import { openAllSources, openSources } from "../../ontology/collect/sources.js";
import { ontologyTypes } from "../../ontology/model/typescript.js";
import type { QueryLanguage } from "../../ontology/query/query.js";
import { command } from "../command.js";
import { flag, force, oneOf, text } from "../options.js";
import { type OutputArguments, outputShape } from "../output.js";
import { type SourceArguments, key, language, namedSources, sourceOptions } from "../source-options.js";
import { Status, complain, say } from "../status.js";

export default command({
  declare: (line) =>
    line
      .usage("$0 collect SOURCE… [--param name=value …] [--query QUERY] [--format FORMAT]")
      .epilogue("A SOURCE is the file or address of a source description.")
      .example('$0 collect shops/*.yaml --query "//Offer[price < 20]"', "")
      .example('$0 collect engines/*.yaml --param q="tide tables"', "")
      .demandCommand(1, "Name at least one source description.")
      .options({
        query: text("An XPath or XQL query that selects from the result"),
        language,
        key,
        merge: {
          type: "boolean",
          describe: "Merge the records that share a key, and fuse their ranks",
          defaultDescription: "with --param or --key",
        },
        format: oneOf(formats, "By default the ending of --out, else a table on a terminal and json in a pipe"),
        types: flag("Print the TypeScript types of the first source's ontology, and collect nothing"),
        out: text("The file to write, instead of standard output"),
        force,
        ...sourceOptions,
      }),
  run: (descriptions, options) => (options.types ? printTypes : collectCommand)(descriptions, options),
});

interface CollectArguments extends SourceArguments, OutputArguments {
  readonly query?: string | undefined;
  readonly language?: QueryLanguage | undefined;
  readonly merge?: boolean | undefined;
}

async function collectCommand(descriptions: readonly string[], given: CollectArguments): Promise<Status> {
  const { opened, options } = await namedSources(descriptions, given, openSources);
  const all = await collectFrom(opened, { ...options, merge: given.merge });
  for (const { code, message } of all.problems) complain(code, message);
  const data = given.query === undefined ? all : await all.select(given.query, given.language);
  const { format, width } = outputShape(given);
  const { out } = given;
  // A block page must not replace good data with an empty list.
  if (all.records.length === 0 && all.problems.length > 0 && out !== undefined && statOf(out)?.isFile())
    say(`${out} is left as it was, as no source gave a record.`);
  else await print(await data.format(format, width), given);
  if (opened.problems.length > 0) return Status.badInput;
  return all.problems.length > 0 ? Status.drifted : Status.fine;
}

async function printTypes(descriptions: readonly string[], given: CollectArguments): Promise<Status> {
  const { opened } = await namedSources(descriptions, given, openAllSources);
  await print(ontologyTypes(opened.sources[0]!.ontology), given);
  return Status.fine;
}

async function print(text: string, { out, force }: OutputArguments): Promise<void> {
  if (out === undefined) process.stdout.write(text);
  else await writeFiles([{ path: out, text }], force);
}
