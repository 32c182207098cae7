import { mean, remember, sortBy } from "../src/collections.js";

export function rounded(figure: number): number {
  return Number(figure.toPrecision(3));
}

export function median(figures: readonly number[]): number {
  return sortBy(figures, (figure) => figure)[figures.length >> 1]!;
}

/** A table that sums up one figure a site in each row. */
export class SiteTable {
  readonly #title: string;
  readonly #better: "higher" | "lower";
  readonly #rows = new Map<string, { site: string; figure: number }[]>();

  constructor(title: string, better: "higher" | "lower") {
    this.#title = title;
    this.#better = better;
  }

  add(row: string, site: string, figure: number): void {
    remember(this.#rows, row, () => []).push({ site, figure });
  }

  print(): void {
    const rows = [...this.#rows].map(([row, entries]) => {
      const worst = sortBy(entries, ({ figure }) => (this.#better === "higher" ? figure : -figure))[0]!;
      const summary = {
        sites: entries.length,
        "geometric mean": rounded(Math.exp(mean(entries, ({ figure }) => Math.log(figure)))),
        median: rounded(median(entries.map(({ figure }) => figure))),
        worst: rounded(worst.figure),
        "worst site": worst.site,
      };
      return [row, summary] as const;
    });
    printTable(`${this.#title} (${this.#better} is better)`, Object.fromEntries(rows));
  }
}

export function printTable(title: string, rows: Record<string, object>): void {
  console.log(`\n${title}`);
  console.table(rows);
}
