import peggy from "peggy";
import type { CoreGrammar } from "../../grammar/core.js";
import type { Backend } from "../backend.js";
import { type Code, code, identifier, joined, json, lines, trusted } from "../code.js";
import { builderTemplate, building, declarations, exportedFunctions, guardedReading } from "../module.js";
import type { PegRule } from "../peg/expression.js";
import { type Dialect, letterByLetter, marksIn, printPeg } from "../peg/print.js";
import { spellOut } from "../peg/spell-out.js";
import { packageFile, runtime } from "../runtime.js";

/** In characters. Peggy keeps a small array for each sequence that it matches. */
const MAX_PAGE_LENGTH = 10_000_000;

const backend: Backend = {
  emit(core, name) {
    const grammar = printGrammar(core).toString();
    return [
      { name: `${name}.peggy`, text: grammar },
      { name: `${name}.js`, text: printModule(grammar).toString() },
      { name: `${name}.d.ts`, text: declarations(core).toString() },
    ];
  },
};

export { backend as peggy };

const dialect: Dialect = {
  or: code`/`,
  not: (operand) => code`!${operand}`,
  ahead: (operand) => code`&${operand}`,
  mark: (name) => identifier(`setMark_${name}`),
  // "link"i would match the Kelvin sign, and makes two strings each time that it is tried.
  caseless: (text) => letterByLetter(text, (small, capital) => trusted(`[${small}${capital}]`)),
};

function printGrammar(core: CoreGrammar): Code {
  const { rules, helpers } = spellOut(core.rules);
  const marks = [...new Set(rules.flatMap(({ body }) => marksIn(body)))];
  const builder = code`${packageFile(`dist/bundles/${builderTemplate(core)}.js`)}
// How the marked tags relate: what makes an item, and where each field stands in it.
const table = ${printTable(core)};`;
  return code`{{
${withBalancedBraces(builder)}
}}
${rules.some((rule) => rule.remembersFailure) ? code`\n{\n  const failures = new Set();\n}\n` : code``}
records
  = result:result { return recordsOrThrow(result); }

// With a name of its own, the rule keeps Peggy from listing what it expected at each character.
result "a page"
  = found:page { return ${building(core, code`streamOf(input, found)`)}; }

${joined(rules.map(printRule), code`\n\n`)}

// Each of these tells the builder that the next token is a landmark.
${lines(marks.map((name) => code`${dialect.mark(name)} = "" { return { start: offset(), mark: ${name} }; }`))}

// The tags, attributes and values that the rules above look for.

${joined(helpers.map(printRule), code`\n\n`)}

${packageFile("grammars/html.peggy")}`;
}

/** One line for each part of the table, and for each field. */
function printTable({ table }: CoreGrammar): Code {
  const entries = Object.entries(table.data).map(([key, value]: [string, unknown]) => {
    if (!Array.isArray(value) || value.length < 2) return code`  ${identifier(key)}: ${json(value)},`;
    return code`  ${identifier(key)}: [\n${lines(value.map((entry) => code`    ${json(entry)},`))}\n  ],`;
  });
  return code`{\n${lines(entries)}\n}`;
}

function printRule({ name, body, remembersFailure, skipsTo }: PegRule): Code {
  // As one string, so that nothing is kept for each token.
  if (skipsTo) return code`${identifier(name)}\n  = $${printPeg(body, dialect)}`;
  const alternatives = (body.kind === "choice" ? body.of : [body]).map((part) => printPeg(part, dialect));
  if (!remembersFailure) return code`${identifier(name)}\n  = ${joined(alternatives, code`\n  / `)}`;
  // The last dot is never reached; it shows Peggy that the rule cannot match empty input.
  const place = code`${`${name} `} + offset()`;
  return code`${identifier(name)}
  = !{ return failures.has(${place}); } (${printPeg(body, dialect)})
  / &{ failures.add(${place}); return false; } .`;
}

/** Peggy ends a code block by counting braces, even those in strings, so any odd ones get partners in comments. */
function withBalancedBraces(block: Code): Code {
  let depth = 0;
  let lowest = 0;
  for (const [brace] of block.toString().matchAll(/[{}]/g))
    lowest = Math.min(lowest, (depth += brace === "{" ? 1 : -1));
  const partners = (brace: string, count: number): Code =>
    trusted(count > 0 ? `\n// Peggy counts the braces in strings too: ${brace.repeat(count)}\n` : "");
  return code`${partners("{", -lowest)}${block}${partners("}", depth - lowest)}`;
}

function printModule(grammar: string): Code {
  const parser = peggy.generate(grammar, { output: "source", format: "bare", allowedStartRules: ["result"] });
  return code`${exportedFunctions("js", guardedReading(MAX_PAGE_LENGTH, code`parser.parse(html, { baseUrl: options?.baseUrl })`))}

${runtime(["results"], "js")}

// prettier-ignore
const parser = ${trusted(parser)};
`;
}
