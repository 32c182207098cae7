import { PagegramError } from "../../errors.js";
import { excerpt } from "../excerpt.js";

export function badQuery(query: string, why: string): PagegramError {
  return new PagegramError("bad-query", `The query ${excerpt(query)} ${why}`);
}
