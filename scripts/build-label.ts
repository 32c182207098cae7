// Bundles the labelling page's browser code, with the notices of the libraries in it.
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

const preactLicence = readFileSync("node_modules/preact/LICENSE", "utf8").trim();
const notice = `/*!
This file holds "railroad-diagrams" by Tab Atkins Jr. and others, under CC0, and "preact", under this licence.

${preactLicence}
*/`;

buildSync({
  entryPoints: ["index.html", "app.tsx", "app.css", "marks.css", "plain.css"].map(
    (name) => `src/label/browser/${name}`,
  ),
  outdir: "dist/label",
  loader: { ".html": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  banner: { js: notice },
});
