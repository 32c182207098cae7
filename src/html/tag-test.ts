import { valueFits } from "../../templates/value-tests.js";

/** A test on one start tag. Values are compared as they are written in the page's source. */
export interface TagTest {
  readonly name: string;
  readonly attributes: readonly AttributeTest[];
}

export type AttributeTest =
  | { readonly attribute: string; readonly match: "present" }
  | { readonly attribute: string; readonly match: "equals" | "prefix" | "contains"; readonly value: string }
  /** One of the classes is the value, or for a stem starts with it. */
  | { readonly attribute: "class"; readonly match: "word" | "stem"; readonly value: string };

export function passes(value: string | undefined, test: AttributeTest): boolean {
  return value !== undefined && (test.match === "present" || valueFits(value, test.match, test.value));
}
