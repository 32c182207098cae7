import { extname } from "node:path";
import type { Values } from "../../../templates/results.js";
import { type Target, load, targets } from "../../compile.js";
import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import { parseGrammar } from "../../grammar/parse.js";
import { type Format, formatRecords, formats } from "../../io/formats.js";
import { readPage, readText } from "../../io/read.js";
import { command } from "../command.js";
import { force, oneOf, text } from "../options.js";
import { Status, complain } from "../status.js";

export default command({
  declare: (line) =>
    line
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
  run: ([grammar, ...pages], options) => extractCommand(grammar!, pages, options),
});

interface ExtractArguments {
  readonly target: Target;
  readonly format?: Format | undefined;
  readonly baseUrl?: string | undefined;
  readonly out?: string | undefined;
  readonly force: boolean;
}

async function extractCommand(file: string, pages: readonly string[], options: ExtractArguments): Promise<Status> {
  const { target, baseUrl, out, force } = options;
  if (baseUrl !== undefined && !URL.canParse(baseUrl)) {
    throw new PagegramError(
      "bad-usage",
      `--base-url ${quote(baseUrl)} is not a full address. Write it as https://host/path.`,
    );
  }
  const grammar = parseGrammar(await readText(file), file);
  const parser = await load(grammar, { target });
  const records: Values[][] = [];
  let status: Status = Status.fine;
  for (const page of pages) {
    const { name, html } = await readPage(page);
    const result = parser.read(html, baseUrl === undefined ? {} : { baseUrl });
    for (const { code, message } of result.problems) {
      if (code === "page-too-large") throw new PagegramError(code, `${name}: ${message}`);
      complain(code, `${name}: ${message}`);
      status = Status.drifted;
    }
    records.push(result.records);
  }

  const onTerminal = out === undefined && process.stdout.isTTY;
  const format =
    options.format ??
    formats.find((one) => `.${one}` === extname(out ?? "").toLowerCase()) ??
    (onTerminal ? "table" : "json");
  const fields = grammar.fields.map(({ name }) => name);
  const text = await formatRecords(
    records.flat(),
    fields,
    format,
    onTerminal ? process.stdout.columns || 120 : Infinity,
  );
  if (out === undefined) process.stdout.write(text);
  else await (await import("../../io/write.js")).writeFiles([{ path: out, text }], force);
  return status;
}
