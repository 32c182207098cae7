import { existsSync } from "node:fs";
import { format, parse } from "node:path";
import type { Values } from "../../../templates/results.js";
import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import { readText } from "../../io/read.js";

const ADVICE = "It must hold an array of records, as pagegram extract --format json writes them.";

/** The file of approved records beside a saved page: `a.json` for `a.html`. */
export function approvedFileOf(page: string): string | undefined {
  const { dir, name } = parse(page.replace(/\.gz$/i, ""));
  const files = [format({ dir, name, ext: ".json" }), format({ dir, name, ext: ".JSON" }), `${page}.json`];
  return files.find((file) => file !== page && existsSync(file));
}

/** None if the file holds a single record: that is the example that the grammar was learned from. */
export async function readApproved(file: string): Promise<Values[] | undefined> {
  const refusal = (cause: string): PagegramError => new PagegramError("bad-records", `${file}: ${cause}. ${ADVICE}`);
  const text = await readText(file);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw refusal(`it is not JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
  if (!Array.isArray(data) && typeof data === "object" && data !== null) return undefined;
  const records: unknown[] = [data].flat();
  for (const [at, record] of records.entries()) {
    if (typeof record !== "object" || record === null || Array.isArray(record))
      throw refusal(`entry ${at + 1} is no record`);
    for (const [field, value] of Object.entries(record)) {
      if ([value ?? []].flat().every((one) => typeof one === "string")) continue;
      throw refusal(`${quote(field)} in record ${at + 1} is neither text in quotes, a list of texts, nor null`);
    }
  }
  return records as Values[];
}
