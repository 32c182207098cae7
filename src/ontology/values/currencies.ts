import { cached } from "../cached.js";
import { Refusal, plain } from "./conventions.js";

const codes = new Set(Intl.supportedValuesOf("currency"));

/** Signs in letters that shops use, in any language. Intl knows each only in its own. */
const WORDS = /^(?:kr|zł|Kč|Ft|lei|лв|руб|р|грн|Fr|SFr|R|Rs|Rp|RM|TL|円|元|원|Euros?)\.?$/u;
/** `$`, `US$`, `R$` and the like. The cent sign is none: it would be off by a hundred. */
const SIGN = /^[A-Z]{0,3} ?(?!¢)\p{Sc}(?: ?[A-Z]{2,3})?$/u;

export function isCurrency(text: string): boolean {
  return codes.has(text) || SIGN.test(text) || WORDS.test(text);
}

const codesBySign = cached((locale: string): Map<string, string> => {
  const signOf = (currency: string): string =>
    new Intl.NumberFormat(locale, { style: "currency", currency })
      .formatToParts(1)
      .find(({ type }) => type === "currency")!.value;
  return new Map([...codes].map((code) => [plain(signOf(code).normalize("NFKC")), code]));
});

/** Many currencies go by these. */
const SHARED_SIGNS = ["$", "¥"];

/** The ISO 4217 code of the currency in a text such as `12,50 €`. */
export function readCurrency(text: string, locale: string | undefined): string | Refusal {
  const parts = plain(text.normalize("NFKC")).split(/[-+]?[.,]?\d[\d.,' -]*/);
  const named = parts.flatMap((part) => part.split(/[^A-Z]+/)).find((word) => codes.has(word));
  const sign = parts.join("").replace(/[-+ ]/g, "");
  if (named) return named;
  if (locale === undefined && SHARED_SIGNS.includes(sign)) {
    return new Refusal("is ambiguous, as several currencies have that sign. Set the source's locale");
  }
  const found = codesBySign(locale ?? "en").get(sign) ?? codesBySign("en").get(SHARED_SIGNS.includes(sign) ? "" : sign);
  return found ?? new Refusal("names no currency. Give the code as a constant, or by a map");
}
