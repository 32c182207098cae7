import { type Conventions, Refusal, cached, plain } from "./conventions.js";
import { instantOf } from "./zones.js";

/** No date that a page shows is longer. */
const MAX_LENGTH = 100;
const NO_DATE = new Refusal("is no date with a day, a month and a year of four digits");
const NO_TIME = new Refusal("has no time of day, in hours and minutes");

const CLOCK = String.raw`(?:T|(?<![\d:+-]))(\d\d?)(?::| ?h ?)(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?!\d)`;
const HALF_DAY = String.raw`(?: ?([aApP])\.? ?[mM]\b\.?)?(?: ?(?:Uhr|h)\b)?`;
const ZONE = String.raw`(?: ?\(?((?:UTC|GMT)? ?[-+]\d\d?(?::?\d\d)?(?![\d/.:-])|Z\b|[A-Z]{2,5}\b(?! \d\d?,? \d{4}))\)?)?`;
const TIME = new RegExp(CLOCK + HALF_DAY + ZONE);
/** Words for a half of the day that stand apart from the time, and would be passed over. */
const LOOSE_HALF_DAY = /\b[ap]\.? ?m\b|午前|午後|[上下中]午|晚上|오전|오후/i;
const NUMERIC_DATE = /^\D*(\d{1,4})(?:[./-] ?| ?[年년] ?)(\d\d?)(?:[./-] ?| ?[月월] ?)(\d{1,4})\D*$/;

/** As `2026-04-03`. It is the day that the page shows, whatever the time zone. */
export function readDate(text: string, { locale }: Conventions): string | Refusal {
  const day = dayIn(text, locale);
  return day instanceof Refusal ? day : new Date(day).toISOString().slice(0, 10);
}

/** As `16:30:00`. */
export function readTime(text: string): string | Refusal {
  const time = timeIn(text);
  return time ? new Date(time.sinceMidnight).toISOString().slice(11, 19) : NO_TIME;
}

/** As `2026-04-03T14:30:00Z`: always in UTC, so that the times of different sources compare as text. */
export function readDateTime(text: string, { locale, timeZone }: Conventions): string | Refusal {
  const [day, time] = [dayIn(text, locale), timeIn(text)];
  if (day instanceof Refusal) return day;
  const instant = time ? instantOf(day + time.sinceMidnight, time.zone, timeZone) : NO_TIME;
  return instant instanceof Refusal ? instant : new Date(instant).toISOString().replace(".000Z", "Z");
}

function timeIn(text: string): { sinceMidnight: number; zone: string | undefined } | undefined {
  const match = text.length <= MAX_LENGTH ? TIME.exec(plain(text)) : null;
  if (!match) return undefined;
  const rest = match.input.replace(TIME, " ");
  // "am" also means "on" in German, and then a date follows.
  if (TIME.test(rest) || LOOSE_HALF_DAY.test(rest.replace(/\bam (?=\S)/i, ""))) return undefined;
  const [, hours, minutes, seconds = 0, fraction = 0, half, zone] = match;
  // 10:00-11:00 is a span of time, not a time with an offset.
  if (/^\d\d?:\d\d ?-\d\d?(?::\d\d)?$/.test(match[0])) return undefined;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return {
    sinceMidnight: Math.round(((hour * 60 + Number(minutes)) * 60 + Number(`${seconds}.${fraction}`)) * 1000),
    zone,
  };
}

/** The midnight that starts the day, in milliseconds, as if it were UTC. */
function dayIn(text: string, locale: string | undefined): number | Refusal {
  const day = text.length <= MAX_LENGTH ? writtenDay(text, locale) : NO_DATE;
  if (day instanceof Refusal || calendarOf(locale) === "gregory") return day;
  const year = new Date(day).getUTCFullYear();
  return year >= FIRST_COMMON_YEAR && year <= LAST_COMMON_YEAR ? day : new Refusal("is not in the Gregorian calendar");
}

/** The Persian and Islamic calendars count years before these, and the Buddhist after. */
const [FIRST_COMMON_YEAR, LAST_COMMON_YEAR] = [1600, 2300];

const calendarOf = cached(
  (locale: string | undefined) => new Intl.DateTimeFormat(locale ?? "en").resolvedOptions().calendar,
);

function writtenDay(text: string, locale: string | undefined): number | Refusal {
  const date = plain(text).replace(TIME, " ");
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

/** A date with the name of one month, one day and one year, in any order. Other words, such as a weekday, may be there. */
function spelledDay(text: string, locale: string | undefined): number | undefined {
  const numbers = text.match(/\d+/g) ?? [];
  const [year, day] = [numbers.find(({ length }) => length === 4), numbers.find(({ length }) => length <= 2)];
  if (numbers.length !== 2 || !year || !day) return undefined;
  // A weekday comes first, and in French and Spanish the short Tuesday looks like March.
  const words =
    text
      .replace(/^\s*mar\b\.?,? (?=\d\d? .*\p{L}{3})/iu, "")
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu) ?? [];
  for (const language of locale ? [locale, ...ENGLISH] : ENGLISH) {
    const [month, other] = new Set(words.flatMap((word) => monthsOf(language).get(word) ?? []));
    if (month) return other ? undefined : calendarDay(Number(year), month, Number(day));
  }
  return undefined;
}
