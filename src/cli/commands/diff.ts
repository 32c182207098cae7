import { diff } from "../../drift/diff/diff.js";
import { quote } from "../../escape.js";
import type { Grammar } from "../../grammar/grammar.js";
import { readGrammar } from "../../read-grammar.js";
import { readPage } from "../../web/read-page.js";
import { command } from "../command.js";
import { describeDiff } from "../describe-diff.js";
import { oneOf, text } from "../options.js";
import { Status } from "../status.js";
import { webClient, webOptions } from "../web-options.js";

export default command({
  declare: (line) =>
    line
      .usage("$0 diff OLD NEW [--page PAGE] [--format text|json]")
      .example("$0 diff shop.pgram shop-2.pgram --page shop.html", "")
      .demandCommand(2, 2, "Name the old grammar and the new one.", "Name only two grammars; a page goes after --page.")
      .options({
        page: text("Also show the records that differ on this page"),
        format: { ...oneOf(["text", "json"], "How to print the differences"), default: "text" },
        ...webOptions,
      }),
  async run(files, options) {
    const [older, newer] = [await grammarIn(files[0]!), await grammarIn(files[1]!)];
    const page = options.page === undefined ? undefined : await readPage(options.page, webClient(options));
    const found = await diff(older, newer, { page: page?.html });
    process.stdout.write(options.format === "json" ? `${quote(found)}\n` : describeDiff(found, process.stdout));
    return found.changes.length > 0 || found.records?.length ? Status.differs : Status.fine;
  },
});

/** git names a file that is new, or deleted, /dev/null on every system. */
async function grammarIn(file: string): Promise<Grammar | undefined> {
  return file === "/dev/null" ? undefined : await readGrammar(file);
}
