/** Characters share this many slots. A list of that size is quick to make. */
const SLOTS = 64;
const MAX_STEP = 255;

/** Rules out that a stretch of the page holds a text, by a few of its characters: Horspool's search, cut short. */
export class Sieve {
  readonly #span: number;
  readonly #first: number;
  readonly #last: number;
  /** How far on the text can end at the earliest, by the character just seen. */
  readonly #steps: Uint8Array;

  constructor(text: string) {
    const span = (this.#span = text.length - 1);
    this.#first = text.charCodeAt(0) | 0;
    this.#last = text.charCodeAt(span) | 0;
    this.#steps = new Uint8Array(SLOTS).fill(Math.min(text.length, MAX_STEP));
    for (let at = 0; at < span; at++) this.#steps[text.charCodeAt(at) & (SLOTS - 1)] = Math.min(span - at, MAX_STEP);
  }

  mayBeIn(html: string, from: number, to: number): boolean {
    const span = this.#span;
    if (span < 0) return true;
    for (let at = from + span; at < to;) {
      const code = html.charCodeAt(at);
      if (code === this.#last && html.charCodeAt(at - span) === this.#first) return true;
      at += this.#steps[code & (SLOTS - 1)]!;
    }
    return false;
  }
}
