import type { Scalar, TypeName } from "../model/model.js";
import { type Conventions, Refusal } from "./conventions.js";
import { readCurrency } from "./currencies.js";
import { readDate, readDateTime, readTime } from "./dates.js";
import { readNumber } from "./numbers.js";

const TRUE = /^(?:true|yes|y|on|1|ja|oui|s[ií]|sim|tak|да|はい|是|[✓✔☑✅]\ufe0f?)$/iu;
const FALSE = /^(?:false|no|n|off|0|nein|nee|nej|non|não|nie|нет|いいえ|否|[✗✘✕❌]\ufe0f?)$/iu;
/** Such a link is a program or a document, not an address. */
const RUNNING_SCHEMES = ["javascript:", "vbscript:", "data:"];

/** The typed value of a text. `base` is the address that links are relative to. */
export function readValue(text: string, type: TypeName, conventions: Conventions, base?: string): Scalar | Refusal {
  switch (type) {
    case "string":
      return text;
    case "number":
    case "integer":
    case "price":
    case "percent":
      return readNumber(text, type, conventions.locale);
    case "currency":
      return readCurrency(text, conventions.locale);
    case "date":
      return readDate(text, conventions);
    case "time":
      return readTime(text, conventions);
    case "date-time":
      return readDateTime(text, conventions);
    case "boolean":
      return TRUE.test(text) || (FALSE.test(text) ? false : new Refusal("is neither yes nor no. Say which with a map"));
    case "url":
      return readUrl(text, base);
  }
}

function readUrl(text: string, base: string | undefined): string | Refusal {
  const url = URL.parse(text, base);
  if (url && !RUNNING_SCHEMES.includes(url.protocol)) return url.href;
  return new Refusal(url || base ? "is no address" : "is no absolute address. Set the source's baseUrl");
}
