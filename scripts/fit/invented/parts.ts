import type { Values } from "../../../templates/results.js";
import type { Dice } from "./dice.js";

// Ways in which sites show a few values side by side. In each, the plainest path to a value finds its
// neighbour as soon as the value is missing, and only a word, an icon or an attribute tells them apart.

/** Makes one item's values and markup. `shows` says whether an optional value is there. */
export type Part = (shows: () => boolean) => { values: Values; html: string };

interface Slot {
  readonly name: string;
  readonly make: () => string;
  readonly show: (value: string) => string;
}

/** Each slot's value is there or not by itself. */
function sideBySide(slots: readonly Slot[], around = "_", between = " "): Part {
  return (shows) => {
    const values = slots.map(({ make }) => (shows() ? make() : null));
    const html = slots.flatMap(({ show }, at) => (values[at] === null ? [] : show(values[at]!))).join(between);
    return {
      values: Object.fromEntries(slots.map(({ name }, at) => [name, values[at]!])),
      html: around.replace("_", () => html),
    };
  };
}

const price = (dice: Dice): string => `$${dice.between(3, 400)}.${dice.between(10, 99)}`;
const person = (dice: Dice): string => `${dice.words(1, 1)} ${dice.words(1, 1)}`;
const date = (dice: Dice): string =>
  `${dice.pick("March", "May", "October")} ${dice.between(1, 28)}, ${dice.between(2015, 2025)}`;
/** What a field is called, and what the page calls it; half of the time these differ, as in another language. */
const names = (dice: Dice, ...all: string[]): [name: string, word: string][] =>
  all.slice(0, dice.between(2, all.length)).map((name) => [name, dice.chance(0.5) ? name : dice.word()]);

function links(dice: Dice): Part {
  const label = dice.pick("_", "_", '<i class="icon icon-_"></i>', '<img src="/icons/_.gif">');
  const hasOwnFolders = dice.chance(0.4);
  const slots = names(dice, "agenda", "minutes", "video").map(([name, word]) => ({
    name,
    make: () => (hasOwnFolders ? `/${word}/` : "/get?id=") + dice.between(1000, 9999),
    show: (link: string) => `<a href="${link}">${label.replace("_", word)}</a>`,
  }));
  return sideBySide(slots, dice.pick("<p>_</p>", '<div class="links">_</div>'), dice.pick(" ", " | "));
}

function figures(dice: Dice): Part {
  const form = dice.pick(
    "<span>VALUE WORD</span>",
    '<span class="fact"><b>VALUE</b> <abbr>WORD</abbr></span>',
    '<span title="WORD">VALUE</span>',
    '<span data-label="WORD">VALUE</span>',
    '<span class="fact"><i class="icon icon-WORD"></i> VALUE</span>',
    '<a class="muted" href="/OWNER/WORD">VALUE</a>',
    "<span>WORD: VALUE</span>",
    "WORD: VALUE<br>",
    '<p><svg class="icon icon-WORD"></svg><span>VALUE</span></p>',
  );
  const keepsUnit = form.startsWith("<span>VALUE") && dice.chance(0.5);
  const slots = names(dice, "beds", "baths", "floors").map(([name, word]) => ({
    name,
    make: () => dice.between(11, 999) + (keepsUnit ? ` ${word}` : ""),
    show: (value: string) =>
      form.replace("VALUE", value.split(" ")[0]!).replace("WORD", word).replace("OWNER", dice.word()),
  }));
  return sideBySide(slots, '<div class="facts">_</div>');
}

function byline(dice: Dice): Part {
  const wrap = dice.pick("_", '<a href="/more">_</a>');
  const [by, on] = dice.pick(["by", "on"], ["Author:", "Date:"], [dice.word(), dice.word()]);
  return sideBySide(
    [
      { name: "author", make: () => person(dice), show: (value) => `${by} ${wrap.replace("_", value)}` },
      { name: "date", make: () => date(dice), show: (value) => `${on} ${wrap.replace("_", value)}` },
    ],
    dice.pick('<p class="meta">Posted _</p>', "<p>_</p>"),
    dice.pick(" ", " | "),
  );
}

/** Classes that say how a text looks, and that its neighbours share in part. */
function utilityClasses(dice: Dice): Part {
  const size = dice.pick("text-xs", "small", "label");
  const slot = (name: string, make: () => string, look: string): Slot => ({
    name,
    make,
    show: (value) => `<span class="${size} ${look}">${value}</span>`,
  });
  return sideBySide([
    slot("flag", () => dice.pick("New", "Last few", "Offer"), dice.pick("bg-red-500", `${size}--loud`)),
    slot("brand", () => dice.words(1, 2), dice.pick("text-gray-500", `${size}--muted`)),
  ]);
}

