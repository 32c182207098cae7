import { type Layout, textOf } from "./layout.js";

const XML_NAME = /^(?!xml)[a-z_][\w.-]*$/i;
/** XML 1.0 has no way to write most of these. */
const UNWRITABLE = /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

export function xmlEscaped(text: string): string {
  const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  return text.replace(/[&<>"]/g, (sign) => entities[sign]!).replace(UNWRITABLE, "\ufffd");
}

export function xmlLayout(fields: readonly string[]): Layout {
  return {
    head: '<?xml version="1.0" encoding="UTF-8"?>\n<records>\n',
    rows: (records) =>
      records
        .map(
          (record) =>
            `  <record>\n${fields.map((field) => elements(field, record[field], "    ")).join("")}  </record>\n`,
        )
        .join(""),
    tail: () => "</records>\n",
  };
}

/** Each value is an element named after its field, or a `field` element where the name is no XML name. */
function elements(field: string, value: unknown, indent: string): string {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) {
    return value.map((one) => elements(field, Array.isArray(one) ? { item: one } : one, indent)).join("");
  }
  const content =
    typeof value === "object"
      ? `\n${Object.entries(value)
          .map(([name, inner]) => elements(name, inner, `${indent}  `))
          .join("")}${indent}`
      : xmlEscaped(textOf(value));
  return XML_NAME.test(field)
    ? `${indent}<${field}>${content}</${field}>\n`
    : `${indent}<field name="${xmlEscaped(field)}">${content}</field>\n`;
}
