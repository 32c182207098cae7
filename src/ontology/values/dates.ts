import { cached } from "../cached.js";
import { type Conventions, Refusal, plain } from "./conventions.js";
import { dayIn } from "./days.js";
import { instantOf } from "./zones.js";

/** No date that a page shows is longer. */
const MAX_LENGTH = 100;
const NO_TIME = new Refusal("has no time of day, in hours and minutes");

const CLOCK = String.raw`(?:T|(?<![\d:+-]))(\d\d?)(?::| ?h ?)(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?!\d)`;
const HALF_DAY = String.raw`(?: ?([aApP])\.? ?[mM]\b\.?)?(?: ?(?:Uhr|h)\b)?`;
const ZONE = String.raw`(?: ?\(?((?:UTC|GMT)? ?[-+]\d\d?(?::?\d\d)?(?![\d/.:-])|Z\b|[A-Z]{2,5}\b(?! \d\d?,? \d{4}))\)?)?`;
const TIME = new RegExp(CLOCK + HALF_DAY + ZONE);

const prepared = (text: string): string => (text.length <= MAX_LENGTH ? plain(text) : "");

/** As `2026-04-03`. It is the day that the page shows, whatever the time zone. */
export function readDate(text: string, { locale }: Conventions): string | Refusal {
  const day = dayIn(prepared(text).replace(TIME, " "), locale);
  return day instanceof Refusal ? day : new Date(day).toISOString().slice(0, 10);
}

/** As `16:30:00`. */
export function readTime(text: string, { locale }: Conventions): string | Refusal {
  const time = timeIn(prepared(text), locale);
  return time ? new Date(time.sinceMidnight).toISOString().slice(11, 19) : NO_TIME;
}

/** As `2026-04-03T14:30:00Z`: always in UTC, so that the times of different sources compare as text. */
export function readDateTime(text: string, { locale, timeZone }: Conventions): string | Refusal {
  const [day, time] = [dayIn(prepared(text).replace(TIME, " "), locale), timeIn(prepared(text), locale)];
  if (day instanceof Refusal) return day;
  const instant = time ? instantOf(day + time.sinceMidnight, time.zone, timeZone) : NO_TIME;
  return instant instanceof Refusal ? instant : new Date(instant).toISOString().replace(".000Z", "Z");
}

/** The words for the morning and the afternoon, in a locale and in those that most often use the 12-hour clock. */
const halvesOfDay = cached((locale: string | undefined): [am: RegExp, pm: RegExp] => {
  const formats = [locale ?? "en", "ja", "zh-TW", "ko", "ar"].map(
    (one) => new Intl.DateTimeFormat(one, { hour: "numeric", hour12: true, timeZone: "UTC" }),
  );
  const patternAt = (hour: number): RegExp => {
    const parts = formats.flatMap((format) => format.formatToParts(Date.UTC(2000, 0, 1, hour)));
    const words = parts.flatMap(({ type, value }) =>
      type === "dayPeriod" ? plain(value).replace(/\P{L}/gu, "[$&]") : [],
    );
    // Chinese and Japanese set no space between a date and the word.
    return new RegExp(String.raw`(?<![^\P{L}日])(?:${words.join("|")})(?!\p{L})`, "u");
  };
  return [patternAt(9), patternAt(15)];
});

function timeIn(text: string, locale: string | undefined): { sinceMidnight: number; zone?: string } | undefined {
  const match = TIME.exec(text);
  // 10:00-11:00 is a span of time, not a time with an offset.
  if (!match || TIME.test(text.replace(TIME, " ")) || /^\d\d?:\d\d ?-\d\d?(?::\d\d)?$/.test(match[0])) return undefined;
  const [, hours, minutes, seconds = 0, fraction = 0, letter, zone] = match;
  const [am, pm] = halvesOfDay(locale);
  const half = letter?.toLowerCase() ?? (pm.test(text) ? "p" : am.test(text) ? "a" : undefined);
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  const sinceMidnight = Math.round(((hour * 60 + Number(minutes)) * 60 + Number(`${seconds}.${fraction}`)) * 1000);
  return { sinceMidnight, zone };
}
