import { quote } from "../escape.js";

/** Enough of a value to know it by. */
const LENGTH = 60;

export function excerpt(value: unknown): string {
  return quote(typeof value === "string" && value.length > LENGTH ? `${value.slice(0, LENGTH)}…` : value);
}
