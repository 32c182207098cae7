import type { CoreGrammar } from "./core.js";
import type { Grammar } from "./grammar.js";
import { lowerGeneral } from "./lower-general.js";
import { lowerStrict } from "./lower-strict.js";

export function lower(grammar: Grammar): CoreGrammar {
  return grammar.kind === "strict" ? lowerStrict(grammar) : lowerGeneral(grammar);
}
