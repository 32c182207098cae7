import { PagegramError } from "../../errors.js";
import { excerpt } from "../excerpt.js";

export function badQuery(query: string, why: string): PagegramError {
  return new PagegramError("bad-query", `The query ${excerpt(query)} ${why}`);
}

/** For a query that cannot be parsed. Word processors curl quotes unasked. */
export function badSyntax(query: string, why: string): PagegramError {
  return badQuery(query, /[\u2018-\u201f]/.test(query) ? `${why} Write its quotes as straight ones.` : why);
}
