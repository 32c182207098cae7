import type { Scope } from "./page.js";
import type { Problem } from "./result-types.js";
import type { Values } from "./results.js";
import type { Field } from "./rules.js";

const blankRecords = new WeakMap<object, Values>();

/** Records are copies of this. As it is parsed, it has no spare room, and a field named __proto__ is a field. */
function blankRecord(fields: readonly { readonly name: string }[]): Values {
  let blank = blankRecords.get(fields);
  if (blank === undefined) {
    blank = JSON.parse(`{${fields.map(({ name }) => `${JSON.stringify(name)}: null`).join()}}`) as Values;
    blankRecords.set(fields, blank);
  }
  return blank;
}

/** Collects a page's records, leaving out and reporting those that lack a required field. */
export class Records {
  readonly kept: Values[] = [];
  /** Where each kept record stands. */
  readonly scopes: Scope[] = [];
  readonly #fields: readonly Pick<Field<unknown>, "name" | "count">[];
  readonly #blank: Values;
  readonly #missing = new Map<string, number>();

  constructor(fields: readonly Pick<Field<unknown>, "name" | "count">[]) {
    this.#fields = fields;
    this.#blank = blankRecord(fields);
  }

  /** Takes the values found for each field, in the order of the fields. */
  add(found: readonly string[][], scope: Scope): void {
    const record = { ...this.#blank };
    for (let index = 0; index < found.length; index++) {
      const { name, count } = this.#fields[index]!;
      const values = found[index]!;
      if (count === "one" && values.length === 0) {
        this.#missing.set(name, (this.#missing.get(name) ?? 0) + 1);
        return;
      }
      record[name] = count === "list" ? values : (values[0] ?? null);
    }
    this.kept.push(record);
    this.scopes.push(scope);
  }

  problems(): Problem[] {
    return [...this.#missing].map(([field, count]) => ({
      code: "required-field-missing",
      message: `Left out ${count} ${count === 1 ? "item" : "items"} with no ${JSON.stringify(field)}, which the grammar requires. If items may lack it, put a ? after its name.`,
      field,
    }));
  }
}

export function topSkipMissing(): Problem {
  return {
    code: "top-skip-missing",
    message: "The page lacks the place that the grammar skips to. Run pagegram check on this page.",
  };
}
