import type { Values } from "../../../templates/results.js";
import type { Dice } from "./dice.js";
import type { InventedField } from "./fields.js";

/** How an invented site shows its records. */
export interface Layout {
  item(record: Values, index: number): string;
  list(items: string): string;
  /** Something among the items that is none. */
  decoy(): string;
}

function shown(
  record: Values,
  field: InventedField,
  render: (value: Values[string] & {}) => string,
  otherwise = "",
): string {
  const value = record[field.name];
  return value?.length ? render(value) : otherwise;
}

function titleLink(dice: Dice, stress: string): (record: Values) => string {
  const shortens = stress === "" && dice.chance(0.15);
  return ({ title, url }) => {
    if (shortens)
      return `<a${url ? ` href="${String(url)}"` : ""} title="${String(title)}">${String(title).replace(/(?<=^.{28}).+/, "...")}</a>`;
    const text =
      stress && dice.chance(0.5) ? String(title).replace(/\S+$/, `<${stress}>$&</${stress}>`) : String(title);
    return url ? `<a href="${String(url)}">${text}</a>` : text;
  };
}

/** Each field in an element with a class, after a caption, or in an element that only it uses. */
function fieldsMarkup(dice: Dice, fields: readonly InventedField[]): (record: Values) => string {
  const style = dice.pick("class", "class", "class", "caption", "caption line", "tag");
  const tag = dice.pick("span", "div");
  const ownTags = ["i", "small", "cite", "div", "tt", "address", "var", "u", "q"];
  const one = (field: InventedField, index: number, value: Values[string] & {}): string => {
    const inner = field.inner(value);
    if (style === "class" || Array.isArray(value)) return `<${tag} class="${field.classes(value)}">${inner}</${tag}>`;
    if (style === "caption") return `<div><span>${field.caption}:</span> <span>${inner}</span></div>`;
    return style === "tag"
      ? `<${ownTags[index]}>${inner}</${ownTags[index]}>`
      : `<b>${field.caption}:</b> ${inner}<br>`;
  };
  return (record) => fields.map((field, index) => shown(record, field, (value) => one(field, index, value))).join("\n");
}

export function cards(dice: Dice, fields: readonly InventedField[]): Layout {
  const [tag, listTag] = dice.pick(["li", "ul"], ["div", "div"], ["article", "section"]);
  const name = tag === "div" || dice.chance(0.7) ? dice.pick("item", "result", dice.word(), dice.word()) : "";
  const listName = dice.pick("", ' class="list"', ` id="${dice.word()}"`);
  const link = titleLink(dice, dice.pick("", "", "em", "b"));
  const body = fieldsMarkup(dice, fields);
  const [hasImages, hasBadges, hasStates] = [dice.chance(0.4), dice.chance(0.4), dice.chance(0.4)];
  const wrapper = dice.pick("_", "_", '<div class="inner">_</div>');
  return {
    item(record, index) {
      const states = hasStates
        ? [index % 2 ? "even" : "odd", index === 0 ? "first" : "", dice.chance(0.2) ? "featured" : ""]
        : [];
      const classes = [name, ...states].filter(Boolean).join(" ");
      const image =
        hasImages && dice.chance(0.8)
          ? `<a href="${String(record["url"] ?? "#")}"><img src="/${dice.word()}.jpg"></a>`
          : "";
      const badge = hasBadges && dice.chance(0.3) ? `<span class="badge">${dice.pick("New", "Popular")}</span>` : "";
      const inner = `${record["url"] ? image : ""}${badge}<h3>${link(record)}</h3>${body(record)}`;
      return `<${tag}${classes && ` class="${classes}"`}>${wrapper.replace("_", () => inner)}</${tag}>`;
    },
    list: (items) => `<${listTag}${listName}>${items}</${listTag}>`,
    decoy: () =>
      dice.pick(
        `<${tag} class="${dice.pick("promo", "ad", `${name} sponsored`)}"><h3><a href="https://ads.example/?id=${dice.between(1, 999)}">${dice.words(2, 5)}</a></h3><p>${dice.words(4, 9)}</p></${tag}>`,
        `<${tag} class="more"><a href="?page=2">More</a></${tag}>`,
      ),
  };
}

