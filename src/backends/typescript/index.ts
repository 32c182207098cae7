import { compileFunction } from "node:vm";
import type { CoreGrammar } from "../../grammar/core.js";
import type { Backend, Parser } from "../backend.js";
import { type Code, code, identifier } from "../code.js";
import {
  builderTemplate,
  building,
  declarations,
  exportedFunctions,
  guardedReading,
  itemType,
  tableDeclaration,
} from "../module.js";
import { MAX_PAGE_SIZE } from "../../page-size.js";
import { type Language, runtime } from "../runtime.js";
import { printRules } from "./rules.js";

export const ts: Backend = {
  emit: (core, name) => [{ name: `${name}.ts`, text: printModule(core, "ts").toString() }],
};

export const js: Backend = {
  emit: (core, name) => [
    { name: `${name}.js`, text: printModule(core, "js").toString() },
    { name: `${name}.d.ts`, text: declarations(core).toString() },
  ],
};

/** What the code for one site calls, by the name of the builder. */
const runtimes = new Map<string, unknown>();

/** Runs the js module's code. The part that is the same for every site is compiled, and warms up, only once. */
export function link(core: CoreGrammar): Parser {
  const { builder } = core.table;
  const shared = code`{ guarded, recordsOrThrow, scan, ${identifier(builder)} }`;
  if (!runtimes.has(builder)) runtimes.set(builder, run(code`${runtime(templatesOf(core), "js")}\nreturn ${shared};`));
  const body = code`const ${shared} = runtime;
${printRules(core.rules, "js")}
${tableDeclaration(core, "js")}
const read = (html, options) => ${reading(core)};
return { read, parse: (html, options) => recordsOrThrow(read(html, options)) };`;
  return run(body, runtimes.get(builder)) as Parser;
}

function run(body: Code, runtime?: unknown): unknown {
  return compileFunction(`"use strict";\n${body.toString()}`, ["runtime"])(runtime);
}

function templatesOf(core: CoreGrammar): string[] {
  return ["results", "scanner", builderTemplate(core)];
}

function reading(core: CoreGrammar): Code {
  return guardedReading(MAX_PAGE_SIZE, building(core, code`scan(html, page)`));
}

function printModule(core: CoreGrammar, language: Language): Code {
  const types = code`${itemType(core)}\n\nexport type { Options, Problem, Result };`;
  return code`${language === "ts" ? types : code``}

${exportedFunctions(language, reading(core))}

// The grammar: what each token is.

${printRules(core.rules, language)}

${tableDeclaration(core, language)}

// The rest is the same for every site.

${runtime(templatesOf(core), language)}`;
}
