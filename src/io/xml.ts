import type { Values } from "../../templates/results.js";

const XML_NAME = /^(?!xml)[a-z_][\w.-]*$/i;
/** XML 1.0 has no way to write most of these. */
const UNWRITABLE = /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

function escaped(text: string): string {
  const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  return text.replace(/[&<>"]/g, (sign) => entities[sign]!).replace(UNWRITABLE, "\ufffd");
}

/** Each value is an element named after its field, or a `field` element where the name is no XML name. */
export function xml(records: readonly Values[], fields: readonly string[]): string {
  const element = (field: string, value: string): string =>
    XML_NAME.test(field)
      ? `    <${field}>${escaped(value)}</${field}>\n`
      : `    <field name="${escaped(field)}">${escaped(value)}</field>\n`;
  const body = records.map((record) => {
    const elements = fields.flatMap((field) => [record[field] ?? []].flat().map((value) => element(field, value)));
    return `  <record>\n${elements.join("")}  </record>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<records>\n${body.join("")}</records>\n`;
}
