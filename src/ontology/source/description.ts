import { createRequire } from "node:module";
import { stringify } from "yaml";
import type { PatternCut } from "../../../templates/rules.js";
import { PagegramError } from "../../errors.js";
import { isObject } from "../documents/parse.js";
import { type Schema, failure, newValidator } from "../documents/schemas.js";
import type { Scalar } from "../model/model.js";
import { cached } from "../cached.js";
import { type Conventions } from "../values/conventions.js";

const DESCRIPTION_VERSION = 1;

/** What a YAML or JSON description holds. schemas/source.schema.json says what each key means. */
export interface SourceDescription extends Conventions {
  readonly version?: 1;
  readonly name?: string;
  readonly description?: string;
  readonly url?: string;
  readonly file?: string;
  readonly baseUrl?: string;
  readonly parameters?: Readonly<Record<string, ParameterDescription>>;
  readonly ontology: string;
  readonly metaModel?: string;
  readonly entity?: string;
  readonly key?: string | readonly string[];
  readonly missing?: string | readonly string[];
  readonly empty?: string | readonly string[];
  readonly grammar?: string;
  readonly records?: QueryDescription;
  readonly paging?: Paging;
  readonly attributes?: Readonly<Record<string, string | AttributeDescription>>;
}

export interface ParameterDescription {
  readonly description?: string;
  readonly default?: string | number;
  readonly enum?: readonly (string | number)[];
}

export interface QueryDescription {
  readonly xpath?: string;
  readonly xql?: string;
}

export interface Paging {
  readonly max: number;
  readonly next?: QueryDescription;
  readonly parameter?: string;
  readonly start?: number;
  readonly step?: number;
}

/** It has one of `field`, `xpath`, `xql`, `constant` and `parameter`. */
export interface AttributeDescription extends QueryDescription {
  readonly field?: string;
  readonly constant?: Scalar | readonly Scalar[];
  readonly parameter?: string;
  readonly transform?: readonly Transform[];
  readonly default?: Scalar;
  readonly locale?: string;
}

export type Transform =
  | "lower"
  | "upper"
  | "decoded"
  | { readonly replace: Readonly<Record<string, string>> }
  | { readonly map: Readonly<Record<string, Scalar | null>> }
  | { readonly [Kind in PatternCut["kind"] | "split"]?: string };

const validatorOf = cached((file: string) => newValidator().compile(createRequire(import.meta.url)(file) as Schema));

export function badSource(location: string, why: string): PagegramError {
  return new PagegramError("bad-source", `${location}: ${why}`);
}

/** Holds data to the published schema. */
export function checkedDescription(data: unknown, location: string): SourceDescription {
  if (!isObject(data))
    throw badSource(
      location,
      "it is no source description, which has keys such as url and ontology. Check that it is the right file.",
    );
  if (typeof data.version === "number" && data.version > DESCRIPTION_VERSION) {
    throw badSource(
      location,
      `it has version ${data.version}, and this pagegram reads ${DESCRIPTION_VERSION}. Upgrade pagegram.`,
    );
  }
  const validate = validatorOf("#package/schemas/source.schema.json");
  if (validate(data)) return data as unknown as SourceDescription;
  throw badSource(location, `${failure(validate.errors!.slice(0, 1), "a description")}. See docs/sources.md.`);
}

/** The text of a `.yaml` file. */
export function printDescription(description: SourceDescription): string {
  return stringify({ version: DESCRIPTION_VERSION, ...description }, { lineWidth: 0, aliasDuplicateObjects: false });
}
