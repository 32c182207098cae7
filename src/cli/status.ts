import { printable } from "../escape.js";

export const Status = { fine: 0, differs: 1, badInput: 2, drifted: 3 } as const;
export type Status = (typeof Status)[keyof typeof Status];

/** Everything but data goes to standard error. File names and page text in it stay text. */
export function say(message: string): void {
  process.stderr.write(`${message.split("\n").map(printable).join("\n")}\n`);
}

export function complain(code: string, message: string): void {
  say(`pagegram: ${message.replace(/$/m, ` [${code}]`)}`);
}
