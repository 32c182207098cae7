import type { Found, Screen, TypedRecord } from "../protocol.js";

/** A field, or with an ontology an attribute. */
export interface Column {
  readonly name: string;
  /** What to light up in the page. */
  readonly found: readonly Found[];
  /** Whether it is a required attribute that nothing fills yet. */
  readonly isWanted: boolean;
}

/** What the table shows: the grammar's own records, or with an ontology the typed ones. */
export interface Sheet {
  readonly columns: readonly Column[];
  readonly records: readonly TypedRecord[];
}

export function sheetOf({ fields, rows, mapping }: Screen): Sheet {
  const foundFor = (name: string | null): Found[] =>
    fields.some((field) => field.name === name) ? rows.flatMap(({ cells }) => cells[name!]!) : [];
  if (mapping) {
    const columns = mapping.attributes.map(({ name, field, found, isRequired, query }) => ({
      name,
      found: [...found, ...foundFor(field)],
      isWanted: isRequired && field === null && query === null,
    }));
    return { columns, records: mapping.records };
  }
  return {
    columns: fields.map(({ name }) => ({ name, found: foundFor(name), isWanted: false })),
    records: rows.map(({ cells }) => ({
      values: Object.fromEntries(Object.entries(cells).map(([name, cell]) => [name, cell.map(({ value }) => value)])),
      faults: [],
    })),
  };
}
