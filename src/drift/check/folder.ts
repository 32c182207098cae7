import { basename, dirname, join, posix, relative, sep } from "node:path";
import { glob } from "tinyglobby";
import { groupBy, sortBy } from "../../collections.js";
import { filesAt } from "../../io/folders.js";

/** The saved pages of each grammar in a folder, and under `undefined` those that belong to none. */
export async function pagesByGrammar(folder: string): Promise<Map<string | undefined, string[]>> {
  const options = { cwd: folder, caseSensitiveMatch: false, ignore: ["**/node_modules/**"] };
  const grammars = (await glob("**/*.pgram", options)).sort();
  const saved = [...(await filesAt(folder))]
    .flatMap((file) => (typeof file === "string" ? relative(folder, file).replaceAll(sep, "/") : []))
    .filter((file) => !/\.warc(?:\.gz)?$|(?:^|\/)node_modules\//i.test(file))
    .sort();
  const neighbours = groupBy(grammars, dirname);
  const pages = new Map<string | undefined, string[]>(grammars.map((grammar) => [join(folder, grammar), []]));
  for (const page of saved) {
    let home = dirname(page);
    while (!neighbours.has(home) && home !== ".") home = dirname(home);
    const owner = ownerOf(posix.relative(home, page), neighbours.get(home) ?? []);
    const key = owner && join(folder, owner);
    pages.set(key, [...(pages.get(key) ?? []), join(folder, page)]);
  }
  return pages;
}

/** A grammar that is alone owns every page. Else `shop` owns `shop.html`, `shop-2.html` and `shop/a.html`. */
function ownerOf(page: string, grammars: readonly string[]): string | undefined {
  if (grammars.length === 1) return grammars[0];
  const parts = page.toLowerCase().split("/");
  return sortBy(grammars, ({ length }) => -length).find((grammar) => {
    const name = basename(grammar)
      .toLowerCase()
      .replace(/\.pgram$/, "");
    return parts.some((part) => part.startsWith(name) && !/^\p{L}/u.test(part.slice(name.length)));
  });
}
