import type { Schema } from "../documents/schemas.js";
import { type DataType, type Scalar, type TypeName, jsonTypes } from "./model.js";
import { OntologyFault } from "./schema-parts.js";

const URL_FORMATS = ["uri", "iri", "uri-reference", "iri-reference"];
const RANGE_KEYWORDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];

/** The data type that an attribute's keywords describe. */
export function dataTypeOf(keywords: Schema, pointer: string): DataType {
  const options = optionsOf(keywords);
  const declared: string[] = keywords.type ? [keywords.type].flat() : (options?.map((one) => typeof one) ?? ["string"]);
  const [type, ...others] = new Set(declared.filter((one) => one !== "null"));
  if (type === undefined || others.length > 0 || !Object.hasOwn(jsonTypes, type)) {
    throw new OntologyFault(`${pointer} needs one type: string, number, integer or boolean, or properties of its own.`);
  }
  const format = URL_FORMATS.includes(keywords.format) ? "url" : keywords.format;
  const isReadable = Object.hasOwn(jsonTypes, format);
  if (isReadable && jsonTypes[format as TypeName] !== type.replace("integer", "number")) {
    throw new OntologyFault(
      `${pointer} has the format ${format}, so its type must be ${jsonTypes[format as TypeName]}.`,
    );
  }
  const range = RANGE_KEYWORDS.filter((name) => name in keywords).map((name) => [name, keywords[name]]);
  return { name: isReadable ? format : type, ...(options && { enum: options }), ...Object.fromEntries(range) };
}

function optionsOf(keywords: Schema): Scalar[] | undefined {
  const alternatives: Schema[] | undefined = keywords.oneOf ?? keywords.anyOf;
  const listed = alternatives?.every((one) => one.const !== undefined)
    ? alternatives.map((one) => one.const)
    : undefined;
  const options: (Scalar | null)[] | undefined = "const" in keywords ? [keywords.const] : (keywords.enum ?? listed);
  return options?.filter((option) => option !== null);
}
