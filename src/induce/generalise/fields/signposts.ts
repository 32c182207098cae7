import { NONE } from "../../../../templates/outline.js";
import { remember, sum } from "../../../collections.js";
import { splitsWord } from "../../labels/matching.js";
import type { Item, SamplePage } from "../../sample-page.js";
import { precedingPiece } from "../captions.js";
import { isState } from "../vocabulary.js";
import type { Core } from "./cores.js";
import type { Find } from "./finds.js";

// A reader knows a value by what stands at it in every item: "by" before it, "beds" after it, an icon, a class.
// A value that lacks the example's signpost, where other items have it, is most likely something else.

const kinds = [
  "lostWordBefore",
  "lostWordAfter",
  "lostUnit",
  "lostLinkText",
  "lostIcon",
  "lostTitle",
  "lostOwnClass",
] as const;

/** It is graver if the value has a signpost of its own instead, and gravest if the example has that one elsewhere. */
export const signpostSigns = [...kinds, "otherSignpost", "otherSignpostInExample", "otherOwnClass"] as const;

type Kind = (typeof kinds)[number];
type Sign = (typeof signpostSigns)[number];
type Posts = Record<Kind, readonly string[]>;

/** What stands in this share of the other items is part of the template, and not of one item's content. */
export const MIN_RECURRENCE = 0.2;
/** A word after a value's element speaks of it only if little else lies around the two. */
const MAX_PHRASE_TAGS = 8;
const describingAttribute = /^(?:title|aria-label|itemprop|headers|data-(?:title|label|th|stat|testid|name))$/;

export class Signposts {
  readonly #sources: string[];
  readonly #recurs = new Map<string, boolean>();
  readonly #posts = new Map<Find, Posts>();

  /** The example's item is the first of the sample. */
  constructor(sample: readonly Item[]) {
    this.#sources = sample.map(({ page, start, end }) => {
      const { html, starts } = page.outline.stream;
      return html.slice(starts[start], starts[Math.max(end, start + 1)]);
    });
  }

  compare(find: Find, core: Core, model: Find, modelCore: Core): Record<Sign, number> {
    const own = remember(this.#posts, find, () => postsOf(find, core));
    const wanted = remember(this.#posts, model, () => postsOf(model, modelCore));
    const signs = { otherSignpost: 0, otherSignpostInExample: 0, otherOwnClass: 0 } as Record<Sign, number>;
    for (const kind of kinds) {
      signs[kind] = Number(wanted[kind].some((post) => !own[kind].includes(post) && this.#isRecurring(post)));
      const others = signs[kind]
        ? own[kind].filter((post) => !wanted[kind].includes(post) && this.#isRecurring(post))
        : [];
      if (others.length === 0) continue;
      signs[kind === "lostOwnClass" ? "otherOwnClass" : "otherSignpost"] = 1;
      if (others.some((post) => holds(this.#sources[0]!, post))) signs.otherSignpostInExample = 1;
    }
    return signs;
  }

  #isRecurring(post: string): boolean {
    return remember(this.#recurs, post, () => {
      const others = this.#sources.slice(1);
      return sum(others, (source) => holds(source, post)) >= Math.max(1, MIN_RECURRENCE * others.length);
    });
  }
}

/** Whether a word of the source starts with the signpost. */
function holds(source: string, post: string): boolean {
  let at = source.indexOf(post);
  while (at > 0 && splitsWord(source[at - 1], post[0])) at = source.indexOf(post, at + 1);
  return at >= 0;
}

function postsOf({ item: { page, start }, take, values }: Find, { stretch, lineage }: Core): Posts {
  const value = values[0]!;
  const [holder = start, outer = holder] = lineage;
  const isText = !take.startsWith("@");
  const [first, last] = stretch.map((at) => at >> 1) as [number, number];
  const [opening, closing] = [page.piece(first), page.piece(last)];
  const [from, to] = [opening.indexOf(value.slice(0, 12)), closing.lastIndexOf(value.slice(-12))];

  const before =
    (isText && opening.slice(0, Math.max(0, from))) ||
    pieceAt(page, precedingPiece(page, isText ? first : holder, start));
  const after = (to >= 0 && closing.slice(to + value.slice(-12).length)) || phraseAfter(page, last, outer);
  const isMeasure = isText && value.length < 24 && /\d/.test(value);
  const near = lineage.slice(0, 2);
  return {
    lostWordBefore: /(\p{L}{2,})[\s:：.(]*$/u.exec(before.slice(-40))?.slice(1) ?? [],
    // The plural's ending comes and goes with the number.
    lostWordAfter: isText ? (/^[\s)]*(\p{L}{2,4})/u.exec(after)?.slice(1) ?? []) : [],
    lostUnit: isMeasure ? (value.match(/(?<!\p{L})\p{L}{1,3}(?=\p{L}*$)|\p{L}[²³]|[%\p{Sc}]/gu) ?? []) : [],
    lostLinkText: take === "@href" ? (/\p{L}{2,}/u.exec(page.text(holder)) ?? []) : [],
    lostIcon: near.flatMap((element) => iconsAt(page, element)),
    lostTitle: near.flatMap((element) =>
      [...page.attributes(element)].flatMap(([name, text]) =>
        describingAttribute.test(name) && /^\D{2,30}$/.test(text) ? text : [],
      ),
    ),
    lostOwnClass: page.classes(holder).filter((name) => !isState(name) && !/\d{3}/.test(name.replace(/-\d00$/, ""))),
  };
}

const pieceAt = (page: SamplePage, tag: number): string => (tag === NONE ? "" : page.piece(tag));

function phraseAfter(page: SamplePage, last: number, outer: number): string {
  const end = page.outline.closers[outer]!;
  for (let tag = last + 1; tag < end && end - outer <= MAX_PHRASE_TAGS; tag++)
    if (page.piece(tag) !== "") return page.piece(tag);
  return "";
}

/** The names of the wordless elements that open an element or stand just before it. */
function iconsAt(page: SamplePage, element: number): string[] {
  return [page.outline.firstChild(element), page.previousSiblings[element]!].flatMap((icon) =>
    icon === NONE || !/^(?:i|img|span|svg)$/.test(page.nameOf(icon)) || page.text(icon) !== ""
      ? []
      : [...page.classes(icon), ...(/[^/]{3,30}$/.exec(page.attributes(icon).get("src") ?? "") ?? [])],
  );
}
