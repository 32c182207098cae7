/** Why a text gives no value: the end of a sentence that begins with the text. */
export class Refusal {
  readonly why: string;

  constructor(why: string) {
    this.why = why;
  }
}

/** How a source writes its values. */
export interface Conventions {
  /** A BCP 47 tag, such as `de-CH`. */
  readonly locale?: string | undefined;
  /** An IANA name, such as `Europe/Zurich`. */
  readonly timeZone?: string | undefined;
}

/** Full-width and Eastern digits as 0 to 9, one kind of space and of minus, and no marks of direction. */
export function plain(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  return text
    .replace(/[\uff01-\uff5e]+/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\u0966-\u096f\u09e6-\u09ef]/g, (digit) => String((digit.charCodeAt(0) % 16) - 6))
    .replace(/\p{Cf}/gu, "")
    .replace(/[\u2010-\u2013\u2212]/g, "-")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();
}
