import { NONE } from "../../templates/outline.js";
import { shortHash } from "../../templates/survey.js";
import type { Path } from "../grammar/grammar.js";
import { passes } from "../html/tag-test.js";
import type { Item, SamplePage } from "../induce/sample-page.js";
import { commonestFirst } from "./figures.js";

/**
 * Small facts about an element or a value, by kind: its parent's name, say, or the label before it. A redesign leaves
 * some of them standing. Each is a hash, since a label may be a value.
 */
export type Cues = readonly (readonly [kind: string, hash: string])[];

/** A cue counts if this share of the items have it. */
const COMMON = 0.6;
/** A label or a telling attribute is no longer than this, and no further from its value than so many tags. */
const MAX_LABEL = 32;
const LABEL_REACH = 8;
/** More attributes, opening words or texts say nothing more. */
const FEW = 3;

export function commonCues(lists: readonly Cues[]): string[] {
  const counts = commonestFirst(lists.flatMap((cues) => [...new Set(cues.map(([, hash]) => hash))]));
  return counts.flatMap(([hash, count]) => (count >= COMMON * lists.length ? hash : [])).sort();
}

function cue(kind: string, ...facts: unknown[]): [string, string] {
  return [kind, shortHash(`${kind} ${facts.join()}`)];
}

export function elementCues({ page, start }: Item, element: number): Cues {
  const { outline } = page;
  const name = (other: number): string => (other > 0 ? page.nameOf(other) : "");
  const around = page.lineage(element, start);
  const child = outline.firstChild(element);
  const isIn = (pattern: RegExp): boolean => [...around, child].some((other) => pattern.test(name(other)));
  const attributes = [...page.attributes(element)].filter(([attribute]) => attribute !== "class").slice(0, FEW);
  return [
    cue("name", name(element)),
    cue("parent", name(page.parentOf(element)), name(element)),
    cue("path", around.map(name)),
    cue(
      "positions",
      around.map((other) => other !== start && page.positions[other]),
    ),
    cue("previous", name(page.previousSiblings[element] ?? NONE), name(element)),
    cue("next", name(outline.nextSibling(element)), name(element)),
    cue("child", name(child)),
    cue("heading", isIn(/^h\d$/)),
    cue("link", isIn(/^a$/)),
    cue("label", nearestText(page, element - 1, -1)),
    cue("sequel", nearestText(page, outline.tagAfter(element), 1)),
    cue("opening", /^\P{L}*\p{L}*/u.exec(nearestText(page, element, 1))),
    cue("class", plain(page.classes(element)[0] ?? "")),
    ...attributes.map(([attribute, value]) =>
      cue(
        "attribute",
        attribute,
        value.length > MAX_LABEL || /^(?:href|src|title|alt)$/.test(attribute) || plain(value),
      ),
    ),
  ];
}

export function valueCues(values: readonly string[]): Cues {
  const parts = plain(values[0]!.slice(0, MAX_LABEL)).match(/\p{L}+|\S/gu) ?? [];
  return [
    cue("many", values.length > 1),
    cue("ending", plain(values[0]!.slice(-1)).replace(/\p{L}/u, "a")),
    cue("start", parts[0]),
    cue("starts", parts.slice(0, FEW)),
  ];
}

/** Which of an element's classes a path names. A new style sheet changes their names, and seldom their order. */
export function pathCues(page: SamplePage, element: number, path: Path): Cues {
  const test = path.at(-1)?.landmark.attributes.find(({ attribute }) => attribute === "class");
  const classes = page.classes(element);
  return test && test.match !== "present"
    ? [
        cue(
          "rank",
          classes.findIndex((one) => passes(one, test)),
          classes.length,
        ),
      ]
    : [];
}

export function itemCues(item: Item, path: Path): Cues {
  return [...elementCues(item, item.start), ...pathCues(item.page, item.start, path)];
}

function plain(text: string): string {
  return text.toLowerCase().replace(/\d+/g, "9");
}

function nearestText(page: SamplePage, from: number, step: 1 | -1): string {
  for (let tag = from; tag >= 0 && tag < page.whole.end && Math.abs(tag - from) < LABEL_REACH; tag += step) {
    const piece = page.piece(tag);
    if (piece !== "") return plain(step > 0 ? piece.slice(0, MAX_LABEL) : piece.slice(-MAX_LABEL));
  }
  return "";
}
