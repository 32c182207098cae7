import type { Values } from "../../../templates/results.js";
import type { Site } from "../../corpus.js";
import { Dice } from "./dice.js";
import { inventFields } from "./fields.js";
import { cards, facts, rows, runs } from "./layouts.js";

// Real sites are too few to show each common kind of trouble often: missing fields, badges, adverts, header
// rows, headings above groups, look-alikes in a sidebar, a page with no results. Invented ones fill that in.

const PAGES = 3;

export function inventSite(number: number): Site {
  const dice = new Dice(`site ${number}`);
  const fields = inventFields(dice);
  const kind = dice.pick(cards, cards, cards, rows, rows, rows, runs, facts, facts);
  const layout = kind(dice, fields);
  const isList = kind !== facts;
  const isGrouped = isList && dice.chance(0.35);
  const groupForm = dice.pick(
    "<h2>NAME</h2>LIST",
    '<div class="group"><h2>NAME</h2>LIST</div>',
    '<div class="panel"><div class="head">NAME</div><div>LIST</div></div>',
  );
  const hasDecoys = dice.chance(0.4);
  const unlinked = dice.pick(0, 0, 0, 0.2);
  const wanted = [
    "title",
    ...(isList && dice.chance(0.8) ? ["url"] : []),
    ...fields.filter((_, at) => at === 0 || dice.chance(0.8)).map(({ name }) => name),
  ];
  if (isGrouped && dice.chance(0.8)) wanted.splice(dice.pick(0, wanted.length), 0, "group");
  const frame = inventFrame(dice);

  const record = (group: string, isComplete: boolean): Values => ({
    title: dice.words(2, 6),
    url: !isComplete && dice.chance(unlinked) ? null : `/${dice.word()}/${dice.between(100, 9999)}`,
    group,
    ...Object.fromEntries(
      fields.map(({ name, make, absence }) => [name, !isComplete && dice.chance(absence) ? null : make()]),
    ),
  });
  const pages = Array.from({ length: PAGES }, (_, page) => {
    const isEmpty = isList && page === PAGES - 1 && dice.chance(0.3);
    const groups = dice.several(isGrouped ? 2 : 1, isGrouped ? 5 : 1, (group) => {
      const name = dice.words(1, 3);
      const [fewest, most] = isEmpty ? [0, 0] : !isList ? [1, 1] : isGrouped ? [1, 4] : [4, 12];
      return { name, records: dice.several(fewest, most, (at) => record(name, page + group + at === 0)) };
    });
    const lists = groups.map(({ name, records }) => {
      const list = layout.list(
        records
          .map((one, at) => layout.item(one, at) + (hasDecoys && dice.chance(0.2) ? layout.decoy() : ""))
          .join("\n"),
      );
      return isGrouped ? groupForm.replace("NAME", name).replace("LIST", () => list) : list;
    });
    const records = groups
      .flatMap((group) => group.records)
      .map((one) => Object.fromEntries(wanted.map((name) => [name, one[name]!])));
    return {
      name: `page-${page}.html`,
      html: frame(
        isEmpty
          ? `<p>Nothing was found.</p><ul><li>${dice.words(2, 5)}</li><li><a href="/help">${dice.words(2, 4)}</a></li></ul>`
          : lists.join("\n"),
        isList,
      ),
      records,
    };
  });
  return {
    name: `invented${number}`,
    pages,
    records: pages.map(({ records }) => records),
    example: pages[0]!.records[0]!,
  };
}

/** What lies around the records: menus, lists and tables that are not the list. */
function inventFrame(dice: Dice): (content: string, hasHeadline: boolean) => string {
  const link = (): string => `<a href="/${dice.word()}">${dice.words(1, 3)}</a>`;
  const menu = `<ul>${dice.several(2, 7, () => `<li>${link()}</li>`).join("")}</ul>`;
  const top = dice.pick(
    `<nav>${menu}</nav>`,
    `<div id="${dice.word()}">${menu}</div>`,
    `<table><tr>${dice.several(2, 4, () => `<td>${link()}</td>`).join("")}</tr></table>`,
  );
  const teasers = dice.several(2, 4, () => `<li><h3>${link()}</h3><span>${dice.words(1, 2)}</span></li>`).join("");
  const side = dice.pick(
    "",
    `<aside><h2>${dice.words(1, 2)}</h2><ul>${teasers}</ul></aside>`,
    `<div class="related"><ul>${teasers}</ul></div>`,
  );
  const details = dice
    .several(1, 3, () => `<tr><td>${dice.words(1, 1)}</td><td>${dice.words(1, 3)}</td></tr>`)
    .join("");
  const bottom = dice.pick(
    `<footer><p>${dice.words(3, 8)}</p></footer>`,
    `<h2>${dice.words(1, 1)}</h2><table>${details}</table>`,
    `<div class="footer">${menu}</div>`,
  );
  const main = dice.pick("_", "<main>_</main>", '<div id="content">_</div>');
  return (content, hasHeadline) =>
    `<!doctype html><title>${dice.words(2, 4)}</title>${top}${main.replace("_", () => (hasHeadline ? `<h1>${dice.words(1, 3)}</h1>` : "") + content)}${side}${bottom}`;
}
