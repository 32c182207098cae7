import { createHash } from "node:crypto";

// A seal is a comment with a digest of the rest of the file. It tells a file that is as pagegram
// wrote it, which may be replaced, from one that holds somebody's work.

const SEAL = /^(?:#|\/\/) Written by pagegram \(([\da-f]{12})\).*$/m;

/** White space is left out, since git and editors change it unasked. */
function digest(text: string): string {
  return createHash("sha256").update(text.replace(/\s+/g, "")).digest("hex").slice(0, 12);
}

/** What stems from an `edited` grammar still holds those edits, and so gets no seal. */
export function sealedGrammar(text: string, edited = false): string {
  return edited ? text : `${text}# Written by pagegram (${digest(text)})\n`;
}

export function sealedCode(text: string): string {
  return `// Written by pagegram (${digest(text)}). To change it, edit the .pgram file and compile again.\n\n${text}`;
}

export function isSeal(comment: string): boolean {
  return SEAL.test(comment);
}

export function isSealed(text: string): boolean {
  return SEAL.exec(text)?.[1] === digest(text.replace(SEAL, ""));
}
