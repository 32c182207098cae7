import { existsSync, statSync } from "node:fs";
import { type CheckFilesOptions, type FileReport, checkFiles, checkFolder } from "../../drift/check/files.js";
import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import { command } from "../command.js";
import { describeReport } from "../describe-report.js";
import { oneOf, text } from "../options.js";
import { Status, complain } from "../status.js";
import { webClient, webOptions } from "../web-options.js";

export default command({
  declare: (line) =>
    line
      .usage("$0 check GRAMMAR PAGE… [--format text|json]\n$0 check FOLDER… [--format text|json]")
      .example("$0 check shop.pgram https://shop.example/ladles", "")
      .example("$0 check scrapers --format json", "")
      .demandCommand(1, "Name a grammar and its pages, or a folder of them.")
      .options({
        format: { ...oneOf(["text", "json"], "How to print the report"), default: "text" },
        "base-url": text("The saved pages' own address, if the approved records have full links"),
        ...webOptions,
      }),
  async run(operands, options) {
    const reports = await reportsOn(operands, { baseUrl: options.baseUrl, web: webClient(options) });
    if (options.format === "json")
      process.stdout.write(`[\n${reports.map((one) => `  ${quote(one)}`).join(",\n")}\n]\n`);
    for (const [at, report] of reports.entries()) {
      if (report.verdict !== "error" && options.format === "text") {
        process.stdout.write((at > 0 ? "\n" : "") + describeReport(report.page!, report, process.stdout));
      }
      for (const { code, message } of report.problems)
        complain(code, report.verdict === "error" ? message : `${report.page}: ${message}`);
    }
    if (reports.some(({ verdict }) => verdict === "error")) return Status.badInput;
    return reports.some(({ problems }) => problems.length > 0) ? Status.drifted : Status.fine;
  },
});

async function reportsOn(operands: readonly string[], options: CheckFilesOptions): Promise<FileReport[]> {
  const [grammar, ...pages] = operands;
  if (!operands.every(isFolder)) {
    if (pages.length > 0) return checkFiles(grammar!, pages, options);
    throw new PagegramError(
      "bad-usage",
      `${grammar} is not a folder. Name a folder, or a grammar and at least one page.`,
    );
  }
  const reports: FileReport[][] = [];
  for (const folder of operands) reports.push(await checkFolder(folder, options));
  return reports.flat();
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
