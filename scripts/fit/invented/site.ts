import type { Values } from "../../../templates/results.js";
import type { Site } from "../../corpus.js";
import { Dice } from "./dice.js";
import { inventFields } from "./fields.js";
import { cards, facts, rows, runs } from "./layouts.js";
import { inventPart } from "./parts.js";

// Real sites are too few to show each common kind of trouble often: missing fields, badges, adverts, header
// rows, headings above groups, look-alikes in a sidebar, a page with no results. Invented ones fill that in.

const PAGES = 3;

export function inventSite(number: number): Site {
  const dice = new Dice(`site ${number}`);
  if (number % 2 === 1) return inventSiteOfParts(`invented${number}`, dice);
  const fields = inventFields(dice);
  const kind = dice.pick(cards, cards, cards, rows, rows, rows, runs, facts, facts);
  const layout = kind(dice, fields);
  const isList = kind !== facts;
  const isGrouped = isList && dice.chance(0.35);
  const [groupForm, aroundGroups] = dice.pick(
    ["<h2>NAME</h2>LIST", "_"],
    ["<p><strong>NAME</strong></p>LIST", "_"],
    ['<div class="group"><h2>NAME</h2>LIST</div>', "_"],
    ['<div class="panel"><div class="head">NAME</div><div>LIST</div></div>', "_"],
    ['<tr><td><span class="when">NAME</span></td><td>LIST</td></tr>', "<table>_</table>"],
    ["<dt><b>NAME</b></dt><dd>LIST</dd>", "<dl>_</dl>"],
    ["<li><span>NAME</span>LIST</li>", '<ol class="groups">_</ol>'],
  );
  const isSplit = isList && !isGrouped && dice.chance(0.2);
  const sparse = dice.pick(0, 0, 0.1);
  const hasDecoys = dice.chance(0.4);
  const unlinked = dice.pick(0, 0, 0, 0.2);
  const wanted = [
    "title",
    ...(isList && dice.chance(0.8) ? ["url"] : []),
    ...fields.filter((_, at) => at === 0 || dice.chance(0.8)).map(({ name }) => name),
  ];
  if (isGrouped && dice.chance(0.8)) wanted.splice(dice.pick(0, wanted.length), 0, "group");
  const stampForm = dice.pick('LIST<p class="stamp">As of WHEN</p>', '<div class="stamp">WHEN</div>LIST');
  if (isList && dice.chance(0.1)) wanted.push("when");
  const frame = inventFrame(dice);

  const record = (group: string, isComplete: boolean, isSparse = !isComplete && dice.chance(sparse)): Values => ({
    title: dice.words(2, 6),
    url: !isComplete && dice.chance(unlinked) ? null : `/${dice.word()}/${dice.between(100, 9999)}`,
    group,
    ...Object.fromEntries(
      fields.map(({ name, make, absence }) => [
        name,
        isSparse || (!isComplete && dice.chance(absence)) ? null : make(),
      ]),
    ),
  });
  const pages = Array.from({ length: PAGES }, (_, page) => {
    const isEmpty = isList && page === PAGES - 1 && dice.chance(0.3);
    const when = `${dice.between(1, 28)} ${dice.words(1, 1)}`;
    const groups = dice.several(isGrouped ? 2 : 1, isGrouped ? 5 : 1, (group) => {
      const name = dice.words(1, 3);
      const [fewest, most] = isEmpty ? [0, 0] : !isList ? [1, 1] : isGrouped ? [1, 4] : [4, 12];
      return { name, records: dice.several(fewest, most, (at) => record(name, page + group + at === 0)) };
    });
    const lists = groups.map(({ name, records }) => {
      const items = records.map(
        (one, at) => layout.item(one, at) + (hasDecoys && dice.chance(0.2) ? layout.decoy() : ""),
      );
      const first = isSplit ? `<div class="top">${layout.list(items.splice(0, 3).join("\n"))}</div>` : "";
      const list = first + layout.list(items.join("\n"));
      return isGrouped ? groupForm.replace("NAME", name).replace("LIST", () => list) : list;
    });
    const body = (isGrouped ? aroundGroups : "_").replace("_", () => lists.join("\n"));
    const stamped = wanted.includes("when") ? stampForm.replace("WHEN", when).replace("LIST", () => body) : body;
    const records = groups
      .flatMap((group) => group.records)
      .map((one) => Object.fromEntries(wanted.map((name) => [name, name === "when" ? when : one[name]!])));
    return {
      name: `page-${page}.html`,
      html: frame(
        isEmpty
          ? `<p>Nothing was found.</p><ul><li>${dice.words(2, 5)}</li><li><a href="/help">${dice.words(2, 4)}</a></li></ul>`
          : stamped + (page > 0 && isList && dice.chance(0.3) ? inventNotice(dice) : ""),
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

/** A plain list or a page about one thing, whose trouble lies within the items. */
function inventSiteOfParts(name: string, dice: Dice): Site {
  const parts = dice
    .several(1, 2, () => inventPart(dice))
    .map((make) => ({ make, presence: dice.pick(0.6, 0.8, 0.9) }));
  const frame = inventFrame(dice);
  const isList = dice.chance(0.8);
  const form = !isList
    ? "<h1>TITLE</h1>BODY"
    : dice.pick(
        `<li><h3>TITLE</h3>BODY</li>`,
        `<div class="${dice.word()}"><h2>TITLE</h2>BODY</div>`,
        `<article><b>TITLE</b>BODY</article>`,
      );
  const item = (isComplete: boolean): { record: Values; html: string } => {
    const title = dice.words(2, 5);
    const made = parts.map(({ make, presence }) => make(() => isComplete || dice.chance(presence)));
    // Two parts may show the same fields, and then only the first is used.
    const used = made.filter(
      ({ values }, at) => at === 0 || Object.keys(values).every((field) => !(field in made[0]!.values)),
    );
    return {
      record: Object.assign({ title }, ...used.map(({ values }) => values)) as Values,
      html: form.replace("TITLE", title).replace("BODY", () => used.map(({ html }) => html).join("\n")),
    };
  };
  const lists = Array.from({ length: isList ? PAGES : 2 * PAGES }, (_, page) =>
    dice.several(isList ? 5 : 1, isList ? 12 : 1, (at) => item(page + at === 0)),
  );
  const records = lists.map((items) => items.map(({ record }) => record));
  const pages = lists.map((items, page) => ({
    name: `page-${page}.html`,
    html: frame(`<section class="list">${items.map(({ html }) => html).join("\n")}</section>`, isList),
  }));
  return { name, pages, records, example: records[0]![0]! };
}

/** A table or list that only some pages have. */
function inventNotice(dice: Dice): string {
  const [row, list] = dice.pick(
    ["<tr><td>LINK</td><td>TEXT</td><td>TEXT</td></tr>", "table"],
    ["<li>LINK <span>TEXT</span></li>", "ul"],
  );
  const entries = dice.several(1, 3, () =>
    row.replace("LINK", `<a href="/${dice.word()}">${dice.words(1, 2)}</a>`).replaceAll("TEXT", dice.words(1, 3)),
  );
  return `<${list} class="notice">${entries.join("")}</${list}>`;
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
