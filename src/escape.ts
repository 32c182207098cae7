/** Characters that end a line, steer a terminal, reorder text or cannot be seen. */
const unprintable = /[\p{Cc}\p{Cs}\u00ad\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/gu;

/** Spells unprintable characters as `\uXXXX`, so that text from a page stays text. */
export function printable(text: string): string {
  return text.replace(unprintable, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** JSON that is safe on a terminal, in a `.pgram` file and in JavaScript. */
export function quote(value: unknown): string {
  return printable(JSON.stringify(value));
}
