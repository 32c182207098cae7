import { type Part, type Token, fieldsOf, isGroup, symbolOf, tokensOf } from "../../grammar/grammar.js";

/** A token of an item grammar with the brackets taken off, and the pair of brackets that it stood in. */
export interface Slot {
  readonly token: Token;
  readonly group: Part | undefined;
}

/** One column of an alignment. Where one side is missing, a symbol was inserted or deleted. */
export interface Column {
  readonly slot?: Slot;
  readonly token?: Token;
}

/** Breaks ties, so that a labelled token is matched before an unlabelled one. It never adds up to 1. */
const LABEL_BONUS = 2 ** -20;

export function slotsOf(grammar: readonly Part[]): Slot[] {
  return grammar.flatMap((part) => tokensOf(part).map((token) => ({ token, group: isGroup(part) ? part : undefined })));
}

/**
 * The adapted edit distance: the fewest insertions and deletions between an item grammar without its
 * brackets and a string. It grows a row for each token of the string, so a longer string costs only its new rows.
 */
export class EditDistance {
  readonly #slots: Slot[];
  readonly #symbols: string[];
  readonly #deletions: number[];
  readonly #tokens: Token[] = [];
  readonly #rows: Float64Array[];

  constructor(grammar: readonly Part[]) {
    this.#slots = slotsOf(grammar);
    this.#symbols = this.#slots.map(({ token }) => symbolOf(token));
    this.#deletions = this.#slots.map(({ token }) => 1 + (fieldsOf(token).length > 0 ? LABEL_BONUS : 0));
    const first = new Float64Array(this.#slots.length + 1);
    for (const [at, cost] of this.#deletions.entries()) first[at + 1] = first[at]! + cost;
    this.#rows = [first];
  }

  append(tokens: readonly Token[]): this {
    for (const token of tokens) {
      const above = this.#rows.at(-1)!;
      const row = new Float64Array(above.length);
      const symbol = symbolOf(token);
      row[0] = above[0]! + 1;
      for (let at = 0; at < this.#symbols.length; at++) {
        row[at + 1] = Math.min(
          above[at + 1]! + 1,
          row[at]! + this.#deletions[at]!,
          this.#symbols[at] === symbol ? above[at]! : Infinity,
        );
      }
      this.#tokens.push(token);
      this.#rows.push(row);
    }
    return this;
  }

  get distance(): number {
    return Math.floor(this.#rows.at(-1)!.at(-1)!);
  }

  /** In each gap the grammar's own tokens come before the string's. */
  alignment(): Column[] {
    const columns: Column[] = [];
    for (let row = this.#tokens.length, at = this.#slots.length; row > 0 || at > 0;) {
      const cost = this.#rows[row]![at]!;
      // Matching last keeps the matches as early as they can be, where a parser looks for them first.
      if (row > 0 && cost === this.#rows[row - 1]![at]! + 1 && !this.#endsBoth(row, at))
        columns.push({ token: this.#tokens[--row]! });
      else if (at > 0 && cost === this.#rows[row]![at - 1]! + this.#deletions[at - 1]! && !this.#endsBoth(row, at))
        columns.push({ slot: this.#slots[--at]! });
      else columns.push({ slot: this.#slots[--at]!, token: this.#tokens[--row]! });
    }
    return columns.reverse();
  }

  /** Items share their end tag, so the last two tokens are matched if they can be. */
  #endsBoth(row: number, at: number): boolean {
    return (
      row === this.#tokens.length &&
      at === this.#slots.length &&
      row > 0 &&
      this.#symbols[at - 1] === symbolOf(this.#tokens[row - 1]!)
    );
  }
}

export function editDistance(grammar: readonly Part[], tokens: readonly Token[]): EditDistance {
  return new EditDistance(grammar).append(tokens);
}
