import { xmlElements, xmlEscaped } from "../../io/xml.js";
import type { CollectedRecord } from "./records.js";

/** RESULTS holds an element for each record, which is named after its entity and has its members in their sequence. */
export function resultsXml(records: readonly CollectedRecord[]): string {
  const elements = records.map(({ entity, source, score, values }) => {
    const marks = (source && ` source="${xmlEscaped(source)}"`) + (score === undefined ? "" : ` score="${score}"`);
    return xmlElements(entity, values, "  ", (name) => name, marks);
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<RESULTS>\n${elements.join("")}</RESULTS>\n`;
}
