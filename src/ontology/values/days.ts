import { cached } from "../cached.js";
import { Refusal } from "./conventions.js";

const NO_DATE = new Refusal("is no date with a day, a month and a year of four digits");
const NUMERIC_DATE = /^\D*(\d{1,4})(?:[./-] ?| ?[年년] ?)(\d\d?)(?:[./-] ?| ?[月월] ?)(\d{1,4})\D*$/;

/** The midnight that starts the day, in milliseconds, as if it were UTC. */
export function dayIn(date: string, locale: string | undefined): number | Refusal {
  const day = writtenDay(date, locale);
  if (day instanceof Refusal || calendarOf(locale) === "gregory") return day;
  const year = new Date(day).getUTCFullYear();
  return year >= FIRST_COMMON_YEAR && year <= LAST_COMMON_YEAR ? day : new Refusal("is not in the Gregorian calendar");
}

/** The Persian and Islamic calendars count years before these, and the Buddhist after. */
const [FIRST_COMMON_YEAR, LAST_COMMON_YEAR] = [1600, 2300];

const calendarOf = cached(
  (locale: string | undefined) => new Intl.DateTimeFormat(locale ?? "en").resolvedOptions().calendar,
);

function writtenDay(date: string, locale: string | undefined): number | Refusal {
  const numbers = NUMERIC_DATE.exec(date)?.slice(1);
  if (!numbers) return spelledDay(date, locale) ?? NO_DATE;
  const [first, second, third] = numbers.map(Number) as [number, number, number];
  if (numbers[0]!.length === 4) return calendarDay(first, second, third) ?? NO_DATE;
  if (numbers[2]!.length !== 4) return NO_DATE;
  const readings = { dayFirst: calendarDay(third, second, first), monthFirst: calendarDay(third, first, second) };
  const [day, other] = new Set(ordersOf(locale).flatMap((order) => readings[order] ?? []));
  if (day === undefined) return locale ? new Refusal(`is no date in ${locale}. Check the source's locale`) : NO_DATE;
  if (other === undefined) return day;
  return new Refusal("is ambiguous, as the day or the month may come first. Set the source's locale, as in en-GB");
}

const ordersOf = cached((locale: string | undefined): ("dayFirst" | "monthFirst")[] => {
  // English is written both ways, and a locale that puts the year first says nothing of dates that end with it.
  const isOpen = locale === undefined || locale === "en";
  const leader = isOpen
    ? "year"
    : new Intl.DateTimeFormat(locale).formatToParts(0).find(({ type }) => type !== "literal")!.type;
  return leader === "day" ? ["dayFirst"] : leader === "month" ? ["monthFirst"] : ["dayFirst", "monthFirst"];
});

function calendarDay(year: number, month: number, day: number): number | undefined {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}

/** The number of each month, by its long and short names in a locale. */
const monthsOf = cached((locale: string): Map<string, number> => {
  const months = new Map<string, number>();
  for (const month of ["long", "short"] as const) {
    // Many languages inflect a month's name beside a day.
    for (const day of ["numeric", undefined] as const) {
      const format = new Intl.DateTimeFormat(locale, { month, day, timeZone: "UTC", calendar: "gregory" });
      for (let number = 1; number <= 12; number++) {
        const { value } = format.formatToParts(calendarDay(2000, number, 1)).find(({ type }) => type === "month")!;
        months.set(value.toLowerCase().replace(/\.$/, ""), number);
      }
    }
  }
  return months;
});

/** Sites in every language show some dates in English. Its two forms differ in September. */
const ENGLISH = ["en-US", "en-GB"];

/** What may stand between a day and its month, as in "3rd of April". More would let "12 votes since May 2020" pass. */
const LINK = /^(?:st|nd|rd|th|er|e|º|ª)? ?(?:of|de|d)?$/;

/** A date with the name of one month, a day beside it, and a year. Other words, such as a weekday, may be there. */
function spelledDay(date: string, locale: string | undefined): number | undefined {
  // In French and Spanish the short Tuesday looks like March.
  const text = date.toLowerCase().replace(/^\s*mar\b\.?,? (?=\d\d? .*\p{L}{3})/u, "");
  const tokens: string[] = text.match(/[\p{L}\p{M}]+|\d+|,/gu) ?? [];
  const numbers = tokens.filter((token) => /^\d/.test(token));
  const [year, day] = [numbers.find(({ length }) => length === 4), numbers.find(({ length }) => length <= 2)];
  if (numbers.length !== 2 || !year || !day) return undefined;
  const languages = locale ? [locale, ...ENGLISH] : ENGLISH;
  const months = languages.map(monthsOf).find((names) => tokens.some((token) => names.has(token)));
  const [name, other] = tokens.filter((token) => months?.has(token));
  if (!name || other) return undefined;
  const [dayAt, monthAt] = [tokens.indexOf(day), tokens.indexOf(name)];
  const isBeside = dayAt < monthAt ? LINK.test(tokens.slice(dayAt + 1, monthAt).join(" ")) : dayAt === monthAt + 1;
  return isBeside ? calendarDay(Number(year), months!.get(name)!, Number(day)) : undefined;
}
