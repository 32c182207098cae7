import type { Scope } from "./page.js";
import type { Problem } from "./result-types.js";
import type { Values } from "./results.js";
import type { Field } from "./rules.js";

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
    // Copying own properties keeps a field named __proto__ a field.
    this.#blank = Object.fromEntries(fields.map(({ name }) => [name, null]));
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
