import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { parse } from "node:path";
import { PagegramError } from "../../errors.js";
import { openGrammar } from "../../read-grammar.js";
import { checkBaseUrl } from "../../io/address.js";
import type { Page } from "../../io/read.js";
import { readPage } from "../../web/read-page.js";
import { serveLabelling } from "../../label/server.js";
import { clientFor } from "../../ontology/documents/location.js";
import { command } from "../command.js";
import { force, number, text } from "../options.js";
import { Status, say } from "../status.js";
import { stopSignal } from "../stop-signal.js";
import { webClient, webOptions } from "../web-options.js";

const mappingOnly = (describe: string) => ({ ...text(describe), group: "To map a site to an ontology:" });

export default command({
  declare: (line) =>
    line
      .usage("$0 label PAGE… [--out FILE] [--grammar FILE.pgram] [--ontology FILE] [--port N]")
      .example("$0 label shop.html --out shop.pgram", "")
      .demandCommand(1, "Name a page to label.")
      .options({
        out: { ...text("The file that Save writes"), defaultDescription: "a new one, named after the page" },
        grammar: text("A grammar to open, instead of a proposal"),
        "base-url": text("A saved page's own address, to find its styles and images"),
        port: number("The port to listen on, instead of any free one"),
        open: { type: "boolean", default: true, describe: "On a terminal, open the browser" },
        force,
        ontology: mappingOnly("Fill the attributes of this ontology, and save a source description"),
        entity: { ...mappingOnly("The entity that each item is, instead of the root"), implies: "ontology" },
        locale: { ...mappingOnly("How the site writes numbers and dates, as in de-CH"), implies: "ontology" },
        "time-zone": { ...mappingOnly("The zone of the site's times, as in Europe/Zurich"), implies: "ontology" },
        ...webOptions,
      }),
  async run(locations, options) {
    if (options.ontology !== undefined && locations[0] === "-")
      throw new PagegramError("bad-usage", "A source description names its page. Give a file or an address, not -.");
    checkBaseUrl(options.baseUrl);
    const web = webClient(options);
    const read = await Promise.all(locations.map((location) => readPage(location, web)));
    const pages = read.map((page) => ({ ...page, url: page.url ?? options.baseUrl }));
    const opened = options.grammar === undefined ? undefined : await openGrammar(options.grammar);
    const ontology =
      options.ontology === undefined
        ? undefined
        : await (
            await import("../../ontology/model/load.js")
          ).loadOntology(options.ontology, { web: clientFor(options.ontology, locations, web) });
    const out = options.out ?? unusedName(read[0]!, ontology ? ".yaml" : ".pgram");
    const onSave = (paths: string[]): void => say(`Wrote ${paths.join(", ")}.`);
    const server = await serveLabelling(pages, {
      ...options,
      out,
      grammar: opened?.grammar,
      edited: opened?.edited,
      web,
      named: locations,
      onSave,
      mapping: ontology && { ...options, ontology },
    });
    say(`Label at ${server.url}\nSave writes ${out}. Press Ctrl+C when you are done.`);
    if (options.open && process.stderr.isTTY) openBrowser(server.oneTimeUrl);
    await stopSignal();
    await server.close();
    return Status.fine;
  },
});

/** Pages of different sites often share a name, so a default must not replace an earlier grammar. */
function unusedName({ name, url }: Page, ending: string): string {
  const stem = (url === undefined ? parse(name).name : new URL(url).hostname).replace(/[^\p{L}\p{N}_-]+/gu, "-");
  let file = stem + ending;
  for (let count = 2; existsSync(file); count++) file = `${stem}-${count}${ending}`;
  return file;
}

function openBrowser(url: string): void {
  const opener = process.platform === "darwin" ? "open" : process.platform === "win32" ? "explorer" : "xdg-open";
  // The address is printed too, so a machine without a browser is no fault.
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
