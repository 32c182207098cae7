import type { Grammar } from "./grammar/grammar.js";
import { parseGrammar } from "./grammar/parse.js";
import { readText } from "./io/read.js";
import { isSealed } from "./seal.js";

/** The grammar in a `.pgram` file, or on standard input for `-`. */
export async function readGrammar(file: string): Promise<Grammar> {
  return (await openGrammar(file)).grammar;
}

/** The same, and whether it may hold somebody's edits. */
export async function openGrammar(file: string): Promise<{ grammar: Grammar; edited: boolean }> {
  const text = await readText(file);
  return { grammar: parseGrammar(text, file), edited: !isSealed(text) };
}
