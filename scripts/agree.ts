// Checks that all back ends read the same from every page of some corpus folders, with a general grammar and a strict one.
import { type Grammar, PagegramError, learn, load } from "../src/index.js";
import { readSite, siteFolders } from "./corpus.js";

let compared = 0;
let differing = 0;
for (const site of process.argv.slice(2).flatMap(siteFolders).map(readSite)) {
  for (const strict of [false, true]) {
    let grammar: Grammar;
    try {
      ({ grammar } = await learn(site.pages[0]!, { examples: site.example, strict }));
    } catch (error) {
      // A strict grammar cannot take part of a text, so many sites have none.
      if (error instanceof PagegramError) continue;
      throw error;
    }
    const parsers = await Promise.all((["ts", "peggy", "ohm"] as const).map((target) => load(grammar, { target })));
    for (const { name, html } of site.pages) {
      compared++;
      if (new Set(parsers.map(({ read }) => JSON.stringify(read(html)))).size === 1) continue;
      differing++;
      console.log(`${site.name}/${name}: the back ends differ with the ${grammar.kind} grammar`);
    }
  }
}
console.log(`${compared - differing} of ${compared} readings agree`);
process.exitCode = compared > 0 && differing === 0 ? 0 : 1;
