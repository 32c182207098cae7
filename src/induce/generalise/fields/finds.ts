import { NONE } from "../../../../templates/outline.js";
import type { Take } from "../../../../templates/rules.js";
import { most, remember } from "../../../collections.js";
import type { Spot } from "../../labels/spots.js";
import type { Item, SamplePage } from "../../sample-page.js";
import { precedingPiece } from "../captions.js";
import type { Likeness, Twin } from "../likeness.js";
import { mixLikeness, overlap, patternOf, ratio, shapeLikeness, tokenise } from "../shapes.js";
import { isStressAmidText } from "../stress.js";
import { isStruck } from "../vocabulary.js";
import { type Counterparts, counterpartSigns } from "./counterparts.js";

/** What some reading finds in one item. */
export interface Find {
  readonly item: Item;
  readonly element: number;
  /** All that gave a value, where the field is a list. */
  readonly elements: readonly number[];
  readonly take: Take;
  /** The text that the first value was cut from. */
  readonly text: string;
  readonly values: readonly string[];
}

const keys = new WeakMap<Find, string>();

/** Finds with the same key give the same values. */
export function keyOf(find: Find): string {
  return remember(keys, find, () => find.values.join("\n").replaceAll(" ", ""));
}

export const comparisons = [
  "sameNames",
  "sameKinds",
  "samePositions",
  "kind",
  "place",
  "sameAttributes",
  "sameCaption",
  "sameChildren",
  "sameOutline",
  "mix",
  "length",
  "sharedTokens",
  "sameFirst",
  "sameLast",
  "sameLeft",
  "sameRight",
  "sameFarLeft",
  "sameFarRight",
  "otherRest",
  "strangersInList",
  "sameValue",
  "splitsToken",
  "unbalanced",
  "moreLines",
  "otherField",
  "sameColumn",
  "struck",
  "unstruck",
  "lostOuterClass",
  "otherEnding",
  "shorter",
  "shortened",
  "longer",
  "lostDigits",
  "sameLinkKind",
  "otherValue",
  "deadLink",
  "emphasis",
  "dropsWords",
  "addsPart",
  ...counterpartSigns,
] as const;

/** What the finds of a right reading tend to have in common with the example's, in all items or in none. */
export const habits = [
  "sameKinds",
  "samePositions",
  "sameTrail",
  "sameColumn",
  "sameCaption",
  "sameOutline",
  "sameFirst",
  "sameLeft",
  "sameRight",
  "sameFarLeft",
  "sameFarRight",
] as const;

/** How a find compares with the example's, each from 0 to 1. */
export type Comparison = Record<(typeof comparisons)[number] | "shape" | "overall", number>;

interface Route {
  readonly names: string;
  readonly kinds: string;
  readonly positions: string;
}

interface Surroundings {
  readonly route: Route;
  readonly caption: string;
  readonly attributes: ReadonlySet<string>;
  readonly children: string;
  readonly left: string;
  readonly right: string;
  readonly farLeft: string;
  readonly farRight: string;
  /** What is cut away on each side. */
  readonly rests: readonly [string, string];
  readonly listKinds: ReadonlySet<string>;
  readonly splitsToken: boolean;
  readonly lines: number;
  readonly column: number;
  readonly struck: boolean;
  /** The classes of its element and of those around it in the item. */
  readonly outerMarks: ReadonlySet<string>;
  /** For each other field, whether the value overlaps what looks like that field's. */
  readonly overlaps: readonly boolean[];
  /** The kinds of the elements inside it that hold text, less those that only stress words. */
  readonly parts: ReadonlySet<number>;
  /** Whether words were left out of it, or it is itself a stressed word, in the midst of a text. */
  readonly dropsWords: boolean;
  readonly emphasis: boolean;
}

export class FindComparer {
  readonly counterparts: Counterparts;
  readonly likeness: Likeness;
  readonly #surroundings = new Map<Find, Surroundings>();
  readonly #compared = new Map<Find, Map<Find, Comparison>>();
  readonly #otherFields: readonly Spot[];
  readonly #otherRoutes: Route[];

  /** `otherFields` are the spots of the example's other fields: a find at one of their places is suspect. */
  constructor(likeness: Likeness, counterparts: Counterparts, example: Item, otherFields: readonly Spot[]) {
    this.counterparts = counterparts;
    this.likeness = likeness;
    this.#otherFields = otherFields.filter(({ attribute }) => attribute === undefined);
    this.#otherRoutes = otherFields.map(({ holder }) => this.#routeTo(example, holder));
  }