function salePrice(dice: Dice): Part {
  const [usual, former, reduced] = dice.pick(
    [
      '<span class="amount">_</span>',
      '<del><span class="amount">_</span></del>',
      '<ins><span class="amount">_</span></ins>',
    ],
    ['<span class="cost">_</span>', '<span class="cost cost--old">_</span>', '<span class="cost cost--sale">_</span>'],
    ["<span>_</span>", "<s>_</s>", "<span>_</span>"],
  );
  const [wantsFormer, startsOnSale] = [dice.chance(0.3), dice.chance(0.3)];
  return (shows) => {
    const [now, before] = [price(dice), shows() === (wantsFormer || startsOnSale) ? price(dice) : null];
    const inner = before
      ? `${former.replace("_", () => before)} ${reduced.replace("_", () => now)}`
      : usual.replace("_", () => now);
    return { values: { price: now, ...(wantsFormer && { was: before }) }, html: `<div class="price">${inner}</div>` };
  };
}

/** Where the value is missing, a stock phrase stands in its place. */
function standIn(dice: Dice): Part {
  const isPrice = dice.chance(0.5);
  const [own, other] = [dice.pick(isPrice ? "price" : "comments", dice.word()), dice.word()];
  const around = dice.pick("_", '<div class="foot">_</div>');
  return (shows) => {
    const value = !shows() ? null : isPrice ? price(dice) : String(dice.between(2, 300));
    const html =
      value === null
        ? `<span class="${other}">${isPrice ? "Sold out" : "Discuss"}</span>`
        : `<span class="${own}">${value}${isPrice ? "" : " comments"}</span>`;
    return { values: { [isPrice ? "price" : "comments"]: value }, html: around.replace("_", () => html) };
  };
}

function paragraphs(dice: Dice): Part {
  const name = dice.pick("content", "body", dice.word());
  return (shows) => {
    const all = dice.several(1, shows() ? 1 : 3, () => dice.words(6, 14));
    return {
      values: { text: all.join(" ") },
      html: `<div class="${name}">${all.map((one) => `<p>${one}</p>`).join("\n")}</div>`,
    };
  };
}

/** A date that opens a text in some items only. */
function datedText(dice: Dice): Part {
  const sign = dice.pick(" - ", " — ", " ... ");
  return (shows) => {
    const value = shows() ? date(dice) : null;
    const text = dice.several(1, 2, () => dice.words(5, 12)).join(sign);
    return { values: { date: value }, html: `<p>${value ? value + sign : ""}${text}</p>` };
  };
}

/** The sign between a name and a figure stands in some names too. */
function signInName(dice: Dice): Part {
  const [sign, end] = dice.pick([", ", ""], [", ", ""], [" - ", ""], [" (", ")"]);
  const unit = dice.pick("", "", ` ${dice.word()}`);
  const wanted = dice.pick(["model"], ["model", "size"]);
  return (shows) => {
    const model = dice.words(1, 2) + (shows() ? "" : sign + dice.words(1, 3) + end);
    const values: Values = { model, size: dice.between(2, 2020) + unit };
    return {
      values: Object.fromEntries(wanted.map((name) => [name, values[name]!])),
      html: `<p class="model">${model}${sign}${String(values["size"])}${end}</p>`,
    };
  };
}

/** What some items hold further in, such as a reply or its writer's picture, looks like the item's own. */
function ownAndInner(dice: Dice): Part {
  const [name, show, make] = dice.pick<[string, string, () => string]>(
    ["heading", "<h4>_</h4>", () => dice.words(2, 4)],
    ["image", '<img src="_">', () => `/${dice.word()}.jpg`],
  );
  const [inner, share] = [dice.pick("reply", dice.word()), dice.pick(0.4, 1)];
  return (shows) => {
    const value = shows() ? make() : null;
    const further = dice.chance(share)
      ? `<div class="${inner}">${show.replace("_", make())}<span>${dice.words(2, 8)}</span></div>`
      : "";
    return {
      values: { [name]: value },
      html: `${value ? show.replace("_", value) : ""}<p>${dice.words(8, 14)}</p>${further}`,
    };
  };
}

function listWithMore(dice: Dice): Part {
  const more = dice.pick(' <a class="more" href="#">et al.</a>', ' <a href="#" class="toggle">+2</a>');
  return (shows) => {
    const authors = dice.several(2, 4, () => person(dice));
    const each = authors.map((one) => `<a href="/people/${dice.between(1, 999)}">${one}</a>`);
    return { values: { authors }, html: `<div class="by">${each.join(", ")}${shows() ? "" : more}</div>` };
  };
}

export function inventPart(dice: Dice): Part {
  const common = dice.pick(links, figures, figures, salePrice);
  const rare = dice.pick(byline, utilityClasses, standIn, paragraphs, datedText, signInName, ownAndInner, listWithMore);
  return dice.pick(common, rare)(dice);
}
