import { cached } from "../cached.js";
import { Refusal, plain } from "./conventions.js";
import { isCurrency } from "./currencies.js";

export type NumberKind = "number" | "integer" | "price" | "percent";

/** One way to write numbers. It gives nothing for digits that are not written that way. */
type Notation = (digits: string) => string | undefined;

function notation(decimal: string, group: string): Notation {
  // A space or an apostrophe between digits means the same everywhere. India groups by two, but for the last three.
  const grouped = String.raw`[1-9]\d{0,2}([${group} '])(?:(?:\d{3}\1)*|(?<!\d{3}.)(?:\d{2}\1)+)\d{3}`;
  const pattern = new RegExp(String.raw`^(?:\d*|${grouped})(?:[${decimal}](\d+))?(?:e[-+]?\d+)?$`, "i");
  return (digits) => {
    const match = pattern.exec(digits);
    return match ? (match[1] ? digits.replaceAll(match[1], "") : digits).replace(decimal, ".") : undefined;
  };
}

/** With no locale, a number must have one meaning in all the common notations. */
const notationsOf = cached((locale: string | undefined): Notation[] => {
  if (locale === undefined) return [notation(".", ","), notation(",", ".")];
  // A locale may have other signs for Latin digits than for its own, and others again for money.
  const styles: Intl.NumberFormatOptions[] = [{}, { numberingSystem: "latn" }, { style: "currency", currency: "EUR" }];
  const signs = styles.map((style) => {
    const parts = new Intl.NumberFormat(locale, style).formatToParts(1234567.5);
    return ["decimal", "group"].map((wanted) => plain(parts.find(({ type }) => type === wanted)?.value ?? "")).join("");
  });
  return [...new Set(signs)].map(([decimal, group = ""]) => notation(decimal!, group));
});

/** No number that a page shows is longer. */
const MAX_LENGTH = 100;
/** A sign, a unit and another sign; the digits; the `,-` of a round price; and a unit. */
const PARTS =
  /^([-+]?) ?([^\d+-]*?) ?([-+]?) ?((?:(?<!\p{L})[.,])?\d(?:[\d.,' \u066b\u066c]*\d)?(?:e[-+]?\d+)?)(?:[.,][-—]{1,2})? ?(\D*)$/iu;

export function readNumber(text: string, kind: NumberKind, locale: string | undefined): number | Refusal {
  const match = text.length <= MAX_LENGTH ? PARTS.exec(plain(text)) : null;
  const [, outerSign = "", before = "", innerSign = "", digits = "", after = ""] = match ?? [];
  const isUnit = (unit: string): boolean =>
    unit === "" || (/^[%٪]$/.test(unit) ? kind !== "price" : kind !== "percent" && isCurrency(unit));
  if (!match || (outerSign && innerSign) || !isUnit(before) || !isUnit(after)) {
    const noun = { number: "number", integer: "integer", price: "price", percent: "percentage" }[kind];
    return new Refusal(`is no ${noun}. If it holds one, cut that out with a transform`);
  }
  const readings = notationsOf(locale).flatMap((read) => read(digits) ?? []);
  const [size, other] = new Set(readings.map(Number));
  if (size === undefined) return new Refusal(`is no number${locale ? ` in ${locale}. Check the source's locale` : ""}`);
  if (other !== undefined) return new Refusal(`is ambiguous: ${size} or ${other}. Set the source's locale`);
  if (size > Number.MAX_SAFE_INTEGER && (!/e/i.test(digits) || size === Infinity)) {
    return new Refusal("has more digits than a number can keep. Make the attribute a string");
  }
  return outerSign + innerSign === "-" && size > 0 ? -size : size;
}
