import type { Values } from "../../../templates/results.js";
import type { Dice } from "./dice.js";

/** A field of an invented site: how its values are made, and how they are shown. */
export interface InventedField {
  readonly name: string;
  readonly caption: string;
  /** The share of items that lack it. */
  readonly absence: number;
  readonly make: () => Values[string] & {};
  /** Its markup, with no element around it. */
  readonly inner: (value: Values[string] & {}) => string;
  readonly classes: (value: Values[string] & {}) => string;
}

export function inventFields(dice: Dice): InventedField[] {
  const month = (): string => dice.pick("Jan", "March", "May", "June", "October");
  const person = (): string => `${dice.words(1, 1)} ${dice.words(1, 1)}`;
  const currency = dice.pick("$", "€", "£");
  const makers: Record<string, InventedField["make"]> = {
    price: () =>
      `${currency}${dice.chance(0.2) ? `${dice.between(1, 9)},${dice.between(100, 999)}` : dice.between(2, 400)}.${dice.between(10, 99)}`,
    date: dice.pick(
      () => `${dice.between(1, 28)} ${month()} ${dice.between(2010, 2026)}`,
      () => `${dice.between(2010, 2026)}-0${dice.between(1, 9)}-${dice.between(10, 28)}`,
    ),
    author: person,
    place: () => dice.words(1, 2),
    summary: () => `${dice.several(1, 3, () => dice.words(3, 8)).join(dice.pick(". ", ", ", " - "))}.`,
    reviews: () => String(dice.between(2, 900)),
    orders: () => String(dice.between(2, 900)),
    change: () => `${dice.pick("", "-")}${dice.between(0, 9)}.${dice.between(10, 99)}%`,
    tags: () => dice.several(1, 4, () => dice.word()),
  };
  const names = Object.keys(makers).filter(() => dice.chance(0.45));
  return (names.length > 0 ? names : ["place"]).map((name) => {
    const role = dice.chance(0.5) ? name : dice.word();
    const isLinked = /author|place/.test(name) && dice.chance(0.4);
    const isSometimesPlain = dice.chance(0.5);
    const unit = /reviews|orders/.test(name) ? dice.pick(["", ""], ["(", ")"], ["", ` ${dice.word()}`]) : ["", ""];
    const hasParagraphs = name === "summary" && dice.chance(0.4);
    const hasSales = name === "price" && dice.chance(0.4);
    const formerPrice = dice.pick(`<del>_</del> `, `<span class="old-${role}">_</span> `);
    return {
      name,
      caption: dice.chance(0.5) ? name.replace(/^./, (letter) => letter.toUpperCase()) : dice.words(1, 1),
      absence: dice.pick(0, 0, 0.08, 0.3),
      make: makers[name]!,
      inner(value) {
        if (Array.isArray(value)) return value.map((one) => `<a href="/tag/${one}">${one}</a>`).join(", ");
        if (isLinked && !(isSometimesPlain && dice.chance(0.3)))
          return `<a href="/${name}/${dice.between(1, 999)}">${value}</a>`;
        if (hasParagraphs)
          return value
            .split(/(?<=\.) /)
            .map((sentence) => `<p>${sentence}</p>`)
            .join(" ");
        if (hasSales)
          return `${dice.chance(0.3) ? formerPrice.replace("_", () => `<span>${String(makers["price"]!())}</span>`) : ""}<span>${value}</span>`;
        return unit.join(value);
      },
      // The class of a figure may say how it stands, and not what it is.
      classes: (value) => (name === "change" ? (String(value).startsWith("-") ? `${role}-down` : `${role}-up`) : role),
    };
  });
}
