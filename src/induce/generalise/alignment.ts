import { firstAtLeast } from "../../../templates/sorted.js";
import { remember } from "../../collections.js";
import type { Item, SamplePage } from "../sample-page.js";
import type { Likeness } from "./likeness.js";
import { type Shape, overlap, shapeLikeness } from "./shapes.js";
import { isStressAmidText } from "./stress.js";

// The edit distance between two items, made soft: every way to pair their leaves in order counts by how well the
// pairs match. A look-alike shows itself here, as it pairs better with some other leaf of the example.

/** A text, link or image of an item. */
interface Leaf {
  /** In page order: twice the tag's number, and one more for the text after it. */
  readonly at: number;
  readonly sort: "text" | "a" | "img";
  readonly trail: Trail;
  readonly shape: Shape;
  /** What it says, numbers aside. */
  readonly wording: string;
}

/** The elements from an item's start down to a leaf. There is one object for each. */
export interface Trail {
  /** Their names, classes and columns; `own` has those of the innermost alone. */
  readonly signs: ReadonlySet<string>;
  readonly own: ReadonlySet<string>;
  readonly likeness: Map<Trail, number>;
}

/** From one leaf to another, both included, as `Leaf.at` counts. */
export type Stretch = readonly [from: number, to: number];

/** Later leaves of a larger item are not paired: the work grows with the square, and the odds must fit a double. */
const MAX_LEAVES = 80;
const MAX_TRAIL = 5;
/** The log odds that two leaves are a pair. They only have to put pairs in order: the model weighs the result. */
const ODDS = { base: -6.5, trail: 6, shape: 4, wording: 2, neighbour: 1 };

export class Aligner {
  readonly #likeness: Likeness;
  readonly #trails = new Map<string, Trail>();
  readonly #leaves = new Map<Item, { leaves: Leaf[]; places: number[] }>();
  readonly #chances = new Map<Item, Map<Item, Float64Array>>();

  constructor(likeness: Likeness) {
    this.#likeness = likeness;
  }

