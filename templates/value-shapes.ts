export type Shape = "link" | "money" | "date" | "number" | "mixed" | "words";

/** The first that fits is a value's shape. */
const shapePatterns: [Shape, RegExp][] = [
  ["link", /^(?:\w+:\/\/|\.{0,2}\/\S|www\.|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:[/?]|$))/],
  ["money", /^.{0,12}(?:\p{Sc} ?\d|\d ?\p{Sc}).{0,24}$/u],
  ["date", /^\D{0,12}\d{1,4}([-./])\d\d?\1\d{1,4}(?!\d).{0,16}$/],
  ["number", /^\P{L}*\d\P{L}*$/u],
  ["mixed", /^(?=.*\d).{0,32}$/],
];

/** The start of a value says enough of its shape. */
const SHAPED_START = 64;

/** What kind of thing a value is, whatever it says. */
export function valueShape(value: string): Shape {
  const start = value.slice(0, SHAPED_START);
  return shapePatterns.find(([, pattern]) => pattern.test(start))?.[0] ?? "words";
}
