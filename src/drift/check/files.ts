import { type ErrorCode, PagegramError } from "../../errors.js";
import type { Grammar } from "../../grammar/grammar.js";
import { readGrammar } from "../../read-grammar.js";
import { readPage } from "../../web/read-page.js";
import { checkBaseUrl, isWebAddress, withoutLogin } from "../../io/address.js";
import type { WebClient } from "../../web/client.js";
import { approvedFileOf, readApproved } from "./approved.js";
import { type Report, check } from "./check.js";
import { pagesByGrammar } from "./folder.js";

/** The report on one page, or why there is none. One bad file does not hide what is wrong with the others. */
export type FileReport = { readonly grammar: string | null; readonly page: string | null } & (
  Report | { readonly verdict: "error"; readonly problems: [{ readonly code: ErrorCode; readonly message: string }] }
);

export interface CheckFilesOptions {
  /** The address of the saved pages. A fetched page has its own. */
  readonly baseUrl?: string | undefined;
  readonly web?: WebClient | undefined;
}

/** Checks pages against a grammar file, and each saved page against the approved records beside it. */
export async function checkFiles(
  file: string,
  pages: readonly string[],
  options: CheckFilesOptions = {},
): Promise<FileReport[]> {
  checkBaseUrl(options.baseUrl);
  let grammar: Grammar;
  try {
    grammar = await readGrammar(file);
  } catch (error) {
    return [failure(file, null, error)];
  }
  const reports: FileReport[] = [];
  for (const page of pages) {
    reports.push(await checkPage(file, grammar, page, options).catch((error: unknown) => failure(file, page, error)));
  }
  return reports;
}

/** Checks every grammar in and below a folder against its saved pages. */
export async function checkFolder(folder: string, options: CheckFilesOptions = {}): Promise<FileReport[]> {
  const owners = await pagesByGrammar(folder);
  const usage = (message: string): PagegramError => new PagegramError("bad-usage", message);
  if (![...owners.keys()].some(Boolean))
    throw usage(`${folder} holds no .pgram file. Name a folder of grammars and saved pages.`);
  const reports: FileReport[][] = [];
  for (const [grammar, pages] of owners) {
    if (grammar === undefined) {
      const advice = "belongs to no grammar. Start its name with its grammar's, or move it.";
      reports.push(pages.map((page) => failure(null, page, usage(`${page} ${advice}`))));
    } else if (pages.length === 0) {
      reports.push([
        failure(grammar, null, usage(`${grammar} has no saved page. Save one beside it, under the same name.`)),
      ]);
    } else reports.push(await checkFiles(grammar, pages, options));
  }
  return reports.flat();
}

async function checkPage(
  file: string,
  grammar: Grammar,
  page: string,
  { baseUrl, web }: CheckFilesOptions,
): Promise<FileReport> {
  const { name, html, url } = await readPage(page, web);
  const approvedFile = page === "-" || isWebAddress(page) ? undefined : approvedFileOf(page);
  const approved = approvedFile === undefined ? undefined : await readApproved(approvedFile);
  return { grammar: file, page: name, ...(await check(grammar, html, { approved, baseUrl: baseUrl ?? url })) };
}

function failure(grammar: string | null, page: string | null, error: unknown): FileReport {
  if (!(error instanceof PagegramError)) throw error;
  const shown = page !== null && isWebAddress(page) ? withoutLogin(page) : page;
  return { grammar, page: shown, verdict: "error", problems: [{ code: error.code, message: error.message }] };
}
