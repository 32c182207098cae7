import type { CheerioAPI } from "cheerio/slim";
import type { HTMLElement } from "node-html-parser";
import type { Selectors } from "../scripts/corpus.js";
import type { Values } from "../templates/results.js";

export type Scraper = (html: string) => Values[];

/** What a scraper needs of an HTML library. */
interface Library<E> {
  select(html: string, css: string): E[];
  findAll(element: E, css: string): E[];
  findFirst(element: E, css: string): E | null;
  text(element: E): string;
  attribute(element: E, name: string): string | undefined;
}

/** Items of several siblings, headings and own text would need code that each library's user writes otherwise. */
export function isPlain({ span, fields }: Selectors): boolean {
  return span === undefined && Object.values(fields).every(({ own, from }) => !own && !from);
}

function scraper<E>(library: Library<E>, { item, fields }: Selectors): Scraper {
  const readers = Object.entries(fields).map(([name, { css, attr, many, match }]) => {
    const pattern = match === undefined ? undefined : new RegExp(match);
    const valueOf = (element: E): string => {
      const raw = attr ? (library.attribute(element, attr) ?? "") : library.text(element);
      const text = raw.replace(/\s+/g, " ").trim();
      return pattern ? (pattern.exec(text)?.[1] ?? "") : text;
    };
    return (element: E, record: Values): void => {
      if (many) record[name] = (css ? library.findAll(element, css) : [element]).map(valueOf);
      else {
        const found = css ? library.findFirst(element, css) : element;
        record[name] = found === null ? null : valueOf(found);
      }
    };
  });
  return (html) =>
    library.select(html, item).map((element) => {
      const record: Values = {};
      for (const read of readers) read(element, record);
      return record;
    });
}

type Selection = ReturnType<CheerioAPI>;

function cheerio(load: (html: string) => CheerioAPI): Library<Selection> {
  const each = (found: Selection): Selection[] => Array.from(found, (_, index) => found.eq(index));
  return {
    select: (html, css) => each(load(html)(css)),
    findAll: (element, css) => each(element.find(css)),
    findFirst(element, css) {
      const found = element.find(css);
      return found.length > 1 ? found.first() : found.length === 1 ? found : null;
    },
    text: (element) => element.text(),
    attribute: (element, name) => element.attr(name),
  };
}

function nodeHtmlParser(parse: (html: string) => HTMLElement): Library<HTMLElement> {
  return {
    select: (html, css) => parse(html).querySelectorAll(css),
    findAll: (element, css) => element.querySelectorAll(css),
    findFirst: (element, css) => element.querySelector(css),
    text: (element) => element.text,
    attribute: (element, name) => element.getAttribute(name),
  };
}

/** Each imports its library only when asked, so that a process that times one does not load the others. */
export const peers = {
  cheerio: async (site) => scraper(cheerio((await import("cheerio")).load), site),
  "cheerio/slim": async (site) => scraper(cheerio((await import("cheerio/slim")).load), site),
  "node-html-parser": async (site) => scraper(nodeHtmlParser((await import("node-html-parser")).parse), site),
} satisfies Record<string, (site: Selectors) => Promise<Scraper>>;

export type Peer = keyof typeof peers;
