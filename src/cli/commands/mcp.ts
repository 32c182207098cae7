import { serveOpen } from "../../ontology/agents/mcp.js";
import { openAllSources } from "../../ontology/collect/sources.js";
import { command } from "../command.js";
import { namedSources, sourceOptions } from "../source-options.js";
import { Status } from "../status.js";

export default command({
  declare: (line) =>
    line
      .usage("$0 mcp SOURCE…")
      .epilogue("It speaks the Model Context Protocol on standard input and output, until the input ends.")
      .example("$0 mcp sources/*.yaml", "")
      .demandCommand(1, "Name at least one source description.")
      .options(sourceOptions),
  async run(descriptions, given) {
    const { opened, options } = await namedSources(descriptions, given, openAllSources);
    await serveOpen(opened, options);
    return Status.fine;
  },
});
