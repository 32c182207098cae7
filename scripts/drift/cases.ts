// The pages of a corpus that a grammar is tried on, each with its right records.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { observe } from "../../src/drift/observe.js";
import { profiled } from "../../src/drift/profile.js";
import { PagegramError } from "../../src/errors.js";
import type { Grammar } from "../../src/grammar/grammar.js";
import { parseGrammar } from "../../src/grammar/parse.js";
import { printGrammar } from "../../src/grammar/print.js";
import { SamplePage } from "../../src/induce/sample-page.js";
import { learn } from "../../src/learn.js";
import type { Values } from "../../templates/results.js";
import { type Site, canonical, readSite, siteFolders } from "../corpus.js";

export interface LearnedSite extends Site {
  readonly grammar: Grammar;
}

export interface Case {
  readonly name: string;
  readonly grammar: Grammar;
  readonly html: string;
  readonly records: readonly Values[];
  /** The fields that both the grammar and the records have. */
  readonly fields: readonly string[];
}

/** Each site with the grammar of its one example. Rules that lie in the folder `saved` are not learned again. */
export async function learnSites(corpus: string, only = "", saved?: string): Promise<LearnedSite[]> {
  const sites: LearnedSite[] = [];
  if (saved) mkdirSync(saved, { recursive: true });
  for (const site of siteFolders(corpus)
    .filter((folder) => new RegExp(only).test(folder))
    .map(readSite)) {
    const file = saved && join(saved, `${site.name}.pgram`);
    try {
      if (file && existsSync(file)) {
        sites.push({
          ...site,
          grammar: await profiled(parseGrammar(readFileSync(file, "utf8")), [site.pages[0]!.html]),
        });
        continue;
      }
      const { grammar } = await learn(site.pages[0]!, { examples: site.example });
      if (file) writeFileSync(file, printGrammar(grammar));
      sites.push({ ...site, grammar });
    } catch (error) {
      if (!(error instanceof PagegramError)) throw error;
    }
  }
  return sites;
}

export function casesOn(old: LearnedSite, site: Site): Case[] {
  const fields = Object.keys(old.example).filter((field) => field in site.example);
  return site.pages.map(({ html }, page) => ({
    name: `${old.name === site.name ? "" : `${old.name} on `}${site.name}/${page}`,
    grammar: old.grammar,
    html,
    records: site.records[page]!,
    fields,
  }));
}

/** Folders whose names differ only in the year hold versions of one site. */
export function familyOf({ name }: Site): string {
  return name.replace(/-\d{4}$/, "");
}

/** Each grammar on each page of its site's other versions, older or newer. */
export function redesigns(sites: readonly LearnedSite[]): Case[] {
  return sites.flatMap((old) =>
    sites.flatMap((site) => (site !== old && familyOf(site) === familyOf(old) ? casesOn(old, site) : [])),
  );
}

export function isRight({ records, fields }: Case, found: readonly Values[]): boolean {
  const key = (all: readonly Values[]): string =>
    JSON.stringify(all.map((record) => fields.map((field) => canonical(record[field]))));
  return key(found) === key(records);
}

/** Whether a grammar's rules alone give the right records. */
export async function reads(one: Case, grammar = one.grammar): Promise<boolean> {
  return isRight(one, (await observe(grammar, new SamplePage(one.html, one.name))).result.records);
}
