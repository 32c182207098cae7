import { NONE } from "../../templates/outline.js";
import type { Scope } from "../../templates/page.js";
import { firstAtLeast } from "../../templates/sorted.js";
import { squeeze } from "../induce/labels/matching.js";
import type { SamplePage } from "../induce/sample-page.js";
import { imageOf, linkOf } from "../induce/unlabelled/parts.js";
import type { Found, PickKind, Pointed, Row } from "./protocol.js";

/** The text, link or image where the user pointed, if there is one. */
export function pick(page: SamplePage, { element, selection }: Pointed, kind: PickKind): Found | undefined {
  const link = page.lineage(element).find((around) => page.nameOf(around) === "a");
  const holder = {
    text: () => element,
    link: () => link ?? firstWithin(page, "a", element),
    image: () => firstWithin(page, "img", link ?? element),
  }[kind]();
  if (holder === NONE) return undefined;
  const text = kind === "text" ? (selection ?? page.text(holder)) : (kind === "link" ? linkOf : imageOf)(page, holder);
  const value = text.replace(/\s+/g, " ").trim();
  return value === "" ? undefined : { value, element: holder };
}

function firstWithin(page: SamplePage, name: string, holder: number): number {
  const elements = page.named(name);
  const first = elements[firstAtLeast(elements, holder)] ?? Infinity;
  return first < page.outline.tagAfter(holder) ? first : NONE;
}

export function kindOf(page: SamplePage, { value, element }: Found): PickKind {
  if (page.nameOf(element) === "img") return "image";
  const isAddress = page.nameOf(element) === "a" && !squeeze(page.text(element)).includes(squeeze(value));
  return isAddress || (page.nameOf(element) === "a" && linkOf(page, element) === value) ? "link" : "text";
}

/** What an item holds that is like this value: in elements of the same name and class, in parents of one name. */
export function picksLike(page: SamplePage, found: Found, { start, end }: Row): Found[] {
  const looks = (element: number): string =>
    `${page.nameOf(page.parentOf(element))} ${page.classes(element)[0] ?? page.classes(page.parentOf(element))[0]}`;
  const named = page.named(page.nameOf(found.element));
  return named
    .slice(firstAtLeast(named, start), firstAtLeast(named, end))
    .filter((element) => looks(element) === looks(found.element))
    .flatMap((element) => pick(page, { element }, kindOf(page, found)) ?? []);
}

export function holds({ start, end }: Scope, element: number): boolean {
  return element === start || (element > start && element < end);
}

/**
 * The rows that an element may belong to, the likeliest first. Items are only as wide as their fields so far,
 * so it may lie beside its own: then that shares more ancestors with it than the other neighbour does.
 */
export function rowsNear(page: SamplePage, rows: readonly Row[], element: number): Row[] {
  const own = rows.find((row) => holds(row, element));
  if (own) return [own];
  const next = firstAtLeast(
    rows.map(({ start }) => start),
    element,
  );
  const [before, after] = [rows[next - 1], rows[next]];
  if (!before || !after) return [before ?? after ?? []].flat();
  const ancestors = new Set(page.lineage(element));
  const shared = ({ start }: Row): number => page.lineage(start).find((around) => ancestors.has(around)) ?? 0;
  const isHeading = [...ancestors].some((around) => /^h[1-6]$/.test(page.nameOf(around)));
  const lead = shared(after) - shared(before);
  return lead > 0 || (lead === 0 && isHeading) ? [after, before] : [before, after];
}
