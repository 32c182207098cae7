import { type Code, code, identifier, joined } from "../code.js";
import type { Peg } from "./expression.js";

/** Where the notations of Peggy and Ohm differ. */
export interface Dialect {
  readonly or: Code;
  not(operand: Code): Code;
  ahead(operand: Code): Code;
  mark(name: string): Code;
  /** An option in some other form than `operand?`, where the dialect needs one. */
  option?(operand: Peg): Code | undefined;
  /** One or more primaries that match the text, whatever the case of its ASCII letters. */
  caseless(text: string): Code;
}

const binding = { choice: 0, sequence: 1, caseless: 1, not: 2, ahead: 2, option: 3, repetition: 3 } as const;
const PRIMARY = 4;

/** Prints an expression, in brackets only if it binds less tightly than `least`. */
export function printPeg(peg: Peg, dialect: Dialect, least = 0): Code {
  const printed = printBare(peg, dialect);
  const strength = peg.kind === "literal" || peg.kind === "rule" || peg.kind === "mark" ? PRIMARY : binding[peg.kind];
  return strength < least ? code`(${printed})` : printed;
}

function printBare(peg: Peg, dialect: Dialect): Code {
  switch (peg.kind) {
    case "literal":
      return code`${peg.text}`;
    case "caseless":
      return dialect.caseless(peg.text);
    case "rule":
      return identifier(peg.name);
    case "mark":
      return dialect.mark(peg.name);
    case "sequence":
    case "choice":
      return joined(
        peg.of.map((part) => printPeg(part, dialect, binding.sequence)),
        peg.kind === "choice" ? code` ${dialect.or} ` : code` `,
      );
    case "option":
      return dialect.option?.(peg.of) ?? code`${printPeg(peg.of, dialect, PRIMARY)}?`;
    case "repetition":
      return code`${printPeg(peg.of, dialect, PRIMARY)}*`;
    case "not":
    case "ahead":
      return dialect[peg.kind](printPeg(peg.of, dialect, PRIMARY));
  }
}

/** Spells each ASCII letter as a choice of its two cases, and the rest as literals. */
export function letterByLetter(text: string, either: (small: string, capital: string) => Code): Code {
  const parts = text.match(/[a-z]|[^a-z]+/g)!;
  return joined(
    parts.map((part) => (/^[a-z]$/.test(part) ? either(part, part.toUpperCase()) : code`${part}`)),
    code` `,
  );
}

export function marksIn(peg: Peg): string[] {
  if (peg.kind === "mark") return [peg.name];
  return "of" in peg ? [peg.of].flat().flatMap(marksIn) : [];
}
