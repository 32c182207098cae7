import { MARK_PREFIX } from "../../../templates/ohm-stream.js";
import type { CoreGrammar } from "../../grammar/core.js";
import type { Backend } from "../backend.js";
import { type Code, code, identifier, joined, lines } from "../code.js";
import {
  builderTemplate,
  building,
  declarations,
  exportedFunctions,
  guardedReading,
  tableDeclaration,
} from "../module.js";
import type { PegRule } from "../peg/expression.js";
import { type Dialect, letterByLetter, marksIn, printPeg } from "../peg/print.js";
import { spellOut } from "../peg/spell-out.js";
import { packageFile, runtime } from "../runtime.js";

/** In characters. Ohm keeps a node for each character and a memo for each rule that it tries. */
const MAX_PAGE_LENGTH = 2_000_000;

export const ohm: Backend = {
  emit(core, name) {
    const grammar = printGrammar(core).toString();
    return [
      { name: `${name}.ohm`, text: grammar },
      { name: `${name}.js`, text: printModule(core, grammar).toString() },
      { name: `${name}.d.ts`, text: code`${declarations(core)}\n${withGrammarDeclaration}`.toString() },
    ];
  },
};

const dialect: Dialect = {
  or: code`|`,
  not: (operand) => code`~${operand}`,
  // With & the tags that were only looked at would stay in the tree.
  ahead: (operand) => code`~(~${operand})`,
  mark: (name) => identifier(MARK_PREFIX + name),
  // Ohm refuses `?` on what takes no input, and wants as many terms in one alternative as in the other.
  option(operand) {
    if (operand.kind === "sequence" && marksIn(operand).length === 0) return undefined;
    const terms = operand.kind === "sequence" ? operand.of : [operand];
    return code`(${printPeg(operand, dialect)} | ${joined(
      terms.map(() => code`""`),
      code` `,
    )})`;
  },
  caseless: (text) => letterByLetter(text, (small, capital) => code`(${small} | ${capital})`),
};

function printGrammar(core: CoreGrammar): Code {
  const { rules, helpers } = spellOut(core.rules);
  const marks = [...new Set(rules.flatMap(({ body }) => marksIn(body)))];
  return code`Page {
${lines(rules.map(printRule))}

  // The module's semantics report each of these to the builder as a mark.
${lines(marks.map((name) => code`  ${dialect.mark(name)} = ""`))}

  // The tags, attributes and values that the rules above look for.
${lines(helpers.map(printRule))}

${packageFile("grammars/html.ohm")}}
`;
}

/** Ohm remembers every rule's failures by itself. */
function printRule({ name, body }: PegRule): Code {
  const alternatives = body.kind === "choice" ? body.of : [body];
  if (alternatives.length === 1) return code`  ${identifier(name)} = ${printPeg(body, dialect)}`;
  // Ohm wants alternatives of unlike length to have names.
  const named = alternatives.map(
    (part, index) => code`${printPeg(part, dialect)}  -- ${identifier(`way${index + 1}`)}`,
  );
  return code`  ${identifier(name)}\n    = ${joined(named, code`\n    | `)}`;
}

const withGrammarComment = code`/** The same parser with another grammar, such as the text of the .ohm file after an edit. */`;
const withGrammarDeclaration = code`${withGrammarComment}
export function withGrammar(source: string): { read: typeof read; parse: typeof parse };
`;

function printModule(core: CoreGrammar, grammar: string): Code {
  const grammarLines = grammar.split("\n").map((line) => code`${line}`);
  return code`import { grammar } from "ohm-js";

let parser;

${exportedFunctions("js", code`(parser ??= withGrammar(grammarSource)).read(html, options)`)}

${withGrammarComment}
export function withGrammar(source) {
const scan = ohmScanner(grammar(source));
const read = (html, options) => ${guardedReading(MAX_PAGE_LENGTH, building(core, code`scan(html)`))};
return { read, parse: (html, options) => recordsOrThrow(read(html, options)) };
}

const grammarSource = [${joined(grammarLines, code`,`)}].join("\\n");

${tableDeclaration(core, "js")}

// The rest is the same for every site.

${runtime(["results", "ohm-stream", builderTemplate(core)], "js")}`;
}
