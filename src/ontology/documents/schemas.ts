import { Ajv2020, type ErrorObject } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { quote } from "../../escape.js";
import { excerpt } from "../excerpt.js";

/** A JSON Schema, or a part of one. */
export type Schema = { readonly [keyword: string]: any };

/** A value in one of these is pagegram's own work, and needs no second check. */
const READ_FORMATS = ["price", "percent", "currency", "uri", "url", "iri"];

/** A validator for a user's schemas. It refuses an unknown keyword, as a misspelt one would check nothing. */
export function newValidator(): Ajv2020 {
  const refuseUnknown = (message: unknown): void => {
    const keyword = /unknown keyword: "(?!x-)(.*)"/.exec(String(message))?.[1];
    if (keyword) throw new Error(`there is no keyword ${quote(keyword)}. Start one of your own with "x-"`);
  };
  const ajv = new Ajv2020({
    strict: false,
    strictSchema: "log",
    logger: { log() {}, warn: refuseUnknown, error() {} },
    ownProperties: true,
    verbose: true,
    // 0.07 / 0.01 is not 7 in binary.
    multipleOfPrecision: 6,
  });
  formats.default(ajv);
  for (const format of READ_FORMATS) ajv.addFormat(format, true);
  return ajv;
}

/** Drafts 6 to 2020-12 agree on the keywords that matter here, so all are read as the last. */
export function withoutDraft(schema: Schema): Schema {
  // `$async` would make Ajv answer with a promise, which passes for a yes.
  return { ...schema, $schema: undefined, $async: undefined };
}

/** Why a value failed, as in `price is -1, but must be >= 0`. */
export function failure(errors: readonly ErrorObject[], whole: string): string {
  const { instancePath, keyword, params, message, data } = errors.at(-1)!;
  const place = instancePath.slice(1).replaceAll("/", ".") || whole;
  const subject = typeof data === "object" && data !== null ? place : `${place} is ${excerpt(data)}, but`;
  if (keyword === "additionalProperties") return `${place} can have no ${quote(params.additionalProperty)}`;
  if (keyword === "enum") return `${subject} must be one of ${params.allowedValues.map(quote).join(", ")}`;
  if (keyword === "const") return `${subject} must be ${quote(params.allowedValue)}`;
  return `${subject} ${message}`;
}
