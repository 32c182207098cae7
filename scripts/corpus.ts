import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { NamedPage } from "../src/html/named-page.js";
import { decodePage } from "../src/io/decode.js";
import type { Values } from "../templates/results.js";

/** A folder with `page-N.html`, its right records in `page-N.json`, and one record of page 0 in `example.json`. */
export interface Site {
  readonly name: string;
  readonly pages: readonly NamedPage[];
  readonly records: readonly (readonly Values[])[];
  readonly example: Values;
}

/** The CSS selectors that a person would write for a site, as its `site.json` has them. */
export interface Selectors {
  readonly item: string;
  readonly span?: number;
  readonly fields: Readonly<Record<string, FieldSelector>>;
}

export interface FieldSelector {
  readonly css?: string;
  readonly attr?: string;
  readonly many?: boolean;
  readonly match?: string;
  readonly own?: boolean;
  readonly part?: number;
  readonly from?: string;
}

export function siteFolders(corpus: string): string[] {
  const folders = readdirSync(corpus)
    .sort()
    .map((name) => join(corpus, name));
  return folders.filter((folder) => existsSync(join(folder, "example.json")));
}

/** Folders such as shop-2014 and shop-reviews-2022 may be one web site. */
export function familyOf(name: string): string {
  return name.replace(/-.*/, "");
}

export function readSite(folder: string): Site {
  const json = (file: string): unknown => JSON.parse(readFileSync(join(folder, file), "utf8"));
  const pages: NamedPage[] = [];
  for (let name; existsSync(join(folder, (name = `page-${pages.length}.html`)));) {
    pages.push({ name, html: decodePage(readFileSync(join(folder, name))) });
  }
  const records = pages.map((_, page) => json(`page-${page}.json`) as Values[]);
  return { name: basename(folder), pages, records, example: json("example.json") as Values };
}

/** Values are equal if this is: white space does not count. */
export function canonical(value: Values[string] | readonly string[] | undefined): string {
  return [value ?? []]
    .flat()
    .map((one) => one.replace(/\s+/g, ""))
    .filter(Boolean)
    .join("\n");
}

export function recordKey({ example }: Site, record: Values): string {
  return JSON.stringify(Object.keys(example).map((field) => canonical(record[field])));
}
