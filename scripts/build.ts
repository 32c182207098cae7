// What the build makes besides tsc's output: the parsers, the bundles that emitted modules embed, and the formatter.
import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { buildSync } from "esbuild";
import peggy from "peggy";

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** An expression of one line whose value is the exports of some templates. */
function bundle(exported: Record<string, string[]>): string {
  const contents = Object.entries(exported).map(([name, names]) => `export { ${names.join()} } from "./${name}.js";`);
  const { outputFiles } = buildSync({
    stdin: { contents: contents.join("\n"), resolveDir: "templates" },
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    globalName: "bundle",
    target: "es2022",
    supported: { "template-literal": false },
  });
  return outputFiles[0]!.text.replace(/^(?:"use strict";)?var bundle=|;\n$/g, "");
}

const licence = readFileSync("node_modules/entities/LICENSE", "utf8").trim();
const notice = `/*!\nThe entity decoder is from the "entities" package, under this licence.\n\n${licence}\n*/`;

const decoders = ["decodeHTML", "decodeHTMLAttribute"];
const decoder = bundle({ entities: decoders });
const names = `{ ${decoders.join(", ")} }`;
write("dist/bundles/entities.js", `${notice}\n// prettier-ignore\nconst ${names} = ${decoder};\n`);
write(
  "dist/bundles/entities.ts",
  `${notice}
// prettier-ignore
// @ts-ignore: the library's code is plain JavaScript.
const ${names}: Record<"${decoders.join('" | "')}", (text: string) => string> = ${decoder};
`,
);

// A .peggy file must open with its code, so there the builder takes one line and leaves the screen to the rules.
for (const [template, builder] of [
  ["builder", "build"],
  ["strict-builder", "buildStrict"],
] as const) {
  const exported = { [template]: [builder], "peg-stream": ["streamOf"], results: ["recordsOrThrow"] };
  const declaration = `const { ${Object.values(exported).flat().join(", ")} } = ${bundle(exported)};`;
  write(`dist/bundles/${template}.js`, `${notice}\n// pagegram's builder, the same for every site.\n${declaration}\n`);
}

// A grammar that the source imports has a .d.ts file beside it.
for (const types of readdirSync("grammars").filter((file) => file.endsWith(".d.ts"))) {
  const name = basename(types, ".d.ts");
  const grammar = readFileSync(`grammars/${name}.peggy`, "utf8");
  write(`dist/grammars/${name}.js`, peggy.generate(grammar, { output: "source", format: "es" }));
}

for (const file of ["standalone.mjs", "plugins/babel.mjs", "plugins/estree.mjs", "LICENSE", "THIRD-PARTY-NOTICES.md"])
  cpSync(`node_modules/prettier/${file}`, `dist/prettier/${file}`);
