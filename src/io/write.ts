import { readFile, stat, writeFile as writeInPlace } from "node:fs/promises";
import { writeFile } from "atomically";
import { PagegramError } from "../errors.js";
import { isSealed } from "./seal.js";
import { causeOf } from "./system-errors.js";

export interface OutputFile {
  readonly path: string;
  readonly text: string;
}

/** Writes each file atomically, and none if one would replace something that pagegram did not write. */
export async function writeFiles(files: readonly OutputFile[], force: boolean): Promise<void> {
  if (!force) for (const file of files) await checkReplaceable(file);
  for (const { path, text } of files) {
    try {
      // A device or a pipe, such as /dev/stdout, must not be replaced by a file.
      await ((await statOf(path))?.isFile() === false ? writeInPlace(path, text) : writeFile(path, text));
    } catch (error) {
      throw new PagegramError("cannot-write", `${path} cannot be written: ${causeOf(error)}. Choose another --out.`);
    }
  }
}

/** The text of a file, or nothing if there is none to read. */
export async function existingText(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch(() => undefined);
}

async function statOf(path: string): Promise<Awaited<ReturnType<typeof stat>> | undefined> {
  return stat(path).catch(() => undefined);
}

async function checkReplaceable({ path, text }: OutputFile): Promise<void> {
  if (!(await statOf(path))?.isFile()) return;
  const existing = await existingText(path);
  if (existing !== undefined && (existing === "" || existing === text || isSealed(existing))) return;
  throw new PagegramError(
    "would-overwrite",
    `${path} exists, and pagegram cannot tell that it is its own, unedited. Choose another --out, or add --force to replace it.`,
  );
}
