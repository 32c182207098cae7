import { NONE } from "../../../templates/outline.js";
import { firstAtLeast } from "../../../templates/sorted.js";
import { openingText } from "../../../templates/text.js";
import { groupBy, remember, sortBy, spread } from "../../collections.js";
import type { Spot } from "../labels/spots.js";
import type { Item, SamplePage } from "../sample-page.js";
import { Aligner } from "./alignment.js";
import { type Shape, overlap, shapeLikeness, shapeOf } from "./shapes.js";
import { isState } from "./vocabulary.js";

/** A tag name with the classes that do not come and go. There is one object for each. */
export interface Kind {
  readonly id: number;
  readonly name: string;
  readonly marks: ReadonlySet<string>;
}

/** Old pages have no classes, and tell their parts apart by these. */
const LOOKS = ["color", "bgcolor", "size", "align", "colspan", "itemprop"];
/** How many enclosing elements count toward an element's likeness. */
const LIKENESS_DEPTH = 4;

/** Measures how alike elements and items are, on the pages of one task. */
export class Likeness {
  readonly aligner = new Aligner(this);
  readonly #kinds = new Map<string, Kind>();
  readonly #kindsByPage = new Map<SamplePage, Kind[]>();
  readonly #overlaps = new Map<number, number>();
  readonly #shapes = new Map<string, Shape>();
  readonly #twins = new Map<Spot, Map<SamplePage, Twins>>();
  readonly #distinctProfiles = new Map<string, Set<number>>();
  readonly #profiles = new Map<SamplePage, Map<number, Set<number>>>();

  kindOf(page: SamplePage, element: number): Kind {
    const kinds = remember(this.#kindsByPage, page, () => Array<Kind>(page.whole.end));
    if (kinds[element]) return kinds[element];
    const name = page.nameOf(element);
    const attributes = page.attributes(element);
    const marks = page.classes(element).flatMap((word) => (isState(word) ? [] : word.replace(/\d{2,}/g, "")));
    if (marks.length === 0)
      for (const look of LOOKS) if (attributes.has(look)) marks.push(`${look}=${attributes.get(look)}`);
    const key = `${name} ${marks.join(" ")}`;
    return (kinds[element] = remember(this.#kinds, key, () => ({ id: this.#kinds.size, name, marks: new Set(marks) })));
  }

  /** How many marks two kinds share, from 0 to 1; 0 if their names differ. */
  ofKinds(a: Kind, b: Kind): number {
    if (a === b) return 1;
    return a.name === b.name ? remember(this.#overlaps, a.id * 2 ** 20 + b.id, () => overlap(a.marks, b.marks)) : 0;
  }

  shapeOf(value: string): Shape {
    return remember(this.#shapes, value, () => shapeOf(value));
  }

  /** Compares two elements and those around them, the nearest counting most. */
  ofPlaces(page: SamplePage, element: number, otherPage: SamplePage, other: number, depth = LIKENESS_DEPTH): number {
    let total = 0;
    let possible = 0;
    for (let level = 0, a = element, b = other; level < depth && a !== NONE && b !== NONE; level++) {
      const [kind, otherKind] = [this.kindOf(page, a), this.kindOf(otherPage, b)];
      const weight = 1 / (1 + level / 2);
      const moved = kind.name === "td" && page.positions[a] !== otherPage.positions[b];
      if (kind.name === otherKind.name)
        total += weight * (moved ? 0.5 : 1) * (0.3 + 0.7 * this.ofKinds(kind, otherKind));
      possible += weight;
      [a, b] = [page.parentOf(a), otherPage.parentOf(b)];
    }
    return total / possible;
  }

  /** How much of their markup two items share, from 0 to 1. */
  ofItems(a: Item, b: Item): number {
    const [own, other] = [this.#profileOf(a), this.#profileOf(b)];
    return own === other ? 1 : overlap(own, other);
  }

  /** At most `count` items, in page order. Rules fail on the odd ones, so each kind of markup is among them. */
  varied(items: readonly Item[], count: number): Item[] {
    if (items.length <= count) return [...items];
    const kinds = groupBy(items, (item) => this.#profileOf(item));
    const chosen = new Set(
      spread(
        [...kinds.values()].map(([first]) => first!),
        count * 0.6,
      ),
    );
    for (const item of spread(items, count - chosen.size)) chosen.add(item);
    return items.filter((item) => chosen.has(item));
  }

  /** The elements of a page that could hold another item's value for the field at this spot. */
  twinsOf(spot: Spot, page: SamplePage): Twins {
    const byPage = remember(this.#twins, spot, () => new Map<SamplePage, Twins>());
    return remember(byPage, page, () => {
      const shapeAt = (on: SamplePage, element: number): Shape =>
        this.shapeOf(
          spot.attribute ? (on.attributes(element).get(spot.attribute) ?? "") : openingText(on.outline, element, 80),
        );
      const model = shapeAt(spot.page, spot.holder);
      const twinsTo = (holder: number): Twin[] =>
        page.named(spot.page.nameOf(holder)).flatMap((element) => {
          const place = this.ofPlaces(page, element, spot.page, holder);
          return place < 0.4 ? [] : { element, place, shape: shapeLikeness(model, shapeAt(page, element)) };
        });
      const inner = new Twins(twinsTo(spot.holder));
      // A value that is a link or in bold here may be plain text in another item.
      const wrapper = spot.attribute
        ? undefined
        : spot.page
            .lineage(spot.holder)
            .slice(1, 4)
            .findLast((outer) => spot.page.text(outer) === spot.page.text(spot.holder));
      const plain =
        wrapper === undefined
          ? []
          : twinsTo(wrapper).filter(
              ({ element, shape }) => shape > 0 && inner.within(page.scopeOf(element)).length === 0,
            );
      return new Twins(
        sortBy(
          [...inner.all, ...plain.map((twin) => ({ ...twin, place: twin.place * 0.9 }))],
          ({ element }) => element,
        ),
      );
    });
  }

  /** A number for an element's kind and, if it is a cell, its column. */
  #placeOf(page: SamplePage, element: number): number {
    const column = page.nameOf(element) === "td" ? Math.min(page.positions[element]!, 15) : 0;
    return this.kindOf(page, element).id * 16 + column;
  }

  /** Which kinds of element an item has, and which of them hold text. There is one object for each answer. */
  #profileOf({ page, start, end }: Item): Set<number> {
    const profiles = remember(this.#profiles, page, () => new Map<number, Set<number>>());
    return remember(profiles, start * 2 ** 24 + end, () => {
      const profile = new Set([this.#placeOf(page, start) * 2]);
      for (let tag = start; tag < end; tag++) {
        if (page.isElement(tag)) profile.add(this.#placeOf(page, tag) * 2);
        if (page.piece(tag) !== "") profile.add(this.#placeOf(page, page.outline.owners[tag]!) * 2 + 1);
      }
      return remember(this.#distinctProfiles, [...profile].join(), () => profile);
    });
  }
}

export interface Twin {
  readonly element: number;
  readonly place: number;
  readonly shape: number;
}

export class Twins {
  /** In page order. */
  readonly all: readonly Twin[];
  readonly #elements: number[];

  constructor(all: readonly Twin[]) {
    this.all = all;
    this.#elements = all.map(({ element }) => element);
  }

  within({ start, end }: Item): Twin[] {
    return this.all.slice(firstAtLeast(this.#elements, start), firstAtLeast(this.#elements, Math.max(end, start + 1)));
  }
}
