import { remember } from "../../collections.js";
import type { Features } from "./model.js";

// Words that web authors everywhere use in class names. The model decides what each kind is worth.
const wordsOf = (list: string): Set<string> => new Set(list.split(/\s+/));
const stateWords = wordsOf(`active alt alternate closed collapsed current disabled even expanded featured first has
  hidden highlight highlighted hot hover is last lazy loaded negative new no odd on open positive read selected sticky unread visible`);
const layoutWords = wordsOf(`align auto bg block bold border bottom btn center centered clear clearfix col column flex
  float font full gap h inline items justify large left lg m mb md middle ml mr mt mx my nowrap p pb pl pr pt pull px
  py relative right rounded sm small span text top w xl xs`);
const itemWords = wordsOf("article card entry hit item listing post product record result row teaser tile");
const listWords = wordsOf(
  "articles content entries grid items list listing listings main posts products results search",
);
const asideWords = wordsOf(`aside banner breadcrumb breadcrumbs carousel footer menu modal nav navigation pager
  pagination popular recent recommended related sidebar similar slide slider widget`);
const struckWords = wordsOf("compare del old strike strikethrough was");
const advertWords = wordsOf("ad ads advert advertisement advertising promo promoted sponsor sponsored");

const splitWords = new Map<string, readonly string[]>();

export function wordsIn(name: string): readonly string[] {
  if (splitWords.size > 10_000) splitWords.clear();
  return remember(
    splitWords,
    name,
    () =>
      name
        .replace(/([a-z])([A-Z])/g, "$1 $2")
        .toLowerCase()
        .match(/\p{L}+/gu) ?? [],
  );
}

/** Whether a name looks made by a build tool, and so changes with the next build. */
export function looksHashed(name: string): boolean {
  return name.split(/[-_]+/).some((part) => {
    if (part.length < 4 || part.length > 12) return part.length > 12 && /\d[a-z]+\d/i.test(part);
    return /\d[a-z]/i.test(part) || /[a-z][A-Z]{2}|[A-Z]{2}[a-z]+[A-Z]|[a-z][A-Z][a-z]?[A-Z]/.test(part);
  });
}

/** What is left of a name without the number or hash at its end, if it has one. */
export function stemOf(name: string): string | undefined {
  const [, stem, ending] = /^(.{3,}?(?:__|--))(.+)$/.exec(name) ?? /^(.{2,}[-_])([^-_]+)$/.exec(name) ?? [];
  return ending && looksHashed(ending)
    ? stem!.replace(/(?<=[-_])\d+[-_]+$/, "")
    : /^(\D{2,})\d+(?![a-z\d])/i.exec(name)?.[1];
}

export const isAdvert = (name: string): boolean => wordsIn(name).some((word) => advertWords.has(word));
export const isAside = (name: string): boolean => wordsIn(name).some((word) => asideWords.has(word));
export const isStruck = (name: string): boolean => name === "s" || wordsIn(name).some((word) => struckWords.has(word));
export const isState = (name: string): boolean => wordsIn(name).some((word) => stateWords.has(word));

/** Whether a field's name asks for where a link leads, as against an address that the page shows. */
export const isLinkName = (field: string): boolean => /^(?:url|link|href)$/i.test(field);

/** Whether a field's name asks for what an item is called. */
export const isTitleName = (field: string): boolean => /^(?:title|name|headline)$/i.test(field);

/** How much of a field's name shows in a class, attribute or label. */
export function hints(text: string, field: string): number {
  const words = wordsIn(field).filter((word) => word.length > 2);
  const lower = text.toLowerCase();
  return words.length === 0
    ? 0
    : words.filter((word) => lower.includes(word.replace(/(?<=...)s$/, ""))).length / words.length;
}

export function nameFeatures(name: string): Features {
  const words = wordsIn(name);
  return {
    hashed: looksHashed(name),
    numbered: /\d/.test(name),
    longNumber: /\d{3}/.test(name),
    state: isState(name),
    layout: /[:[/]/.test(name) || (words.length > 0 && words.every((word) => layoutWords.has(word) || word.length < 2)),
    itemWord: itemWords.has(words.at(-1) ?? ""),
    listWord: words.some((word) => listWords.has(word)),
    modifier: name.includes("--"),
    words: Math.min(words.length, 5) / 5,
  };
}
