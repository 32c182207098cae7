import type { Problem, Result } from "./result-types.js";

export type Values = Record<string, string | string[] | null>;

/** The page does not fit the grammar. */
export class DriftError<R> extends Error {
  override readonly name = "DriftError";
  readonly problems: Problem[];
  /** The records that were found all the same. */
  readonly records: R[];

  constructor({ problems, records }: Result<R>) {
    super(problems.map((problem) => problem.message).join(" "));
    this.problems = problems;
    this.records = records;
  }
}

export function recordsOrThrow<R>(result: Result<R>): R[] {
  if (result.problems.length > 0) throw new DriftError(result);
  return result.records;
}

/** Runs a parser on a page of at most `limit` characters, and turns any failure into a problem. */
export function guarded<R>(html: string, limit: number, read: () => Result<Values>): Result<R> {
  let problem: Problem;
  try {
    if (typeof html !== "string") throw new TypeError("it is not a string");
    if (html.length <= limit) return read() as Result<R>;
    const message = `The page has ${html.length} characters and this parser takes ${limit}. The ts and js targets take the largest pages.`;
    problem = { code: "page-too-large", message };
  } catch (error) {
    problem = { code: "page-unreadable", message: `The page could not be read: ${String(error)}.` };
  }
  return { records: [], next: null, problems: [problem] };
}
