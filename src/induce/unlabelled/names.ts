import { columnsOfRow, headerRows, tableOfRow } from "../../../templates/filters.js";
import type { SamplePage } from "../sample-page.js";
import type { Part } from "./parts.js";

/** What is known of a field that needs a name. */
export interface Nameless {
  readonly kind: Part["kind"];
  /** The element that holds one of its values. */
  readonly holder: number;
  readonly values: readonly string[];
  readonly caption?: string | undefined;
  readonly isTitle: boolean;
}

/** A header or caption of more words is a sentence. */
const MAX_NAME_WORDS = 4;
/** Markup speaks of a value from at most this many elements around it. */
const REACH = 3;
/** A price or a date may have a word or two beside it. */
const MAX_SHAPE_LENGTH = 40;
const MIN_DESCRIPTION_LENGTH = 60;

const CURRENCY = String.raw`(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF|kr|zł|Kč)|руб|円|元)`;
const MONTH = String.raw`\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`;
const recognisers = {
  price: new RegExp(String.raw`${CURRENCY} ?\d|\d[.,-]* ?${CURRENCY}`, "u"),
  date: new RegExp(
    String.raw`\b\d{4}[-/.年]\d\d?[-/.月]\d|\b\d\d?[-/.]\d\d?[-/.]\d\d|${MONTH} \d|\d(?:\w\w|\.)?[ -]${MONTH}|\b\d\d?\.? \p{L}{3,} \d{4}\b|\d \w+ ago\b`,
    "iu",
  ),
};

/** Words that classes use for what a value is, rather than for how it looks. */
const CLASS_WORDS =
  /(?<![a-z])(author|brand|category|company|date|description|location|address|rating|summary|tags?|time|status)(?![a-z])/i;

/** A name for a field, from what the page calls it or else from what it looks like. It is none of `taken`. */
export function nameField(page: SamplePage, field: Nameless, taken: readonly string[]): string {
  const name = field.kind === "text" ? textName(page, field) : field.kind === "link" ? "url" : "image";
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name}_${number}`;
  return free;
}

export function isHeading(page: SamplePage, holder: number): boolean {
  return around(page, holder).some(
    (element) =>
      /^h[1-6]$/.test(page.nameOf(element)) || page.classes(element).some((name) => /(?:^|[-_])title$/i.test(name)),
  );
}

/** An element and the few around it, innermost first. */
export function around(page: SamplePage, holder: number): number[] {
  const elements: number[] = [];
  for (let at = holder; at > 0 && elements.length < REACH; at = page.parentOf(at)) elements.push(at);
  return elements;
}

function textName(page: SamplePage, { holder, values, caption, isTitle }: Nameless): string {
  const near = around(page, holder);
  const attribute = (name: string): (string | undefined)[] => near.map((element) => page.attributes(element).get(name));
  const mostly = (test: (value: string) => boolean): boolean => values.filter(test).length > values.length / 2;
  const [shape] =
    Object.entries(recognisers).find(([, pattern]) =>
      mostly((value) => value.length <= MAX_SHAPE_LENGTH && pattern.test(value)),
    ) ?? [];
  return [
    attribute("itemprop").find((name) => name && name !== "url" && name !== "itemListElement"),
    caption,
    ...near.map((element) => headerOf(page, element)),
    page.nameOf(holder) === "time" ? "date" : shape,
    isTitle ? "title" : undefined,
    CLASS_WORDS.exec(attribute("class").slice(0, 2).join(" "))?.[1],
    mostly((value) => /^[-+]?[\d.,\s]+%?$/.test(value)) ? "number" : undefined,
    mostly(({ length }) => length >= MIN_DESCRIPTION_LENGTH) ? "description" : "text",
  ]
    .map(asName)
    .find(Boolean)!;
}

/** The header of a cell's column: in a first row that is all `th` or bold, or that has words where others have links. */
function headerOf(page: SamplePage, cell: number): string | undefined {
  if (!/^t[dh]$/.test(page.nameOf(cell))) return undefined;
  const { outline } = page;
  const row = page.parentOf(cell);
  const own = columnsOfRow(outline, row);
  const isHeader = (one: number): boolean =>
    page.nameOf(one) === "th" ||
    page.text(one) === "" ||
    /<(?:b|strong)\b/i.test(page.take(one, "html", page.whole.end));
  const hasLink = (one: number): boolean => /<a\s/i.test(page.take(one, "html", page.whole.end));
  const isCaptionRow = (above: number): boolean => hasLink(row) && !hasLink(above) && !/\d/.test(page.text(above));
  const header = headerRows(outline, tableOfRow(outline, row))
    .filter((above) => above < row)
    .map((above) => [...columnsOfRow(outline, above)])
    .find(
      (cells) =>
        cells.length === own.size &&
        (cells.every(([one]) => isHeader(one)) || isCaptionRow(page.parentOf(cells[0]![0]))),
    )
    ?.find(([, column]) => column === own.get(cell));
  return header && page.text(header[0]);
}

function asName(text: string | undefined): string | undefined {
  const words = text?.replace(/(\p{Ll}{2})(\p{Lu})/gu, "$1 $2").match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.length <= MAX_NAME_WORDS && /\p{L}/u.test(words.join("")) ? words.join("_").toLowerCase() : undefined;
}
