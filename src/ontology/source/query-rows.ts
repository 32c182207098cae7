// Finds what each of a source's queries gives for each record of a page.
import type { Node } from "slimdom";
import { readItems } from "../../../templates/builder.js";
import { firstAtLeast } from "../../../templates/sorted.js";
import type { GeneralGrammar } from "../../grammar/grammar.js";
import { SamplePage } from "../../induce/sample-page.js";
import { type Row, joinByPlace } from "../query/join.js";
import { type PageTree, pageTree } from "../query/page-tree.js";
import { badQuery } from "../query/query-fault.js";
import type { Match, Query } from "../query/query.js";
import { nodeAfter, parentOf, positionOf } from "../query/tree.js";
import type { Source } from "./source.js";

export interface QueryColumn {
  readonly query: Query;
  readonly list: boolean;
}

/** Where a record lies, by some measure that grows in page order. */
interface Span {
  readonly start: number;
  readonly end: number;
}

type Placed = Match & { readonly node: Node };

export interface QueryRows {
  readonly rows: Row<Match>[];
  readonly next: string | undefined;
}

/** `itemCount` is the number of records that the source's grammar found, if it has one. */
export function queryRows(source: Source, columns: readonly QueryColumn[], html: string, itemCount: number): QueryRows {
  const { grammar, records } = source;
  const tree = pageTree(html, { offsets: grammar !== undefined && columns.length > 0 });
  const rows = grammar
    ? rowsOfItems(tree, columns, grammar.kind === "general" ? () => itemSpans(grammar, html) : undefined, itemCount)
    : records
      ? rowsOfElements(tree, columns, records)
      : inferredRows(tree, columns);
  return { rows, next: source.next?.run(tree.document)[0]?.value.toString() };
}

function inferredRows({ document }: PageTree, columns: readonly QueryColumn[]): Row<Match>[] {
  const found = columns.map(({ query }) => query.run(document));
  const placed = columns.map((column, index) => ({ ...column, matches: placedAmong(found[index]!, column) }));
  const rows: Row<Match>[] = joinByPlace(placed);
  const loose = found.map((matches) => matches.filter(({ node, value }) => !node && value !== ""));
  const arePlaceless = found.every((matches) => matches.length > 0 && !matches[0]!.node);
  if (arePlaceless && loose.some(({ length }) => length > 0)) return [loose];
  return rows.map((row) => row.map((matches, index) => (loose[index]!.length > 0 ? loose[index]! : matches)));
}

function rowsOfElements({ document }: PageTree, columns: readonly QueryColumn[], records: Query): Row<Match>[] {
  const elements = records.run(document).map(({ node, computed }) => {
    if (computed) throw badQuery(records.text, "works out values. For records, select elements.");
    return node!;
  });
  const spans = (): Span[] =>
    elements.map((element) => {
      const after = nodeAfter(element);
      return { start: positionOf(element), end: after ? positionOf(after) : Infinity };
    });
  const cells = columns.map((column) =>
    column.query.isAbsolute
      ? dealt(column.query.run(document), column, spans(), positionOf)
      : elements.map((element) => column.query.run(element)),
  );
  return elements.map((_, row) => cells.map((column) => column[row]!));
}

function rowsOfItems(
  { document, offsets }: PageTree,
  columns: readonly QueryColumn[],
  findSpans: (() => Span[]) | undefined,
  count: number,
): Row<Match>[] {
  const offsetOf = (node: Node | null): number => (node ? (offsets.get(node) ?? offsetOf(parentOf(node))) : 0);
  const spans = columns.length > 0 ? findSpans?.() : undefined;
  const cells = columns.map((column) => {
    const matches = column.query.run(document);
    if (spans) return dealt(matches, column, spans, offsetOf);
    if (matches.length <= 1) return Array.from({ length: count }, () => matches);
    throw badQuery(
      column.query.text,
      "gives several values, but beside a strict grammar it can give only one, for the page.",
    );
  });
  return Array.from({ length: count }, (_, row) => cells.map((column) => column[row]!));
}

function itemSpans(grammar: GeneralGrammar, html: string): Span[] {
  const page = new SamplePage(html, "");
  const { starts } = page.outline.stream;
  return readItems(page, grammar).items.map(({ start, end }) => ({
    start: starts[start]!,
    end: starts[end] ?? Infinity,
  }));
}

/** Gives each record the matches inside it. A column with none inside any record holds headings, or the page's values. */
function dealt(
  matches: Match[],
  column: QueryColumn,
  spans: readonly Span[],
  measure: (node: Node) => number,
): Match[][] {
  const placed = placedAmong(matches, column).map((match) => ({ match, at: measure(match.node) }));
  const places = placed.sort((one, other) => one.at - other.at).map(({ at }) => at);
  const inside = spans.map(({ start, end }) =>
    placed.slice(firstAtLeast(places, start), firstAtLeast(places, end)).map(({ match }) => match),
  );
  if (inside.some(({ length }) => length > 0)) return inside;
  const isAmongRecords = places.some((at) => at > (spans[0]?.start ?? 0) && at < (spans.at(-1)?.start ?? 0));
  if (!isAmongRecords) return spans.map(() => matches);
  return spans.map(({ start }) => {
    const above = placed[firstAtLeast(places, start) - 1];
    return above ? [above.match] : [];
  });
}

function placedAmong(matches: readonly Match[], { query, list }: QueryColumn): Placed[] {
  const placed = matches.filter((match): match is Placed => match.node !== undefined);
  if (list || matches.length - placed.length <= 1) return placed;
  throw badQuery(
    query.text,
    "gives several values with no place in the page. Select nodes, or end it as in //td/string().",
  );
}
