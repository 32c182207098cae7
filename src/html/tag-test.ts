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

/** What an attribute's value must match, or nothing if any value will do. */
export function valuePattern(test: AttributeTest): RegExp | undefined {
  if (test.match === "present") return undefined;
  const value = test.value.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const wordStart = String.raw`(?:^|[\t\n\f\r ])`;
  switch (test.match) {
    case "equals":
      return new RegExp(`^${value}$`);
    case "prefix":
      return new RegExp(`^${value}`);
    case "contains":
      return new RegExp(value);
    case "word":
      return new RegExp(String.raw`${wordStart}${value}(?![^\t\n\f\r ])`);
    case "stem":
      return new RegExp(wordStart + value);
  }
}
