import type { FieldBaseline, Knowledge } from "../../templates/baseline.js";
import { isLink } from "../../templates/links.js";
import { figuresOf, ruleOf } from "./baseline.js";
import type { CoreGrammar } from "./core.js";
import type { Grammar } from "./grammar.js";
import { lowerGeneral } from "./lower-general.js";
import { lowerStrict } from "./lower-strict.js";

export function lower(grammar: Grammar): CoreGrammar {
  const { rules, table } = grammar.kind === "strict" ? lowerStrict(grammar) : lowerGeneral(grammar);
  return { rules, table: { ...table, data: { ...table.data, ...lowerKnowledge(grammar) } } as typeof table };
}

/** The part of what a grammar knows that its parser checks. */
export function lowerKnowledge(grammar: Grammar): Knowledge {
  const stated = grammar.empty?.length ? { empty: grammar.empty } : {};
  if (!grammar.baseline) return stated;
  const { items, size, markup, frame } = grammar.baseline;
  const fields = grammar.fields.flatMap(({ name }): FieldBaseline[] => {
    const figures = figuresOf(grammar, name);
    if (!figures) return [];
    const { filled, values, isEdited } = figures;
    // An edited rule may give other values on purpose, and a link looks different once it is resolved.
    return [{ name, filled, ...(values && !isEdited && !takesLink(grammar, name) && { values }) }];
  });
  return { ...stated, baseline: { items, size, markup, frame, fields } };
}

function takesLink(grammar: Grammar, name: string): boolean {
  if (grammar.kind === "strict") return /@(?:href|src)\b/.test(ruleOf(grammar, name));
  return grammar.fields.some((field) => field.name === name && field.readings.some(isLink));
}
