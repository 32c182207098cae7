import { realpath } from "node:fs/promises";
import { type Repair, repair } from "../../drift/repair/repair.js";
import { PagegramError } from "../../errors.js";
import { openGrammar } from "../../read-grammar.js";
import { printGrammar } from "../../grammar/print.js";
import { readPage } from "../../web/read-page.js";
import { sealedGrammar } from "../../seal.js";
import { writeFiles } from "../../io/write.js";
import { command } from "../command.js";
import { describeDiff } from "../describe-diff.js";
import { force, text } from "../options.js";
import { preview } from "../preview.js";
import { Status, complain, say } from "../status.js";
import { webClient, webOptions } from "../web-options.js";

export default command({
  declare: (line) =>
    line
      .usage("$0 repair GRAMMAR PAGE [--out NEW.pgram]")
      .example("$0 repair shop.pgram changed.html --out shop-2.pgram", "")
      .demandCommand(2, 2, "Name a grammar and the page that has changed.", "Name only one page.")
      .options({
        out: text("The grammar file to write, instead of standard output"),
        before: text("A page from before the change, for a grammar with no drift baseline"),
        force,
        ...webOptions,
      }),
  async run([file, location], { out, before, force, ...options }) {
    const { grammar: old, edited } = await openGrammar(file!);
    if (out !== undefined && (await isSameFile(file!, out))) {
      throw new PagegramError(
        "would-overwrite",
        `${out} is the grammar to repair, which stays as it is. Choose another --out.`,
      );
    }
    const web = webClient(options);
    const page = await readPage(location!, web);
    let repaired: Repair;
    try {
      repaired = await repair(old, page, {
        before: before === undefined ? undefined : (await readPage(before, web)).html,
      });
    } catch (error) {
      if (!(error instanceof PagegramError) || error.code !== "cannot-repair") throw error;
      complain(error.code, error.message);
      return Status.drifted;
    }

    const { grammar, changes, records, doubts } = repaired;
    const printed = sealedGrammar(printGrammar(grammar), edited);
    if (out === undefined) process.stdout.write(printed);
    else await writeFiles([{ path: out, text: printed }], force);
    process.stderr.write(`${describeDiff({ changes }, process.stderr) || "No rule had to change.\n"}\n`);
    say(await preview(grammar, records));
    for (const { code, message } of doubts) complain(code, `${page.name}: ${message}`);
    if (out !== undefined) say(`Wrote ${out}.`);
    return doubts.length > 0 ? Status.drifted : Status.fine;
  },
});

async function isSameFile(one: string, other: string): Promise<boolean> {
  const [a, b] = await Promise.all([one, other].map((path) => realpath(path).catch(() => undefined)));
  return a !== undefined && a === b;
}
