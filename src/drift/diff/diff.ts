import type { Values } from "../../../templates/results.js";
import { load } from "../../compile.js";
import type { Grammar } from "../../grammar/grammar.js";
import type { Change } from "./change.js";
import { diffGrammars } from "./grammars.js";
import { type RecordChange, diffRecords } from "./records.js";

export interface DiffOptions {
  /** The HTML of a page to run both grammars on. */
  readonly page?: string | undefined;
}

export interface Diff {
  readonly changes: Change[];
  /** Whether any change breaks the `Item` type. */
  readonly breaking: boolean;
  /** The records that differ, if a page was given. A renamed field goes by its new name in both. */
  readonly records?: RecordChange[];
}

/** Compares what two grammars mean. `undefined` stands for a grammar that does not exist yet, or any more. */
export async function diff(
  older: Grammar | undefined,
  newer: Grammar | undefined,
  { page }: DiffOptions = {},
): Promise<Diff> {
  const changes = diffGrammars(older, newer);
  const breaking = changes.some((one) => one.breaking);
  if (page === undefined) return { changes, breaking };
  const recordsOf = async (grammar?: Grammar): Promise<Values[]> =>
    grammar ? (await load(grammar)).read(page).records : [];
  const newNames = new Map(changes.map(({ renamedFrom, field }) => [renamedFrom, field]));
  const renamed = (record: Values): Values =>
    Object.fromEntries(Object.entries(record).map(([name, value]) => [newNames.get(name) ?? name, value]));
  return { changes, breaking, records: diffRecords((await recordsOf(older)).map(renamed), await recordsOf(newer)) };
}
