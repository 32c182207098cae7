import { linkResolver } from "../../../templates/links.js";
import { patternSource } from "../../../templates/patterns.js";
import type { Problem } from "../../../templates/result-types.js";
import { textBetween } from "../../../templates/text.js";
import { outlineOf } from "../../html/scan.js";
import type { Scalar } from "../model/model.js";
import type { Params } from "./address.js";
import type { queryRows } from "./query-rows.js";
import type { Source } from "./source.js";
import { TimeLimit } from "./time-limit.js";
import { type Found, type TypedRow, rowTyper } from "./typing.js";

export interface PageReading {
  /** Valid or not, in page order. */
  readonly records: readonly TypedRow[];
  readonly next: string | null;
  /** What is wrong with the page as a whole. */
  readonly problems: readonly PageProblem[];
}

export interface PageProblem extends Omit<Problem, "code"> {
  readonly code: Problem["code"] | "no-records";
}

const NO_RECORDS: PageProblem = {
  code: "no-records",
  message:
    "Nothing on the page fits the description. If the site has changed, mend that. If the page has no results, give its words for that as `empty`.",
};

interface SourcePage {
  readonly html: string;
  readonly url?: string | undefined;
}

/** Reads one page as a source describes it. `params` are for attributes that take a parameter's value. */
export function readSourcePage(source: Source, page: SourcePage, params: Params = {}): Promise<PageReading> {
  return readInTime(source, page, params, undefined);
}

/** The same, within the time that is `left`. */
export async function readInTime(
  source: Source,
  page: SourcePage,
  params: Params,
  left: TimeLimit | undefined,
): Promise<PageReading> {
  const hasQueries = source.next || source.mappings.some(({ origin }) => origin.kind === "query");
  const query = hasQueries ? (await import("./query-rows.js")).queryRows : undefined;
  return TimeLimit.of(source.location, source.stranger)
    .or(left)
    .run(() => readingOf(source, page, params, query));
}

function readingOf(
  source: Source,
  { html, url }: SourcePage,
  params: Params,
  query: typeof queryRows | undefined,
): PageReading {
  const { grammar, mappings, description } = source;
  const address = url ?? description.baseUrl;
  const parsed = grammar?.parser.read(html, { baseUrl: address });
  const columns = mappings.flatMap(({ origin, attribute: { list } }) =>
    origin.kind === "query" ? { ...origin, list } : [],
  );
  const queried = query?.(source, columns, html, parsed?.records.length ?? 0);

  const base = /<base[\s/]/i.test(html) && address ? linkResolver(outlineOf(html), address)("") : address;
  const typed = rowTyper(source, base);
  const found = (values: readonly Scalar[]): Found[] => values.map((value) => ({ value }));
  const records = (parsed?.records ?? queried!.rows).map((_, row) => {
    let column = 0;
    const cells = mappings.map(({ origin }) => {
      if (origin.kind === "query") return queried!.rows[row]![column++]!;
      if (origin.kind === "constant") return found(origin.values);
      return found([(origin.kind === "field" ? parsed!.records[row]! : params)[origin.name] ?? []].flat());
    });
    return typed(cells);
  });

  const link = source.next ? queried!.next : parsed?.next;
  const next = link ? (URL.parse(link, base)?.href ?? link) : null;
  // A page with no results may still show a page-level value, which alone makes an invalid record.
  if (records.every(({ faults }) => faults.length > 0) && records.length <= 1 && saysEmpty(source, html)) {
    return { records: [], next: null, problems: [] };
  }
  const problems = parsed?.problems ?? [];
  const knowsEmptyPages = grammar?.baseline !== undefined || Boolean(grammar?.empty?.length);
  const isUnexplained = records.length === 0 && problems.length === 0 && !knowsEmptyPages;
  return { records, next, problems: isUnexplained ? [NO_RECORDS] : problems };
}

function saysEmpty({ description: { empty } }: Source, html: string): boolean {
  if (empty === undefined) return false;
  const outline = outlineOf(html);
  const text = textBetween(outline, 0, outline.closers[0]!);
  return [empty].flat().some((pattern) => new RegExp(patternSource(pattern), "iu").test(text));
}
