import { Trait } from "../../../templates/tag-names.js";
import { remember } from "../../collections.js";
import type { SamplePage } from "../sample-page.js";
import { phrasesOf } from "./phrases.js";

/** Something that a reader would take for one value: a phrase, a link's target or a picture. */
export interface Part {
  readonly kind: "text" | "link" | "image";
  readonly value: string;
  /** The tag that it starts after, or stands in. */
  readonly tag: number;
  /** The innermost element that holds all of it. */
  readonly holder: number;
  /** The same for parts that play one role in the items of a list. */
  readonly role: string;
  /** Whether the markup says that it is no content: a menu, a side bar, a form's choices, or hidden. */
  readonly isAside: boolean;
}

/** What a page is made of, seen without any label. */
export interface Layout {
  readonly page: SamplePage;
  /** In page order. */
  readonly parts: readonly Part[];
  /** For each element, a number that it shares with those that have ancestors of the same names. */
  readonly families: Int32Array;
}

const ASIDE_NAMES = /^(?:nav|aside|footer|select|datalist|dialog|svg|title)$/;
const ASIDE_WORDS =
  /(?:^|[^a-z])(?:nav|navbar|navigation|\w*menu|footer|sidebar|dropdown|modal|facets?|filters?|carousel|slider)(?![a-z])/i;
/** A wrapper of more than this share of the page is the page, whatever its class says. */
const MAX_ASIDE_SHARE = 0.5;

export function layoutOf(page: SamplePage): Layout {
  const { families, places, asides } = placesOf(page);
  const part = (kind: Part["kind"], value: string, tag: number, holder: number): Part => {
    // A cell is known by its column. Its class may only stripe the rows.
    const style = page.nameOf(holder) === "td" ? "" : (page.classes(holder)[0]?.replace(/\d+/g, "") ?? "");
    return { kind, value, tag, holder, role: `${kind} ${places[holder]} ${style}`, isAside: asides[holder] === 1 };
  };
  const parts = [
    ...page.named("a").map((link) => part("link", linkOf(page, link), link, link)),
    ...page.named("img").map((image) => part("image", imageOf(page, image), image, image)),
    ...phrasesOf(page).map(({ first, text, holder }) => part("text", text, first, holder)),
  ];
  return { page, families, parts: parts.filter(({ value }) => value !== "").sort((a, b) => a.tag - b.tag) };
}

export function linkOf(page: SamplePage, link: number): string {
  const target = page.take(link, "@href", link);
  return /^(?:#$|javascript:)/i.test(target) ? "" : target;
}

/** A picture that loads late keeps its address in another attribute, and a stand-in in `src`. */
export function imageOf(page: SamplePage, image: number): string {
  const late = [...page.attributes(image).keys()].filter((name) => /^data-(?:.*-)?(?:src|original)$/.test(name));
  return [...late, "src"].map((name) => page.take(image, `@${name}`, image)).find((at) => /^(?!data:)./.test(at)) ?? "";
}

/** A place is a family that also tells the columns of a table apart. */
function placesOf(page: SamplePage): { families: Int32Array; places: Int32Array; asides: Uint8Array } {
  const size = page.whole.end;
  const [families, places, asides] = [new Int32Array(size), new Int32Array(size), new Uint8Array(size)];
  const numbers = new Map<string, number>();
  const numberOf = (key: string): number => remember(numbers, key, () => numbers.size + 1);
  // Old pages leave <font> and <b> open, so that each item lies deeper than the last. Those do not count.
  const frames = new Int32Array(size);
  for (let element = 1; element < size; element++) {
    if (!page.isElement(element)) continue;
    const { text: name, traits } = page.outline.stream.names[element]!;
    const parent = page.parentOf(element);
    const frame = frames[parent]!;
    frames[element] = traits & Trait.formatting && name !== "a" ? frame : element;
    families[element] = numberOf(`${families[frame]} ${name}`);
    places[element] = numberOf(`${places[frame]} ${name} ${name === "td" ? page.positions[element] : ""}`);
    asides[element] = asides[parent]! | Number(isAside(page, element));
  }
  return { families, places, asides };
}

function isAside(page: SamplePage, element: number): boolean {
  if (ASIDE_NAMES.test(page.nameOf(element))) return true;
  if (page.outline.closers[element]! - element > MAX_ASIDE_SHARE * page.whole.end) return false;
  const attributes = page.attributes(element);
  return (
    attributes.has("hidden") ||
    attributes.get("aria-hidden") === "true" ||
    /display:\s*none/i.test(attributes.get("style") ?? "") ||
    ASIDE_WORDS.test(`${attributes.get("class")} ${attributes.get("id")} ${attributes.get("role")}`)
  );
}
