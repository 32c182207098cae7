import { setTimeout as sleep } from "node:timers/promises";

/** Spaces out the requests to one host. Times are in milliseconds. */
export class Pace {
  #gap: number;
  #lastTurn = -Infinity;
  #heldUntil = 0;
  #line: Promise<unknown> = Promise.resolve();

  constructor(gap: number) {
    this.#gap = gap;
  }

  /** Waits until the next request may go. Turns are given in the order in which they were asked for. */
  turn(signal: AbortSignal): Promise<void> {
    const turn = this.#line.then(async () => {
      // The host may ask for more time while we sleep.
      while (this.#wait() > 0) await sleep(this.#wait(), undefined, { signal });
      this.#lastTurn = performance.now();
    });
    this.#line = turn.catch(() => undefined);
    return turn;
  }

  /** Lets no request go for a while. */
  hold(time: number): void {
    this.#heldUntil = Math.max(this.#heldUntil, performance.now() + time);
  }

  slowTo(gap: number): void {
    this.#gap = Math.max(this.#gap, gap);
  }

  #wait(): number {
    return Math.max(this.#lastTurn + this.#gap, this.#heldUntil) - performance.now();
  }
}
