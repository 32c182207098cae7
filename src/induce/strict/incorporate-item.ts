import type { Part, Token } from "../../grammar/grammar.js";
import { type Column, editDistance } from "./edit-distance.js";

/** Step 4: widens an item grammar so that it covers one more string, and all that it covered before. */
export function incorporateItem(grammar: readonly Part[], item: readonly Token[]): Part[] {
  const parts: Part[] = [];
  const optional = ([first, ...rest]: readonly Token[]): Part[] =>
    first ? [{ kind: "optional", tokens: [first, ...rest] }] : [];
  const runs = runsOf(editDistance(grammar, item).alignment());
  for (let index = 0; index < runs.length; index++) {
    const run = runs[index]!;
    const tokens = run.map(({ slot, token }) => slot?.token ?? token!);
    const { slot, token } = run[0]!;
    if (slot && token && !slot.group) parts.push(...tokens);
    else if (slot) parts.push(...optional(tokens));
    else {
      // Where the string has something else in place of a required part, the two may come in either order.
      const replaced = runs[index - 1];
      const isReplacement = replaced && !replaced[0]!.token && !replaced[0]!.slot!.group;
      parts.push(...optional(tokens), ...(isReplacement ? optional(replaced.map((column) => column.slot!.token)) : []));
    }
  }
  return parts;
}

/** Splits an alignment wherever it changes between match, deletion and insertion, or enters other brackets. */
function runsOf(columns: readonly Column[]): Column[][] {
  const runs: Column[][] = [];
  for (const column of columns) {
    const last = runs.at(-1)?.[0];
    const continues =
      last && !last.slot === !column.slot && !last.token === !column.token && last.slot?.group === column.slot?.group;
    if (continues) runs.at(-1)!.push(column);
    else runs.push([column]);
  }
  return runs;
}
