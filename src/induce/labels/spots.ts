import { decodeHTMLAttribute } from "../../../templates/entities.js";
import type { Scope } from "../../../templates/page.js";
import { firstAtLeast } from "../../../templates/sorted.js";
import { remember } from "../../collections.js";
import type { SamplePage } from "../sample-page.js";
import { encodedRangeOf, fold, isSameLink, keyOf, rangesOf, splitsWord, squeeze } from "./matching.js";

/** A place where a typed value stands. */
export interface Spot {
  readonly page: SamplePage;
  /** The innermost element that holds all of it. */
  readonly holder: number;
  /** The value lies in the text after these tags and those between; an attribute lies in the tag itself. */
  readonly first: number;
  readonly last: number;
  readonly attribute?: string;
  /** Whether it fills its text or attribute, so that no cut is needed. */
  readonly whole: boolean;
}

/** People label what they see: whole texts before whole attributes before parts. */
export function obscurity({ whole, attribute }: Spot): number {
  return attribute === undefined ? (whole ? 0 : 2) : whole ? 1 : 3;
}

export function isWithin(spot: Spot, { start, end }: Scope): boolean {
  return spot.first >= start && (spot.last < end || (spot.last === start && spot.attribute !== undefined));
}

/** The spots, of a list in page order, that lie within a scope. */
export function spotsWithin(spots: readonly Spot[], scope: Scope): Spot[] {
  const firsts = remember(firstTags, spots, () => spots.map((spot) => spot.first));
  const near = spots.slice(firstAtLeast(firsts, scope.start), firstAtLeast(firsts, scope.end + 1));
  return near.filter((spot) => isWithin(spot, scope));
}

const firstTags = new WeakMap<readonly Spot[], number[]>();
const indexes = new WeakMap<SamplePage, SearchIndex>();

/** Every place on a page where a value stands, in page order. */
export function findSpots(page: SamplePage, typed: string): Spot[] {
  const index = remember(indexes, page, () => new SearchIndex(page));
  const inText = index.inText(typed);
  const isExact = ({ first, last }: Spot): boolean =>
    squeeze(Array.from({ length: last - first + 1 }, (_, at) => page.piece(first + at)).join("")).includes(
      squeeze(typed),
    );
  // A word of some longer text, and spelled otherwise at that, is chance if the page also has the very value.
  const likely = inText.some(isExact) ? inText.filter((spot) => spot.whole || isExact(spot)) : inText;
  const all = [...likely, ...index.inOwnText(typed), ...index.inAttributes(typed, NEVER_CUT)];
  const telling = all.filter(({ attribute = "" }) => !LAYOUT.test(attribute));
  const spots = telling.length > 0 ? telling : all;
  // Stars are often drawn from a class alone, such as "rating-4".
  const inClasses = spots.some(({ whole }) => whole)
    ? []
    : index.inAttributes(typed, /^(?!class$)/).filter(({ whole }) => !whole);
  return [...spots, ...inClasses].sort((a, b) => a.first - b.first);
}

/** An attribute that only styles or identifies an element gives its value whole or not at all. */
const NEVER_CUT = /^(?:class|id|d|points|viewbox|width|height|sizes|transform)$/;

/** A small number is nearly always one of these too, by chance. */
const LAYOUT = /^(?:width|height|size|border|(?:col|row)span|cell(?:padding|spacing)|[hv]space|tabindex|maxlength)$/;

class SearchIndex {
  readonly #page: SamplePage;
  /** All that a reader sees, folded and without white space. */
  readonly #text: string;
  /** Where in that the text after each tag starts. */
  readonly #offsets: number[] = [];
  readonly #wordStarts = new Set<number>();
  readonly #ownPieces = new Map<number, number[]>();
  readonly #attributes: { element: number; name: string; value: string; key: string }[] = [];

  constructor(page: SamplePage) {
    this.#page = page;
    let text = "";
    for (let tag = 0; tag < page.whole.end; tag++) {
      this.#offsets.push(text.length);
      const piece = page.piece(tag);
      if (piece !== "") {
        remember(this.#ownPieces, page.outline.owners[tag]!, () => []).push(tag);
        for (const word of fold(piece).split(" ")) {
          this.#wordStarts.add(text.length);
          text += word;
        }
      }
      if (!page.isElement(tag)) continue;
      for (const [name, written] of page.attributes(tag)) {
        if (!/^[a-z_:][a-z\d:._-]*$/.test(name)) continue;
        const value = decodeHTMLAttribute(written).trim();
        this.#attributes.push({ element: tag, name, value, key: keyOf(value) });
      }
    }
    this.#offsets.push(text.length);
    this.#text = text;
  }

  inText(typed: string): Spot[] {
    const page = this.#page;
    const { owners, closers } = page.outline;
    const wanted = keyOf(typed);
    const spots: Spot[] = [];
    for (let start = -1; (start = this.#text.indexOf(wanted, start + 1)) >= 0;) {
      const end = start + wanted.length;
      if (this.#splitsWord(start) || this.#splitsWord(end)) continue;
      const first = firstAtLeast(this.#offsets, start + 1) - 1;
      const last = firstAtLeast(this.#offsets, end) - 1;
      let holder = owners[first]!;
      while (holder > 0 && closers[holder]! <= last) holder = page.parentOf(holder);
      spots.push({
        page,
        holder,
        first,
        last,
        whole: this.#offsets[first] === start && this.#offsets[last + 1] === end,
      });
    }
    return spots;
  }

  /** Values that are whole only once the elements in their midst are left out. */
  inOwnText(typed: string): Spot[] {
    const wanted = keyOf(typed);
    const spots: Spot[] = [];
    for (const [holder, tags] of this.#ownPieces) {
      if (tags.length < 2) continue;
      const own = tags.map((tag) => this.#text.slice(this.#offsets[tag], this.#offsets[tag + 1])).join("");
      const [first, last] = [tags[0]!, tags.at(-1)!];
      if (!own.includes(wanted) || this.#text.slice(this.#offsets[first], this.#offsets[last + 1]).includes(wanted))
        continue;
      spots.push({ page: this.#page, holder, first, last, whole: own === wanted });
    }
    return spots;
  }

  inAttributes(typed: string, neverCut: RegExp): Spot[] {
    const wanted = keyOf(typed);
    const mayBeLink = /^https?:|^\//i.test(typed);
    const spots: Spot[] = [];
    for (const { element, name, value, key } of this.#attributes) {
      const whole = key === wanted || (mayBeLink && /(?:href|src)$/.test(name) && isSameLink(value, typed));
      const part =
        !whole &&
        !neverCut.test(name) &&
        ((key.includes(wanted) && rangesOf(value, typed, 1).length > 0) || (mayBeLink && encodedRangeOf(value, typed)));
      if (whole || part)
        spots.push({ page: this.#page, holder: element, first: element, last: element, attribute: name, whole });
    }
    return spots;
  }

  #splitsWord(at: number): boolean {
    return !this.#wordStarts.has(at) && splitsWord(this.#text[at - 1], this.#text[at]);
  }
}
