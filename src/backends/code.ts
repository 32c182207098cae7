import { printable, quote } from "../escape.js";

/**
 * Generated source. Only this file can make one, and `code` quotes whatever else it is given,
 * so that no class, label or field name can break out of a string.
 */
class Code {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}

export type { Code };

/** A string becomes a string literal, which JavaScript, Peggy and Ohm all read alike. */
export function code(parts: TemplateStringsArray, ...values: (Code | string | number | RegExp)[]): Code {
  const printed = values.map((value) => {
    if (value instanceof Code) return value.toString();
    return value instanceof RegExp ? printable(String(value)) : quote(value);
  });
  return new Code(String.raw({ raw: parts }, ...printed));
}

export function json(value: unknown): Code {
  return new Code(quote(value));
}

export function identifier(name: string): Code {
  if (!/^[A-Za-z]\w*$/.test(name)) throw new Error(`Not an identifier: ${quote(name)}`);
  return new Code(name);
}

export function joined(parts: readonly Code[], separator: Code): Code {
  return new Code(parts.join(separator.toString()));
}

export function lines(parts: readonly Code[]): Code {
  return new Code(parts.join("\n"));
}

/** Source that comes from pagegram's own files or from a parser generator, never from a page or a user. */
export function trusted(source: string): Code {
  return new Code(source);
}
