import { basename, join } from "node:path";
import { type Target, compile, targets } from "../../compile.js";
import { readGrammar } from "../../read-grammar.js";
import { sealedCode } from "../../seal.js";
import { existingText, writeFiles } from "../../io/write.js";
import { command } from "../command.js";
import { flag, force, oneOf, text } from "../options.js";
import { Status, complain, say } from "../status.js";

export default command({
  declare: (line) =>
    line
      .usage("$0 compile GRAMMAR [--target TARGET] --out DIR")
      .example("$0 compile shop.pgram --target ts --out src/parsers", "")
      .demandCommand(1, 1, "Name the grammar to compile.", "Name only one grammar.")
      .options({
        target: { ...oneOf(targets, "The back end to print"), default: "ts" },
        out: { ...text("The folder to write into"), demandOption: true },
        check: flag("Write nothing, and exit 1 if the files are stale"),
        force,
      }),
  run: ([grammar], options) => compileCommand(grammar!, options),
});

interface CompileArguments {
  readonly target: Target;
  readonly out: string;
  readonly check: boolean;
  readonly force: boolean;
}

async function compileCommand(file: string, { target, out, check, force }: CompileArguments): Promise<Status> {
  const grammar = await readGrammar(file);
  const name = file === "-" ? "parser" : basename(file).replace(/\.pgram$/i, "");
  const emitted = await compile(grammar, { target, name });
  const files = emitted.map((one) => ({ path: join(out, one.name), text: sealedCode(one.text) }));
  if (!check) {
    await writeFiles(files, force);
    say(`Wrote ${files.map(({ path }) => path).join(", ")}.`);
    return Status.fine;
  }
  let status: Status = Status.fine;
  for (const { path, text } of files) {
    // A checkout on Windows may have turned the line ends into CRLF.
    if ((await existingText(path))?.replaceAll("\r\n", "\n") === text) continue;
    complain("stale-output", `${path} is not what ${file} compiles to. Run the same command without --check.`);
    status = Status.differs;
  }
  return status;
}
