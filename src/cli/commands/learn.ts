import { PagegramError } from "../../errors.js";
import { printGrammar } from "../../grammar/print.js";
import type { InduceOptions } from "../../induce/induce.js";
import { readPage } from "../../web/read-page.js";
import { sealedGrammar } from "../../seal.js";
import { writeFiles } from "../../io/write.js";
import { learn } from "../../learn.js";
import { exampleInOptions, examplesInFiles } from "../example-arguments.js";
import { preview } from "../preview.js";
import { askAbout, describeDoubt } from "../questions.js";
import { command } from "../command.js";
import { flag, force, number, text, texts } from "../options.js";
import { Status, say } from "../status.js";
import { type WebArguments, webClient, webOptions } from "../web-options.js";

const strictOnly = (describe: string) => ({ ...number(describe), group: "With --strict:" });

export default command({
  declare: (line) =>
    line
      .usage("$0 learn PAGE… [--example FILE | --field name=value …] [--out FILE.pgram]")
      .example('$0 learn shop.html --field name="Oak ladle" --field price=9.50 --out shop.pgram', "")
      .demandCommand(1, "Name a page to learn from.")
      .options({
        example: texts("A JSON file with one record that a page shows, or an array of them"),
        field: texts("One value of the example, as name=value; repeat a name for a list"),
        reject: texts("A JSON file with records that must not come out"),
        next: text("The text or the address of the link to the next page"),
        out: text("The grammar file to write, instead of standard output"),
        strict: flag("Accept only markup of the kinds that were seen"),
        ask: { type: "boolean", default: true, describe: "On a terminal, ask about doubtful records" },
        force,
        "separator-length": strictOnly("How many tokens all items share at their begin and end"),
        "high-distance": strictOnly("The edit distance that an item may have at first"),
        variation: strictOnly("How much further than the furthest so far an item may be"),
        ...webOptions,
      }),
  run: (pages, options) => learnCommand(pages, options),
});

interface LearnArguments extends InduceOptions, WebArguments {
  readonly example?: string[] | undefined;
  readonly field?: string[] | undefined;
  readonly reject?: string[] | undefined;
  readonly out?: string | undefined;
  readonly strict: boolean;
  readonly ask: boolean;
  readonly force: boolean;
}

const MAX_QUESTIONS = 3;

async function learnCommand(files: readonly string[], options: LearnArguments): Promise<Status> {
  const { out, force, ask } = options;
  const web = webClient(options);
  const pages = await Promise.all(files.map((file) => readPage(file, web)));
  const examples = [...exampleInOptions(options.field), ...(await examplesInFiles(options.example))];
  const rejects = await examplesInFiles(options.reject, { mayBeEmpty: true });
  let learned = await learn(pages, { ...options, examples, rejects });

  const mayAsk = ask && process.stdin.isTTY && process.stderr.isTTY;
  for (let asked = 0; mayAsk && learned.doubts[0] && asked < MAX_QUESTIONS; asked++) {
    const correction = await askAbout(learned.doubts[0]);
    if (!correction) break;
    if (examples.length === 0) examples.push(...learned.examples);
    examples.push(...correction.examples);
    rejects.push(...correction.rejects);
    try {
      learned = await learn(pages, { ...options, examples, rejects });
    } catch (error) {
      if (!(error instanceof PagegramError)) throw error;
      say(`That answer could not be honoured, so the grammar stays as it was: ${error.message}`);
      break;
    }
  }

  const text = sealedGrammar(printGrammar(learned.grammar));
  if (out === undefined) process.stdout.write(text);
  else await writeFiles([{ path: out, text }], force);
  say(await preview(learned.grammar, learned.records.flat()));
  if (learned.doubts[0])
    say(
      `${describeDoubt(learned.doubts[0])}\nTo settle it, add the right record to --example, or a wrong one to --reject.\n`,
    );
  if (out !== undefined) say(`Wrote ${out}.`);
  return Status.fine;
}
