import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readValue } from "../../dist/src/ontology/values/read-value.js";
import { seeded } from "../support/helpers.js";

/** Each case is a text, a locale or conventions, and the value or a pattern for the refusal. */
function reads(type, cases, base) {
  for (const [text, conventions, expected] of cases) {
    const value = readValue(text, type, typeof conventions === "object" ? conventions : { locale: conventions }, base);
    if (expected instanceof RegExp) assert.match(value.why ?? `${text} gave ${JSON.stringify(value)}`, expected);
    else assert.is(value.why ?? value, expected, `${text} gave ${value.why ?? value}`);
  }
}
const none = undefined;

test("a number is read by the locale, and refused where it does not fit", () => {
  reads("number", [
    ["1.234,56", "de-DE", 1234.56],
    ["1.234", "de-DE", 1234],
    ["1.234", "en-US", 1.234],
    ["1 234,5", "fr-FR", 1234.5],
    ["1’234.50", "de-CH", 1234.5],
    ["12,34,567.5", "en-IN", 1234567.5],
    ["−3,5", "sv-SE", -3.5],
    ["١٬٢٣٤٫٥", "ar-EG", 1234.5],
    ["１，２００", "ja-JP", 1200],
    ["+.5", "en-US", 0.5],
    ["1.5e3", "en-US", 1500],
    ["1.234,56", "en-US", /no number in en-US/],
    ["1,5", "en-US", /no number in en-US/],
    ["40.56", "de-DE", /no number in de-DE/],
  ]);
});

test("with no locale, a number is read only if it has one meaning", () => {
  reads("number", [
    ["1.234,56", none, 1234.56],
    ["1,234.56", none, 1234.56],
    ["1,234,567", none, 1234567],
    ["40.56", none, 40.56],
    ["1,5", none, 1.5],
    ["0.125", none, 0.125],
    ["1,234", none, /ambiguous: 1234 or 1.234/],
    ["1.234", none, /ambiguous/],
  ]);
});

test("what only holds a number is none", () => {
  const texts = [
    "1.2M",
    "12 km",
    "5-7",
    "1 2",
    "(3.5)",
    "3.5-",
    "▼3",
    "--3",
    "1/2",
    "5²",
    "99¢",
    "Infinity",
    "0x10",
    ".",
  ];
  reads(
    "number",
    texts.map((text) => [text, none, /^is no number/]),
  );
  reads("integer", [["12345678901234567890", none, /more digits/]]);
});

test("prices, percentages and currencies", () => {
  reads("price", [
    ["$1,299.00", none, 1299],
    ["-£3.20", none, -3.2],
    ["€ -3,20", none, -3.2],
    ["1.234,56 €", "de-DE", 1234.56],
    ["CHF 12.–", "de-CH", 12],
    ["Fr. 12.50", "de-CH", 12.5],
    ["Rs.500", "en-IN", 500],
    ["$.99", "en-US", 0.99],
    ["R$ 1.000", "pt-BR", 1000],
    ["€ 1.234,50", "de-AT", 1234.5],
    ["5%", none, /no price/],
  ]);
  reads("percent", [
    ["+12.5%", none, 12.5],
    ["−0,4 %", "de-DE", -0.4],
    ["%7", "tr-TR", 7],
    ["$5", none, /no percentage/],
  ]);
  reads("currency", [
    ["12,50 €", none, "EUR"],
    ["12.50 USD", none, "USD"],
    ["$5", "en-CA", "CAD"],
    ["$5", "en-US", "USD"],
    ["5 zł", "pl-PL", "PLN"],
    ["$5", none, /ambiguous/],
    ["5", none, /no currency/],
  ]);
});

const locales = [
  "en-US",
  "en-GB",
  "en-IN",
  "de-DE",
  "de-CH",
  "fr-FR",
  "es-ES",
  "pt-BR",
  "ru-RU",
  "pl-PL",
  "sv-SE",
  "ja-JP",
];

test("a number that a locale writes is read back, and with no locale is never misread", () => {
  const cases = [fc.integer({ min: -1e9, max: 1e9 }), fc.integer({ min: 0, max: 3 }), fc.constantFrom(...locales)];
  fc.assert(
    fc.property(...cases, (digits, decimals, locale) => {
      const number = digits / 10 ** decimals;
      const text = number.toLocaleString(locale);
      assert.is(readValue(text, "number", { locale }), number);
      const blind = readValue(text, "number", {});
      assert.ok(blind === number || /ambiguous/.test(blind.why), text);
    }),
    seeded(500),
  );
});

