import { extname } from "node:path";
import type { Values } from "../../templates/results.js";
import { type Target, load } from "../compile.js";
import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import { parseGrammar } from "../grammar/parse.js";
import { type Format, formatRecords, formats } from "../io/formats.js";
import { readPage, readText } from "../io/read.js";
import { Status, complain } from "./status.js";

interface ExtractArguments {
  readonly target: Target;
  readonly format?: Format | undefined;
  readonly baseUrl?: string | undefined;
  readonly out?: string | undefined;
  readonly force: boolean;
}

export async function extractCommand(
  file: string,
  pages: readonly string[],
  options: ExtractArguments,
): Promise<Status> {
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
  else await (await import("../io/write.js")).writeFiles([{ path: out, text }], force);
  return status;
}