  /** How a stretch of an item pairs with one of the example, in expected numbers of pairs. */
  pairing(
    example: Item,
    model: Stretch,
    item: Item,
    stretch: Stretch,
  ): Record<"both" | "onlyModel" | "onlyItem", number> {
    const [rows, columns] = [this.#leavesOf(example), this.#leavesOf(item)];
    const chances = remember(
      remember(this.#chances, example, () => new Map()),
      item,
      () => pairChances(rows.leaves, columns.leaves),
    );
    const [top, bottom] = indexesOf(rows.places, model);
    const [left, right] = indexesOf(columns.places, stretch);
    const width = columns.leaves.length;
    const total = (fromRow: number, toRow: number, fromColumn: number, toColumn: number): number => {
      let all = 0;
      for (let row = fromRow; row < toRow; row++)
        for (let column = fromColumn; column < toColumn; column++) all += chances[row * width + column]!;
      return all;
    };
    const both = total(top, bottom, left, right);
    return {
      both,
      onlyModel: total(top, bottom, 0, width) - both,
      onlyItem: total(0, rows.leaves.length, left, right) - both,
    };
  }

  /** The trails of an item's leaves within a stretch. */
  trailsOf(item: Item, stretch: Stretch = [0, Infinity]): Trail[] {
    const { leaves, places } = this.#leavesOf(item);
    return leaves.slice(...indexesOf(places, stretch)).map(({ trail }) => trail);
  }

  #leavesOf(item: Item): { leaves: Leaf[]; places: number[] } {
    return remember(this.#leaves, item, () => {
      const { page, start, end } = item;
      const leaves: Leaf[] = [];
      const add = (at: number, sort: Leaf["sort"], element: number, value: string, text: string): void => {
        const trail = this.#trailTo(page, element, start, sort);
        leaves.push({ at, sort, trail, shape: this.#likeness.shapeOf(value), wording: text.replace(/\d+/g, "9") });
      };
      for (let tag = start; tag < Math.max(end, start + 1) && leaves.length < MAX_LEAVES; tag++) {
        const name = page.isElement(tag) ? page.nameOf(tag) : "";
        if (name === "a") add(2 * tag, name, tag, page.attributes(tag).get("href") ?? "", page.text(tag));
        if (name === "img") add(2 * tag, name, tag, page.attributes(tag).get("src") ?? "", page.take(tag, "@src", end));
        const piece = page.piece(tag);
        if (piece === "") continue;
        const owner = page.outline.owners[tag]!;
        add(
          2 * tag + 1,
          "text",
          owner > start && isStressAmidText(page, owner) ? page.parentOf(owner) : owner,
          piece,
          piece,
        );
      }
      return { leaves, places: leaves.map(({ at }) => at) };
    });
  }

  #trailTo(page: SamplePage, element: number, start: number, sort: Leaf["sort"]): Trail {
    const lineage = page.lineage(element, start + 1).slice(0, MAX_TRAIL);
    const columnOf = (one: number): string => (page.nameOf(one) === "td" ? `column ${page.positions[one]}` : "");
    const key = sort + lineage.map((one) => this.#likeness.kindOf(page, one).id + columnOf(one)).join();
    return remember(this.#trails, key, () => {
      const signs = lineage.map((one) => {
        const { name, marks } = this.#likeness.kindOf(page, one);
        return [`<${name}`, ...marks, columnOf(one)].filter(Boolean);
      });
      return { signs: new Set(signs.flat()), own: new Set(signs[0]), likeness: new Map() };
    });
  }
}

function indexesOf(places: readonly number[], [from, to]: Stretch): [number, number] {
  return [firstAtLeast(places, from), firstAtLeast(places, to + 1)];
}

export function trailLikeness(a: Trail, b: Trail): number {
  return remember(a.likeness, b, () => (2 * overlap(a.signs, b.signs) + overlap(a.own, b.own)) / 3);
}

const saySame = (a: Leaf | undefined, b: Leaf | undefined): number =>
  Number(a !== undefined && a.wording === b?.wording && a.wording !== "");

function oddsOf(rows: readonly Leaf[], row: number, columns: readonly Leaf[], column: number): number {
  const [a, b] = [rows[row]!, columns[column]!];
  if (a.sort !== b.sort) return 0;
  return Math.exp(
    ODDS.base +
      ODDS.trail * trailLikeness(a.trail, b.trail) +
      ODDS.shape * shapeLikeness(a.shape, b.shape) +
      ODDS.wording * saySame(a, b) +
      ODDS.neighbour * (saySame(rows[row - 1], columns[column - 1]) + saySame(rows[row + 1], columns[column + 1])),
  );
}

/** For each leaf of one item and each of the other, row by row, the chance that they are a pair. */
function pairChances(rows: readonly Leaf[], columns: readonly Leaf[]): Float64Array {
  const width = columns.length;
  const odds = new Float64Array(rows.length * width).map((_, at) =>
    oddsOf(rows, Math.floor(at / width), columns, at % width),
  );
  const before = oddsOfPrefixes(odds, width);
  const after = oddsOfPrefixes(odds.toReversed(), width).reverse();
  return odds.map((own, at) => {
    const corner = at + Math.floor(at / width);
    return (before[corner]! * own * after[corner + width + 2]!) / after[0]!;
  });
}

/** For the first so many rows and columns, from none to all, the summed odds of all ways to pair them in order. */
function oddsOfPrefixes(odds: Float64Array, width: number): Float64Array {
  const sums = new Float64Array((odds.length / (width || 1) + 1) * (width + 1)).fill(1);
  for (let at = 0, corner = 0; at < odds.length; corner++) {
    let withRow = 0;
    for (let column = 0; column < width; column++, at++, corner++) {
      withRow += sums[corner]! * odds[at]!;
      sums[corner + width + 2] = sums[corner + 1]! + withRow;
    }
  }
  return sums;
}
