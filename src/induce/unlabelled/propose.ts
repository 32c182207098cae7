import { PagegramError } from "../../errors.js";
import { groupBy, mean, sortBy, sum, uniqueBy } from "../../collections.js";
import type { Example } from "../labels/examples.js";
import type { NamedPage } from "../../html/named-page.js";
import { SamplePage } from "../sample-page.js";
import { SHELL_ADVICE, isShell } from "../shell.js";
import { type Column, columnsOf, varietyOf } from "./columns.js";
import { type List, findLists } from "./lists.js";
import { around, isHeading, nameField } from "./names.js";

/** More would bury the fields that matter, and each takes time to learn. */
const MAX_FIELDS = 10;

/** The examples that a user would most likely have typed for the main list of the pages. */
export function proposeExamples(sources: readonly NamedPage[]): Example[] {
  const pages = sources.map(({ html, name }) => new SamplePage(html, name));
  const proposal = proposalFor(pages);
  if (proposal) return [proposal.example];
  throw new PagegramError(
    "no-list-found",
    `${pages.map(({ name }) => name).join(", ")}: ` +
      (pages.every(isShell)
        ? `the page has scripts and hardly any text. ${SHELL_ADVICE}`
        : "found no list. Show one item with --field name=value or --example FILE, or click on it in pagegram label."),
  );
}

/** An example, and the element that holds its title. */
export interface Proposal {
  readonly example: Example;
  readonly anchor: number;
}

/** A typical item of the main list, if the pages have one. */
export function proposalFor(pages: readonly SamplePage[]): Proposal | undefined {
  for (const list of sortBy(pages.flatMap(findLists), ({ score }) => -score)) {
    const proposal = proposalOf(list);
    if (proposal) return proposal;
  }
  return undefined;
}

/** A typical item of a list, with names for its values. Nothing, if no text differs from item to item. */
function proposalOf(list: List): Proposal | undefined {
  const { page } = list.items[0]!;
  const columns = columnsOf(list);
  const title = titleOf(page, columns);
  if (!title) return undefined;
  const chosen = chooseColumns(page, columns, title);
  const row = typicalRow(list, chosen, title);
  const filled = chosen.filter(({ cells }) => cells[row]!.length > 0);
  const record = new Map<string, Example[string]>();
  for (const column of uniqueBy(filled, ({ cells }) => cells[row]![0]!.value).slice(0, MAX_FIELDS)) {
    const cell = column.cells[row]!;
    const values = column.cells.flat().map(({ value }) => value);
    const field = { ...column, holder: cell[0]!.holder, values, isTitle: column === title };
    record.set(
      nameField(page, field, [...record.keys()]),
      column.isList ? cell.map(({ value }) => value) : cell[0]!.value,
    );
  }
  return { example: Object.fromEntries(record), anchor: title.cells[row]![0]!.holder };
}

/** The text that tells the items apart best: a heading before a link before plain text, and early before late. */
function titleOf(page: SamplePage, columns: readonly Column[]): Column | undefined {
  const texts = columns.filter(({ kind, isList }) => kind === "text" && !isList);
  return sortBy(texts, (column) => {
    const parts = column.cells.flat();
    const prominence = mean(
      parts,
      ({ holder }) => 1 + 3 * Number(isHeading(page, holder)) + 2 * Number(linkAround(page, holder) !== undefined),
    );
    const wordiness = mean(parts, ({ value }) => Math.min(value.match(/\p{L}/gu)?.length ?? 0, 20) + 1);
    return (-varietyOf(column) * prominence * wordiness) / (1 + texts.indexOf(column) / 10);
  })[0];
}

function linkAround(page: SamplePage, holder: number): number | undefined {
  return around(page, holder).find((element) => page.nameOf(element) === "a");
}

/** The title, its link or else the most varied one, the most varied picture, and the other texts that can be seen. */
function chooseColumns(page: SamplePage, columns: readonly Column[], title: Column): Column[] {
  const byVariety = (kind: Column["kind"]): Column[] =>
    sortBy(
      columns.filter((column) => column.kind === kind && !column.isList),
      (column) => -varietyOf(column),
    );
  const isTitleLink = ({ cells }: Column): boolean =>
    cells.some(
      ([part], row) => part && title.cells[row]!.some(({ holder }) => linkAround(page, holder) === part.holder),
    );
  const links = byVariety("link");
  const texts = columns.filter(
    (column) => column.kind === "text" && column !== title && column.cells.flat().some(({ isAside }) => !isAside),
  );
  return [title, links.find(isTitleLink) ?? links[0], byVariety("image")[0], ...texts].filter(
    (one) => one !== undefined,
  );
}

/** The sampled item with a title and the most fields, values of their own, and no odd parts. */
function typicalRow({ sample }: List, columns: readonly Column[], title: Column): number {
  const roles = groupBy(
    sample.flatMap((parts) => [...new Set(parts.map(({ role }) => role))]),
    (role) => role,
  );
  const values = groupBy(sample.flat(), ({ value }) => value);
  const rows = [...sample.keys()].filter((row) => title.cells[row]!.length > 0);
  return sortBy(rows, (row) => {
    const filled = sum(columns, ({ cells }) => cells[row]!.length > 0);
    const own = mean(columns, ({ cells }) => values.get(cells[row]![0]?.value ?? "")?.length === 1);
    const usual = mean(sample[row]!, ({ role }) => roles.get(role)!.length / sample.length);
    return -(filled / columns.length + own / 2 + usual);
  })[0]!;
}