test("a date that a locale writes is read back", () => {
  const days = fc.date({ min: new Date("1950-01-01"), max: new Date("2090-01-01"), noInvalidDate: true });
  const styles = fc.constantFrom({}, { dateStyle: "medium" }, { dateStyle: "long" }, { dateStyle: "full" });
  fc.assert(
    fc.property(days, fc.constantFrom(...locales), styles, (day, locale, style) => {
      const text = day.toLocaleDateString(locale, { ...style, timeZone: "UTC" });
      assert.equal(readValue(text, "date", { locale }), day.toISOString().slice(0, 10), text);
    }),
    seeded(400),
  );
});

test("a time that a locale writes is read back", () => {
  const minutes = fc.nat(24 * 60 - 1).map((minute) => new Date(Date.UTC(2026, 3, 3, 0, minute)));
  const all = fc.constantFrom(...locales, "ko-KR", "el-GR", "es-MX", "ar-EG", "en-AU", "hi-IN");
  fc.assert(
    fc.property(minutes, all, (time, locale) => {
      const text = time.toLocaleString(locale, { timeZone: "UTC" });
      assert.equal(
        readValue(text, "date-time", { locale, timeZone: "UTC" }),
        time.toISOString().replace(".000", ""),
        text,
      );
    }),
    seeded(300),
  );
});

test("a date is never guessed", () => {
  reads("date", [
    ["03/04/2026", "en-US", "2026-03-04"],
    ["03/04/2026", "en-GB", "2026-04-03"],
    ["03/04/2026", none, /ambiguous/],
    ["03/04/2026", "en", /ambiguous/],
    ["03/04/2026", "en-CA", /ambiguous/],
    ["13/04/2026", none, "2026-04-13"],
    ["13/04/2026", "en-US", /no date in en-US/],
    ["04/04/2026", none, "2026-04-04"],
    ["2026-04-03T23:30:00-05:00", none, "2026-04-03"],
    ["3rd April 2026", "de-DE", "2026-04-03"],
    ["mar. 7 avr. 2026", "fr-FR", "2026-04-07"],
    ["2569-04-03", "th-TH", /Gregorian/],
    ...[
      "31/02/2026",
      "3/4/26",
      "April 3",
      "April 2026",
      "3-5 April 2026",
      "yesterday",
      "Sun hat",
      "12 votes since May 2020",
      "Issue 4, March 2026",
    ].map((text) => [text, none, /no date/]),
  ]);
});

test("a time is given in UTC, and needs a zone", () => {
  const berlin = { locale: "de-DE", timeZone: "Europe/Berlin" };
  reads("date-time", [
    ["Friday, March 30 2001 1:05pm ET", none, "2001-03-30T18:05:00Z"],
    ["12:05 AM EDT Jul 4, 2026", none, "2026-07-04T04:05:00Z"],
    ["2026-01-04T10:00:00.250+05:30", none, "2026-01-04T04:30:00.250Z"],
    ["Sun, 04 Jan 2026 10:00:00 GMT", none, "2026-01-04T10:00:00Z"],
    ["4. Juli 2026, 17:30 Uhr", berlin, "2026-07-04T15:30:00Z"],
    ["17:30 Uhr am 4.1.2026", berlin, "2026-01-04T16:30:00Z"],
    ["25.10.2026 02:30", berlin, /comes twice/],
    ["29.03.2026 02:30", berlin, /does not exist/],
    ["2026-01-04 10:00", none, /no time zone/],
    ["2026-01-04 10:00 IST", none, /ambiguous/],
    ["2026-01-04 10:00-11:00", berlin, /no time of day/],
    ["2026年1月4日 午後3:00", { timeZone: "Asia/Tokyo" }, "2026-01-04T06:00:00Z"],
    ["2026-01-04", berlin, /no time of day/],
  ]);
  reads("time", [
    ["4:05 p.m.", none, "16:05:00"],
    ["17h30", none, "17:30:00"],
    ["3:00 μ.μ.", "el-GR", "15:00:00"],
    ["25:00", none, /no time/],
  ]);
});

test("booleans and addresses", () => {
  reads("boolean", [
    ["Yes", none, true],
    ["nein", none, false],
    ["maybe", none, /neither/],
  ]);
  reads("url", [["/a", none, /no absolute address/]]);
  reads(
    "url",
    [
      ["../a b", none, "https://shop.example/a%20b"],
      ["javascript:go()", none, /no address/],
    ],
    "https://shop.example/list/",
  );
});

test.run();
