import type { Grammar } from "./grammar/grammar.js";
import { parseGrammar } from "./grammar/parse.js";
import { readText } from "./io/read.js";

/** The grammar in a `.pgram` file, or on standard input for `-`. */
export async function readGrammar(file: string): Promise<Grammar> {
  return parseGrammar(await readText(file), file);
}