  compare(find: Find, model: Find): Comparison {
    return remember(
      remember(this.#compared, model, () => new Map()),
      find,
      () => {
        const likeness = this.likeness;
        const [a, b] = [this.#around(find), this.#around(model)];
        const [value, modelValue] = [find.values[0]!, model.values[0]!];
        const [shape, modelShape] = [likeness.shapeOf(value), likeness.shapeOf(modelValue)];
        const [page, modelPage] = [find.item.page, model.item.page];
        const isOther = ({ kinds, positions }: Route): boolean =>
          kinds === a.route.kinds &&
          (kinds !== b.route.kinds || (positions === a.route.positions && positions !== b.route.positions));
        const comparison = {
          sameNames: Number(a.route.names === b.route.names),
          sameKinds: Number(a.route.kinds === b.route.kinds),
          samePositions: Number(a.route.positions === b.route.positions),
          kind: likeness.ofKinds(likeness.kindOf(page, find.element), likeness.kindOf(modelPage, model.element)),
          place: likeness.ofPlaces(page, find.element, modelPage, model.element),
          sameAttributes: overlap(a.attributes, b.attributes),
          sameCaption: Number(a.caption === b.caption),
          sameChildren: Number(a.children === b.children),
          sameOutline: Number(shape.outline === modelShape.outline),
          mix: mixLikeness(shape, modelShape),
          length: ratio(shape.length, modelShape.length),
          sharedTokens: overlap(shape.tokens, modelShape.tokens),
          sameFirst: Number(shape.outline[0] === modelShape.outline[0]),
          sameLast: Number(shape.outline.at(-1) === modelShape.outline.at(-1)),
          sameLeft: Number(a.left === b.left),
          sameRight: Number(a.right === b.right),
          sameFarLeft: Number(a.farLeft === b.farLeft),
          sameFarRight: Number(a.farRight === b.farRight),
          otherRest: most(a.rests, (rest, side) =>
            rest === b.rests[side] ? 0 : 1 - shapeLikeness(likeness.shapeOf(rest), likeness.shapeOf(b.rests[side]!)),
          ),
          strangersInList: Number([...a.listKinds].some((kinds) => kinds !== a.route.kinds && !b.listKinds.has(kinds))),
          sameValue: Number(value === modelValue),
          splitsToken: Number(a.splitsToken && !b.splitsToken),
          unbalanced: Number(isRagged(value) && !isRagged(modelValue)),
          moreLines: Number(a.lines > b.lines),
          otherField: Number(this.#otherRoutes.some(isOther)),
          sameColumn: Number(a.column === b.column),
          struck: Number(a.struck && !b.struck),
          unstruck: Number(b.struck && !a.struck),
          lostOuterClass: Number([...b.outerMarks].some((mark) => !a.outerMarks.has(mark))),
          otherEnding: Number(a.rests.some((rest, side) => (rest === "") !== (b.rests[side] === ""))),
          shorter: Number(4 * shape.length + 4 < modelShape.length),
          shortened: Number(isShortened(value) && !isShortened(modelValue)),
          longer: Number(shape.length > 2 * modelShape.length + 4),
          lostDigits: Number(modelShape.digitShare > 0.2 && shape.digitShare === 0),
          otherValue: Number(a.overlaps.some((overlaps, field) => overlaps && !b.overlaps[field])),
          sameLinkKind: Number(linkKind(value) === linkKind(modelValue)),
          deadLink: Number(/^(?:javascript:|#|data:)/.test(value) && value[0] !== modelValue[0]),
          emphasis: Number(a.emphasis && !b.emphasis),
          dropsWords: Number(a.dropsWords && !b.dropsWords),
          addsPart: Number([...a.parts].some((part) => !b.parts.has(part))),
          shape: shapeLikeness(shape, modelShape),
          overall: 0,
          ...this.counterparts.compare(find, model),
        };
        const { sameKinds, samePositions, place, sameCaption, sameLeft, sameRight } = comparison;
        const markup = (sameKinds + samePositions) / 2 + 2 * place + sameCaption - comparison.struck;
        comparison.overall = (markup + 3 * comparison.shape + (sameLeft + sameRight) / 2) / 8;
        return comparison;
      },
    );
  }

  #around(find: Find): Surroundings {
    return remember(this.#surroundings, find, () => {
      const { item, element, take, text, values } = find;
      const { page } = item;
      const value = values[0]!;
      const start = text.length === value.length ? 0 : Math.max(0, text.replaceAll("\n", " ").indexOf(value));
      const before = text.slice(Math.max(0, start - 20), start);
      const after = text.slice(start + value.length, start + value.length + 20);
      const caption =
        take === "next text" ? element : precedingPiece(page, element, element < item.start ? 0 : item.start);
      const child = page.outline.firstChild(element);
      const lineage = page.lineage(element, item.start).slice(0, 4);
      const inner = take.startsWith("@") ? [] : innerTexts(page, element);
      const amidText = (one: number): boolean => isStressAmidText(page, one);
      const overlapsTwin = ({ element: twin, place }: Twin): boolean => {
        const isNested = twin < page.outline.tagAfter(element) && element < page.outline.tagAfter(twin);
        return (
          place > 0.95 &&
          isNested &&
          page.text(twin) !== "" &&
          (page.text(twin).includes(value) || value.includes(page.text(twin)))
        );
      };
      return {
        overlaps: this.#otherFields.map(
          (spot) => item.start > 0 && this.likeness.twinsOf(spot, page).within(item).some(overlapsTwin),
        ),
        parts: new Set(
          take === "text" ? inner.filter((one) => !amidText(one)).map((one) => this.likeness.kindOf(page, one).id) : [],
        ),
        dropsWords: take === "own text" && inner.some(amidText),
        emphasis: element > 0 && !take.startsWith("@") && amidText(element),
        column: page.positions[lineage.find((one) => page.nameOf(one) === "td") ?? 0]!,
        struck: [...lineage, ...(take === "text" ? inner.flatMap((one) => page.lineage(one, element + 1)) : [])].some(
          (one) => [page.nameOf(one), ...page.classes(one)].some(isStruck),
        ),
        outerMarks: new Set(
          page
            .lineage(element, item.start + 1)
            .flatMap((one) => [...this.likeness.kindOf(page, one).marks].slice(0, 1)),
        ),
        route: this.#routeTo(item, element),
        caption: caption === NONE ? "" : page.piece(caption).replace(/\d+/g, "9"),
        attributes: new Set(page.attributes(element).keys()),
        children: child === NONE ? "" : page.nameOf(child),
        left: patternOf(tokenise(before.replace(/ $/, "")).slice(-1)),
        right: patternOf(tokenise(after.replace(/^ /, "")).slice(0, 1)),
        farLeft: patternOf(
          tokenise(before)
            .filter((token) => token !== " ")
            .slice(-2),
          "any",
        ),
        farRight: patternOf(
          tokenise(after)
            .filter((token) => token !== " ")
            .slice(0, 2),
          "any",
        ),
        rests: [text.slice(0, start).trim(), text.slice(start + value.length).trim()],
        listKinds: new Set(find.elements.map((one) => this.#routeTo(item, one).kinds)),
        splitsToken: /[\p{L}\d][.,'’/-]?$/u.test(before) || /^[.,'’/-]?[\p{L}\d]/u.test(after),
        lines: text.slice(start, start + value.length).split("\n").length,
      };
    });
  }

  /** The way down from an item's start. For an element outside the item, the last few steps to it. */
  #routeTo({ page, start, end }: Item, element: number): Route {
    const inside = element >= start && element < Math.max(end, start + 1);
    const lineage = inside ? page.lineage(element, start + 1) : page.lineage(element).slice(0, 3);
    const isSibling = (one: number): boolean => !inside || page.parentOf(one) < start;
    return {
      names: lineage.map((one) => page.nameOf(one)).join(),
      kinds: lineage.map((one) => this.likeness.kindOf(page, one).id).join(),
      positions: lineage.map((one) => page.nameOf(one) + (isSibling(one) ? "" : page.positions[one])).join(),
    };
  }
}

/** The first few elements inside an element that have text of their own. */
function innerTexts(page: SamplePage, element: number): number[] {
  const owners: number[] = [];
  for (let tag = element + 1; tag < Math.min(page.outline.closers[element]!, element + 40); tag++) {
    if (page.piece(tag) !== "" && page.outline.owners[tag] !== element) owners.push(page.outline.owners[tag]!);
  }
  return owners;
}

/** The words that a link's path starts with. */
function linkKind(value: string): string {
  return /^(?:(?:https?:)?\/\/[^/]+(?=\/))?[./]*([a-z_.-]+)[/?]/i.exec(value)?.[1] ?? "";
}

const isShortened = (value: string): boolean => /(?:\.\.\.|…)$/.test(value);

/** Whether a value has a bracket without its partner, or a separator at either end. */
function isRagged(value: string): boolean {
  const count = (pattern: RegExp): number => value.match(pattern)?.length ?? 0;
  return count(/[([]/g) !== count(/[)\]]/g) || /^[-–.,;:|·)/]|[-–,;:|·(]$/.test(value);
}