export function rows(dice: Dice, fields: readonly InventedField[]): Layout {
  const link = titleLink(dice, "");
  const [hasClasses, isStriped] = [dice.chance(0.4), dice.chance(0.4)];
  const isColoured = dice.chance(0.3);
  let colour = "#ffffff";
  const headerCell = dice.pick(
    "<th>_</th>",
    "<th>_</th>",
    '<th><a href="?sort=1">_</a></th>',
    "<td><b>_</b></td>",
    '<td><a href="?sort=1">_</a></td>',
  );
  const header = `<tr>${["Name", ...fields.map(({ caption }) => caption)].map((text) => headerCell.replace("_", text)).join("")}</tr>`;
  const opening = `<table${dice.pick("", ` class="${dice.word()}"`, ` class="${dice.word()}"`)}>${dice.pick(header, `<thead>${header}</thead>`, "")}`;
  const cell = (record: Values, field: InventedField): string =>
    shown(
      record,
      field,
      (value) => `<td${hasClasses ? ` class="${field.classes(value)}"` : ""}>${field.inner(value)}</td>`,
      "<td></td>",
    );
  return {
    item: (record, index) =>
      `<tr${isStriped ? ` class="${index % 2 ? "even" : "odd"}"` : isColoured ? ` bgcolor="${colour}"` : ""}><td>${link(record)}</td>${fields.map((field) => cell(record, field)).join("")}</tr>`,
    list(items) {
      // A colour is how a table looks, not what it is, so the next may have another.
      colour = dice.pick("#ffffff", "#eeeeee", "#ffffcc");
      return `${opening}${items}</table>`;
    },
    decoy: () =>
      dice.pick(
        `<tr><td colspan="${fields.length + 1}">${dice.pick(`<a href="?page=2">More</a>`, dice.words(1, 3))}</td></tr>`,
        header,
      ),
  };
}

export function runs(dice: Dice, fields: readonly InventedField[]): Layout {
  const link = titleLink(dice, dice.pick("", "b"));
  const body = fieldsMarkup(dice, fields);
  const [form, listTag] = dice.pick(
    ["<dt>TITLE</dt><dd>BODY</dd>", "dl"],
    ["<h3>TITLE</h3>BODY", "div"],
    ["<big>TITLE</big><br>BODY<hr>", "div"],
  );
  return {
    item: (record) => form.replace("TITLE", () => link(record)).replace("BODY", () => body(record)),
    list: (items) => `<${listTag}>${items}</${listTag}>`,
    decoy: () => "",
  };
}

/** A page about one thing, with its facts in rows that come and go. */
export function facts(dice: Dice, fields: readonly InventedField[]): Layout {
  const [row, list] = dice.pick(
    ["<dt>CAPTION</dt><dd>VALUE</dd>", "dl"],
    ["<tr><th>CAPTION</th><td>VALUE</td></tr>", "table"],
    ["<tr><td>CAPTION</td><td>VALUE</td></tr>", "table"],
    ["<li><b>CAPTION</b> VALUE</li>", "ul"],
    ['<li><i class="icon ROLE"></i> <span class="fact">VALUE</span></li>', "ul"],
    ['<div class="ROLE"><div class="value">VALUE</div></div>', "div"],
    ['<div class="fact"><span>CAPTION</span> <span>VALUE</span></div>', "div"],
  );
  const colon = dice.pick(":", "");
  const heading = dice.pick("<h1>_</h1>", "<h1>_</h1>", '<h2 class="name">_</h2>');
  const others = dice.several(1, 3, () => dice.words(1, 2));
  const fact = (caption: string, value: string): string =>
    row
      .replace("ROLE", `fact-${caption.toLowerCase().replace(" ", "-")}`)
      .replace("CAPTION", caption + colon)
      .replace("VALUE", () => value);
  const someOthers = (): string =>
    others.map((caption) => (dice.chance(0.4) ? fact(caption, dice.words(1, 2)) : "")).join("");
  return {
    item: (record) =>
      `${heading.replace("_", String(record["title"]))}<${list}>${someOthers()}${fields.map((field) => shown(record, field, (value) => fact(field.caption, field.inner(value)))).join("")}${someOthers()}</${list}>`,
    list: (item) => item,
    decoy: () => "",
  };
}
