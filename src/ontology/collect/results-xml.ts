import { xmlEscaped } from "../../io/xml.js";
import { type Value, isEntityValue, isList } from "../model/model.js";
import type { CollectedRecord } from "./records.js";

/** RESULTS holds an element for each record, which is named after its entity and has its members in their sequence. */
export function resultsXml(records: readonly CollectedRecord[]): string {
  const elements = records.map(({ entity, source, score, values }) => {
    const marks = (source && ` source="${xmlEscaped(source)}"`) + (score === undefined ? "" : ` score="${score}"`);
    return element(entity, values, "  ", marks);
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<RESULTS>\n${elements.join("")}</RESULTS>\n`;
}

function element(name: string, value: Value, indent: string, marks = ""): string {
  if (value === null) return "";
  if (isList(value)) return value.map((entry) => element(name, entry, indent)).join("");
  const content = isEntityValue(value)
    ? `\n${Object.entries(value)
        .map(([member, inner]) => element(member, inner, `${indent}  `))
        .join("")}${indent}`
    : xmlEscaped(String(value));
  return `${indent}<${name}${marks}>${content}</${name}>\n`;
}
