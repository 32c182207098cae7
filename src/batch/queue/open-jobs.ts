import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

/** What the sweeper is told, one to a line: first the address, where no list of processes shows its password. */
export type SweeperNote = { readonly address: string } | { readonly opened: string } | { readonly taken: string };

/**
 * Keeps the list of a batch's jobs in a process of its own, which removes from Redis those still open at the end.
 * This process could not: a closed pipe or a signal ends it with no time to talk to Redis.
 */
export class OpenJobs {
  // Detached, so that Ctrl-C does not reach it.
  readonly #sweeper = spawn(process.execPath, [fileURLToPath(new URL("sweeper.js", import.meta.url))], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    windowsHide: true,
  });

  constructor(address: string) {
    // The batch is right without a sweeper, and workers clear old results away in the end.
    this.#sweeper.on("error", () => undefined).unref();
    this.#sweeper.stdin.on("error", () => undefined);
    this.#tell({ address });
  }

  add(id: string): void {
    this.#tell({ opened: id });
  }

  delete(id: string): void {
    this.#tell({ taken: id });
  }

  sweep(): void {
    this.#sweeper.stdin.end();
  }

  #tell(note: SweeperNote): void {
    this.#sweeper.stdin.write(`${JSON.stringify(note)}\n`);
  }
}
