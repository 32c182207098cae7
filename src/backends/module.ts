import type { CoreGrammar } from "../grammar/core.js";
import { type Code, code, identifier, json, lines } from "./code.js";
import { type Language, packageFile } from "./runtime.js";

// The parts of an emitted module that are the same for every back end.

export function builderTemplate({ table }: CoreGrammar): string {
  return table.builder === "build" ? "builder" : "strict-builder";
}

export function tableDeclaration({ table }: CoreGrammar, language: Language): Code {
  const type = table.builder === "build" ? code`: Table<string>` : code`: StrictTable`;
  return code`/** How the marked tags relate: what makes an item, and where each field stands in it. */
const table${language === "ts" ? type : code``} = ${json(table.data)};`;
}

/** An expression for the result of a page, given one for its tag stream. */
export function building({ table }: CoreGrammar, stream: Code): Code {
  return code`${identifier(table.builder)}(${stream}, table, options)`;
}

export function guardedReading(limit: number, result: Code): Code {
  return code`guarded(html, ${limit}, () => ${result})`;
}

export function itemType({ table }: CoreGrammar): Code {
  const types = { one: code`string`, optional: code`string | null`, list: code`string[]` };
  return code`export interface Item {
${lines(table.data.fields.map(({ name, count }) => code`${name}: ${types[count]};`))}
}`;
}

const readComment = code`/** Reads a page. It never throws: whatever is wrong is among the problems. */`;
const parseComment = code`/** The records of a page. Throws a DriftError if the page does not fit the grammar. */`;

export function exportedFunctions(language: Language, readBody: Code): Code {
  const typed = (type: Code): Code => (language === "ts" ? type : code``);
  const parameters = code`html${typed(code`: string`)}, options${typed(code`?: Options`)}`;
  return code`${readComment}
export function read(${parameters})${typed(code`: Result<Item>`)} {
return ${readBody};
}

${parseComment}
export function parse(${parameters})${typed(code`: Item[]`)} {
return recordsOrThrow(read(html, options));
}`;
}

/** The `.d.ts` file beside a JavaScript module. */
export function declarations(core: CoreGrammar): Code {
  return code`${itemType(core)}

${readComment}
export function read(html: string, options?: Options): Result<Item>;

${parseComment}
export function parse(html: string, options?: Options): Item[];

${packageFile("dist/templates/result-types.d.ts")}`;
}
