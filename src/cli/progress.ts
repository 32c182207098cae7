/** In milliseconds. A batch that ends sooner shows no progress. */
const QUIET_START = 500;
/** In milliseconds: often enough to look alive. */
const REDRAW = 100;
const ERASE_LINE = "\r\u001b[K";

/** One line on standard error that tells how far a batch is. It shows only on a terminal. */
export class Progress {
  readonly #start = performance.now();
  #timer: NodeJS.Timeout | undefined;
  #total: number | undefined;
  #pages = 0;
  #records = 0;
  #isShown = false;

  /** `countPages` is asked only once there is a line to show. */
  constructor(countPages: () => Promise<number | undefined>) {
    if (!process.stderr.isTTY || process.env["TERM"] === "dumb") return;
    this.#timer = setTimeout(() => {
      this.#timer = setInterval(() => this.#draw(), REDRAW).unref();
      void countPages().then((total) => (this.#total = total));
    }, QUIET_START).unref();
  }

  addPage(records: number): void {
    this.#pages++;
    this.#records += records;
  }

  /** Makes room for other output. The line comes back by itself. */
  erase(): void {
    if (this.#isShown) process.stderr.write(ERASE_LINE);
    this.#isShown = false;
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.erase();
  }

  #draw(): void {
    const count = (number: number): string => Math.round(number).toLocaleString("en");
    const rate = (1000 * this.#pages) / (performance.now() - this.#start);
    const total = this.#total === undefined ? "" : ` of ${count(this.#total)}`;
    const left = total && rate > 0 ? `, ${count(Math.max(0, this.#total! - this.#pages) / rate)} s left` : "";
    const line = `${count(this.#pages)}${total} pages, ${count(this.#records)} records${left}`;
    // A line that wraps cannot be erased.
    process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    this.#isShown = true;
  }
}
