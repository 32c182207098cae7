// Times `collect` on growing numbers of sources and records. Each size runs in a process of its own.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { collect } from "../src/index.js";

const SIZES = [
  [10, 1000],
  [100, 1000],
  [10, 10_000],
];

const ontology = {
  title: "Quote",
  "x-key": "symbol",
  properties: {
    symbol: { type: "string" },
    url: { type: "string", format: "uri" },
    price: { type: "number", format: "price" },
    day: { type: "string", format: "date" },
  },
  required: ["symbol", "price"],
};

const grammar = "pagegram 1\nitem <tr>\n symbol <a> text\n url <a> @href\n price <b> text\n day <i> text\n";
const queries = { symbol: "//tr/td/a", url: "//tr/td/a/@href", price: "//tr/td/b", day: "//tr/td/i" };

const readers = {
  grammar: { grammar: "quotes.pgram" },
  queries: { attributes: Object.fromEntries(Object.entries(queries).map(([name, xpath]) => [name, { xpath }])) },
};

/** Each source shares half of its symbols with the next. */
function page(source: number, records: number): string {
  const rows = Array.from({ length: records }, (_, row) => {
    const id = (source * records) / 2 + row;
    return `<tr><td><a href="/q/${id}">S${id}</a><td><b>1.${100 + (id % 900)},50 €</b><td><i>${1 + (id % 28)}.03.2026</i>`;
  });
  return `<table>${rows.join("\n")}</table>`;
}

async function measure(reader: keyof typeof readers, sources: number, records: number): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "pagegram-bench-"));
  writeFileSync(join(folder, "quote.json"), JSON.stringify(ontology));
  writeFileSync(join(folder, "quotes.pgram"), grammar);
  const descriptions = Array.from({ length: sources }, (_, source) => {
    const common = {
      file: `${source}.html`,
      baseUrl: "https://quotes.example/",
      ontology: "quote.json",
      locale: "de-DE",
    };
    writeFileSync(join(folder, `${source}.html`), page(source, records));
    writeFileSync(join(folder, `${source}.json`), JSON.stringify({ ...common, ...readers[reader] }));
    return join(folder, `${source}.json`);
  });
  const start = process.cpuUsage();
  const data = await collect(descriptions, { merge: true });
  await data.format("json");
  const { user, system } = process.cpuUsage(start);
  rmSync(folder, { recursive: true });
  if (data.records.length !== ((sources + 1) * records) / 2)
    throw new Error(`${data.records.length} records came out.`);
  const figures = [((user + system) / 1e6).toFixed(1), (process.resourceUsage().maxRSS / 1024).toFixed()];
  console.log(`| ${[reader, sources, records, ...figures].join(" | ")} |`);
}

const [reader, sources, records] = process.argv.slice(2);
if (reader) await measure(reader as keyof typeof readers, Number(sources), Number(records));
else {
  console.log("| Read by | Sources | Records in each | CPU seconds | Peak MB |\n| - | - | - | - | - |");
  for (const one of Object.keys(readers)) {
    for (const size of SIZES)
      execFileSync(process.execPath, [process.argv[1]!, one, ...size.map(String)], { stdio: "inherit" });
  }
}
