import { lot } from "../labels.js";

/** Repeatable chance. */
export class Dice {
  readonly #seed: string;
  #throws = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + (lot(`${this.#seed} ${this.#throws++}`) % (high - low + 1));
  }

  chance(share: number): boolean {
    return this.between(0, 999) < share * 1000;
  }

  pick<T>(...things: T[]): T {
    return things[this.between(0, things.length - 1)]!;
  }

  several<T>(low: number, high: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }

  word(): string {
    const syllable = (): string =>
      this.pick("b", "d", "k", "l", "m", "n", "r", "s", "t", "v") + this.pick("a", "e", "i", "o", "u", "an", "or");
    return this.several(1, 3, syllable).join("") + this.pick("", "n", "s", "t");
  }

  words(low: number, high: number): string {
    return this.several(low, high, () => this.word())
      .join(" ")
      .replace(/^./, (letter) => letter.toUpperCase());
  }
}
