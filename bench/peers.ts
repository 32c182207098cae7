import * as full from "cheerio";
import * as slim from "cheerio/slim";
import { type HTMLElement, parse } from "node-html-parser";
import type { Values } from "../templates/results.js";

/** The CSS selectors that a person would write for a site, as its `site.json` has them. */
export interface Selectors {
  readonly item: string;
  readonly span?: number;
  readonly fields: Readonly<Record<string, FieldSelector>>;
}

interface FieldSelector {
  readonly css?: string;
  readonly attr?: string;
  readonly many?: boolean;
  readonly match?: string;
  readonly own?: boolean;
  readonly from?: string;
}

/** What a scraper needs of an HTML library. */
interface Library<E> {
  select(html: string, css: string): E[];
  find(element: E, css: string): E[];
  text(element: E): string;
  attribute(element: E, name: string): string | undefined;
}

/** Items of several siblings, headings and own text would need code that each library's user writes otherwise. */
export function isPlain({ span, fields }: Selectors): boolean {
  return span === undefined && Object.values(fields).every(({ own, from }) => !own && !from);
}

function scraper<E>(library: Library<E>): (selectors: Selectors) => (html: string) => Values[] {
  return ({ item, fields }) => {
    const readers = Object.entries(fields).map(([name, { css, attr, many, match }]) => {
      const pattern = match === undefined ? undefined : new RegExp(match);
      const valueOf = (element: E): string => {
        const text = (attr ? (library.attribute(element, attr) ?? "") : library.text(element))
          .replace(/\s+/g, " ")
          .trim();
        return pattern ? (pattern.exec(text)?.[1] ?? "") : text;
      };
      return (element: E): [string, Values[string]] => {
        const found = css ? library.find(element, css) : [element];
        return [name, many ? found.map(valueOf) : found[0] === undefined ? null : valueOf(found[0])];
      };
    });
    return (html) =>
      library.select(html, item).map((element) => Object.fromEntries(readers.map((read) => read(element))));
  };
}

function cheerio(load: typeof slim.load): Library<ReturnType<slim.CheerioAPI>> {
  const each = (found: ReturnType<slim.CheerioAPI>): ReturnType<slim.CheerioAPI>[] =>
    Array.from(found, (_, index) => found.eq(index));
  return {
    select: (html, css) => each(load(html)(css)),
    find: (element, css) => each(element.find(css)),
    text: (element) => element.text(),
    attribute: (element, name) => element.attr(name),
  };
}

export const peers = {
  cheerio: scraper(cheerio(full.load)),
  "cheerio/slim": scraper(cheerio(slim.load)),
  "node-html-parser": scraper<HTMLElement>({
    select: (html, css) => parse(html).querySelectorAll(css),
    find: (element, css) => element.querySelectorAll(css),
    text: (element) => element.text,
    attribute: (element, name) => element.getAttribute(name),
  }),
};
