import { SyntaxError as NotationError, parse } from "#pgram-parser";
import { PagegramError } from "../errors.js";
import { printable } from "../escape.js";
import { isSeal } from "../seal.js";
import { commentsIn } from "./comments.js";
import { FORMAT_VERSION, type Grammar } from "./grammar.js";
import { ruleLines } from "./print.js";

/** How much of a long line an error shows on each side of the caret. */
const EXCERPT_REACH = 60;

/** Reads the text of a `.pgram` file. `file` names it in errors. */
export function parseGrammar(text: string, file = "grammar"): Grammar {
  const starts = new Set<number>();
  const onComment = (offset: number): unknown => starts.add(offset);
  try {
    const grammar = parse(text, { grammarSource: file, version: FORMAT_VERSION, onComment }) as Grammar;
    const all = starts.size === 0 ? [] : commentsIn(text, starts, ruleLines(grammar));
    const comments = all.filter((comment) => !isSeal(`#${comment.text}`));
    return comments.length === 0 ? grammar : { ...grammar, comments };
  } catch (error) {
    if (error instanceof RangeError) {
      throw new PagegramError("bad-grammar", `${file}: its brackets nest too deeply. Flatten the has(…) filters.`);
    }
    if (!(error instanceof NotationError)) throw error;
    const { line, column } = error.location.start;
    const source = (text.split("\n")[line - 1] ?? "").replace(/\r$/, "").replaceAll("\t", " ");
    const before = printable(source.slice(Math.max(0, column - 1 - EXCERPT_REACH), column - 1));
    const after = printable(source.slice(column - 1, column - 1 + EXCERPT_REACH));
    throw new PagegramError(
      "bad-grammar",
      `${file}:${line}:${column}: ${printable(error.message)}\n  ${before}${after}\n  ${" ".repeat(before.length)}^`,
    );
  }
}
