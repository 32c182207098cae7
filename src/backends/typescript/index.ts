import type { CoreGrammar } from "../../grammar/core.js";
import type { Backend } from "../backend.js";
import { type Code, code } from "../code.js";
import {
  builderTemplate,
  building,
  declarations,
  exportedFunctions,
  guardedReading,
  itemType,
  tableDeclaration,
} from "../module.js";
import { type Language, runtime } from "../runtime.js";
import { printRules } from "./rules.js";

/** In characters: about half of the longest string that Node can hold. */
const MAX_PAGE_LENGTH = 250_000_000;

export const ts: Backend = {
  emit: (core, name) => [{ name: `${name}.ts`, text: printModule(core, "ts").toString() }],
};

export const js: Backend = {
  emit: (core, name) => [
    { name: `${name}.js`, text: printModule(core, "js").toString() },
    { name: `${name}.d.ts`, text: declarations(core).toString() },
  ],
};

function printModule(core: CoreGrammar, language: Language): Code {
  const types = code`${itemType(core)}\n\nexport type { Options, Problem, Result };`;
  return code`${language === "ts" ? types : code``}

${exportedFunctions(language, guardedReading(MAX_PAGE_LENGTH, building(core, code`scan(html, page)`)))}

// The grammar: what each token is.

${printRules(core.rules, language)}

${tableDeclaration(core, language)}

// The rest is the same for every site.

${runtime(["results", "scanner", builderTemplate(core)], language)}`;
}
