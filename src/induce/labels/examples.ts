import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import { keyOf } from "./matching.js";

/** One record as the page shows it. `null` says that the item lacks the field. */
export type Example = Readonly<Record<string, string | number | null | readonly (string | number)[]>>;

/** The values of each field that an example speaks of; none where the item lacks it. */
export type Wanted = ReadonlyMap<string, readonly string[]>;

const FORM = 'Write a record such as {"title": "as shown", "tags": ["a", "b"]}, or an array of them.';

/** Checks that data, such as a parsed file, holds one example or an array of them. */
export function asExamples(data: unknown, source: string): Example[] {
  const records: unknown[] = [data].flat();
  for (const record of records) {
    if (typeof record !== "object" || record === null || Array.isArray(record)) {
      throw new PagegramError(
        "bad-example",
        `${source}: ${quote(record ?? null).slice(0, 60)} is not a record. ${FORM}`,
      );
    }
    for (const [field, value] of Object.entries(record)) {
      if (field.trim() === "") throw new PagegramError("bad-example", `${source}: a field has no name. ${FORM}`);
      if (value !== null && ![value].flat().every((one) => typeof one === "string" || typeof one === "number")) {
        throw new PagegramError(
          "bad-example",
          `${source}: ${quote(field)} is neither text, a list of texts, nor null. ${FORM}`,
        );
      }
    }
    if (![...wantedOf(record as Example).values()].some((values) => values.length > 0)) {
      throw new PagegramError("bad-example", `${source}: a record has no value. ${FORM}`);
    }
  }
  return records as Example[];
}

export function wantedOf(example: Example): Wanted {
  const texts = (value: Example[string]): string[] => [value ?? []].flat().map((one) => String(one).trim());
  return new Map(
    Object.entries(example).map(([field, value]) => [field, texts(value).filter((text) => keyOf(text) !== "")]),
  );
}
