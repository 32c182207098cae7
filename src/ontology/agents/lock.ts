import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { PagegramError } from "../../errors.js";

/** In a container every run has the same process id, so our own in a lock file proves nothing. */
const heldHere = new Set<string>();

/** Keeps a second watcher from a state file, and gives the function that lets it go. */
export function lock(state: string): () => void {
  const file = resolve(`${state}.lock`);
  if (existsSync(file)) {
    const text = readFileSync(file, "utf8");
    const owner = Number(text);
    if (!/^\d*$/.test(text) || (owner === process.pid ? heldHere.has(file) : isRunning(owner))) {
      throw new PagegramError(
        "bad-state",
        `${state} is in use, as ${file} says. Stop the other watch or, if there is none, delete that file.`,
      );
    }
    rmSync(file);
  }
  writeFileSync(file, String(process.pid), { flag: "wx" });
  heldHere.add(file);
  return () => {
    heldHere.delete(file);
    rmSync(file, { force: true });
  };
}

function isRunning(id: number): boolean {
  try {
    return id > 0 && process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
