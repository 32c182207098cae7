import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type Code, lines, trusted } from "./code.js";

export type Language = "ts" | "js";

const root = dirname(createRequire(import.meta.url).resolve("#package/package.json"));
const importPattern = /^import [^;]*? from "\.\/([\w-]+)\.js";\n/gm;
/** A comment with lines of its own. JavaScript is shipped to browsers, where these would be a seventh of its size. */
const commentPattern = /^ *(?:\/\/.*|\/\*\*[^]*?\*\/)\n/gm;

/** One of pagegram's own files, by its path in the package. */
export function packageFile(path: string): Code {
  return trusted(readFileSync(join(root, path), "utf8"));
}

/** The named templates and all that they import, as one stretch of code with no imports or exports. */
export function runtime(entries: readonly string[], language: Language): Code {
  const sources = new Map<string, Code>();
  const visit = (name: string): void => {
    if (sources.has(name)) return;
    if (name === "entities") {
      sources.set(name, packageFile(`dist/bundles/entities.${language}`));
      return;
    }
    const source = packageFile(language === "ts" ? `templates/${name}.ts` : `dist/templates/${name}.js`).toString();
    for (const [, imported] of source.matchAll(importPattern)) visit(imported!);
    const body = source.replace(importPattern, "").replace(/^export /gm, "");
    sources.set(name, trusted(language === "js" ? body.replace(commentPattern, "") : body));
  };
  entries.forEach(visit);
  return lines([...sources.values()]);
}
