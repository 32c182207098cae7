import { once } from "node:events";
import { Socket } from "node:net";
import { extname } from "node:path";
import { type Format, formats } from "../io/formats.js";
import type { Progress } from "./progress.js";

export interface OutputArguments {
  readonly format?: Format | undefined;
  readonly out?: string | undefined;
  readonly force: boolean;
}

/** The format that was asked for or that suits where the records go, and the columns there. */
export function outputShape({ format, out }: OutputArguments): { format: Format; width: number } {
  const onTerminal = out === undefined && process.stdout.isTTY;
  const byEnding = formats.find((one) => `.${one}` === extname(out ?? "").toLowerCase());
  return {
    format: format ?? byEnding ?? (onTerminal ? "table" : "json"),
    width: onTerminal ? process.stdout.columns || 120 : Infinity,
  };
}

/** Writes text as it comes, to `--out` or to standard output, and no faster than that takes it. */
export async function writeOutput(
  texts: AsyncGenerator<string>,
  { out, force }: OutputArguments,
  progress: Progress,
): Promise<void> {
  if (out !== undefined) return (await import("../io/write.js")).writeStream(out, texts, force);
  // A terminal or a pipe is a socket. Through either the records may be seen, and the line would garble them.
  const mayBeSeen = process.stdout instanceof Socket;
  for await (const text of texts) {
    if (mayBeSeen) progress.stop();
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
  }
}
