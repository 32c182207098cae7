import { shortHash } from "../../templates/survey.js";
import { type FieldBaseline, type Grammar, fieldsOf, tokensOf } from "./grammar.js";
import { printReading } from "./print.js";

/** How a field is read, as text that leaves its name out. */
export function ruleOf(grammar: Grammar, name: string): string {
  if (grammar.kind === "general") {
    const { readings } = grammar.fields.find((field) => field.name === name)!;
    return readings.map(printReading).join(" or ");
  }
  const places = grammar.item.flatMap(tokensOf).flatMap((token, index) => {
    if (!fieldsOf(token).includes(name)) return [];
    const taken = token.kind === "start" ? token.captures.filter(({ field }) => field === name) : [];
    const takes = taken.map(({ attribute }) => `@${attribute}`).join(" ");
    return `token ${index + 1}  ${takes || "text"}`;
  });
  return places.join(" and ");
}

/** The figures of a field, which may have been renamed or edited since they were measured. */
export function figuresOf(grammar: Grammar, name: string): (FieldBaseline & { isEdited: boolean }) | undefined {
  const rule = shortHash(ruleOf(grammar, name));
  const all = grammar.baseline?.fields ?? [];
  const same = all.filter((figures) => figures.rule === rule);
  const figures = same.find((one) => one.name === name) ?? same[0] ?? all.find((one) => one.name === name);
  return figures && { ...figures, name, isEdited: figures.rule !== rule };
}
