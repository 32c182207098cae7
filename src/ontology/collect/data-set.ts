import { PagegramError } from "../../errors.js";
import { type Format, formatRecords } from "../../io/formats.js";
import type { Row } from "../../io/layout.js";
import { attributesOfAll, findAttribute } from "../model/attributes.js";
import { type Scalar, type TypedValues, type Value, isBlank, isEntityValue } from "../model/model.js";
import type { QueryLanguage } from "../query/query.js";
import type { Source } from "../source/source.js";
import { type CollectedRecord, type SourceProblem, valueAt } from "./records.js";
import { resultsXml } from "./results-xml.js";

/** A value of the entity's key, or the values of any attributes by name. */
export type Key = Scalar | Readonly<Record<string, Scalar>>;

/** The valid records of some sources, and all that went wrong. `T` is a type that `ontologyTypes` printed. */
export class DataSet<T = TypedValues> {
  readonly records: readonly CollectedRecord<T>[];
  readonly problems: readonly SourceProblem[];
  readonly #records: readonly CollectedRecord[];
  readonly #sources: readonly Source[];

  constructor(records: readonly CollectedRecord[], problems: readonly SourceProblem[], sources: readonly Source[]) {
    this.#records = records;
    this.#sources = sources;
    this.records = records as readonly CollectedRecord<T>[];
    this.problems = problems;
  }

  /** One attribute of the first record that has the key and a value for it. Nothing if no record has the key. */
  lookUp(key: Key, attribute: string): Value | undefined {
    const refuse = (why: string) => new PagegramError("bad-usage", `In a look-up, ${why}`);
    const attributes = attributesOfAll(this.#sources);
    const stepsTo = (name: string): string[] => findAttribute(attributes, name, refuse).path.split(".");
    const ownKey = this.#sources.find((source) => source.key.length === 1)?.key[0];
    if (typeof key !== "object" && ownKey === undefined) {
      throw refuse("the entity has no key of one attribute. Give the key as { attribute: value }.");
    }
    const tests = Object.entries(typeof key === "object" ? key : { [ownKey!]: key }).map(([name, value]) => ({
      steps: stepsTo(name),
      value,
    }));
    const wanted = stepsTo(attribute);
    const found = this.#records
      .filter(({ values }) => tests.every(({ steps, value }) => valueAt(values, steps) === value))
      .map(({ values }) => valueAt(values, wanted));
    return found.find((value) => !isBlank(value)) ?? found[0];
  }

  /** What an XPath or XQL query selects from the XML of the records. */
  async select(query: string, language?: QueryLanguage): Promise<DataSet> {
    const { recordQuery, selected } = await import("./select.js");
    return new DataSet(
      selected(this.#records, recordQuery(query, language, this.#sources)),
      this.problems,
      this.#sources,
    );
  }

  /** The records as text. A table is fitted to `width` columns. */
  async format(format: Format, width?: number): Promise<string> {
    if (format === "xml") return resultsXml(this.#records);
    const isFlat = format === "table" || format === "csv";
    const isMixed = this.#records.some(({ entity }) => entity !== this.#records[0]!.entity);
    const columns = isFlat ? this.#columns() : [];
    const steps = columns.map((path) => path.split("."));
    const rows = this.#records.map(({ source, entity, values, ranks, score }): Row => ({
      ...(isFlat ? Object.fromEntries(columns.map((path, at) => [path, valueAt(values, steps[at]!)])) : values),
      ...(isMixed && { _entity: entity }),
      ...(source && { _source: source }),
      ...(ranks && { _ranks: isFlat ? Object.entries(ranks).map((pair) => pair.join(" ")) : ranks }),
      ...(ranks && format !== "table" && { _score: score }),
    }));
    return formatRecords(rows, rows[0] ? Object.keys(rows[0]) : [...columns, "_source"], format, width);
  }

  /** The paths that sources fill, in the ontology's order, or those that a query left. */
  #columns(): string[] {
    const filled = new Set(this.#sources.flatMap(({ mappings }) => mappings.map(({ attribute }) => attribute.path)));
    const isWhole = ({ entity, values }: CollectedRecord): boolean =>
      this.#sources.some(
        (source) => source.entity.name === entity && source.entity.members.length === Object.keys(values).length,
      );
    if (this.#records.every(isWhole))
      return attributesOfAll(this.#sources).flatMap(({ path }) => (filled.has(path) ? path : []));
    return [...new Set(this.#records.flatMap(({ values }) => pathsIn(values)))];
  }
}

function pathsIn(values: TypedValues): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    [value].flat().flatMap((one) => (isEntityValue(one) ? pathsIn(one).map((path) => `${name}.${path}`) : name)),
  );
}
