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
            `  <record>\n${fields.map((field) => xmlElements(field, record[field], "    ", fieldTag)).join("")}  </record>\n`,
        )
        .join(""),
    tail: () => "</records>\n",
  };
}

/** A `field` element stands in where the name is no XML name. */
function fieldTag(field: string): string {
  return XML_NAME.test(field) ? field : `field name="${xmlEscaped(field)}"`;
}

/** An element for each value. `tagOf` gives what stands in the start tag for a name; `marks` are more attributes. */
export function xmlElements(
  name: string,
  value: unknown,
  indent: string,
  tagOf: (name: string) => string,
  marks = "",
): string {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) {
    return value.map((one) => xmlElements(name, Array.isArray(one) ? { item: one } : one, indent, tagOf)).join("");
  }
  const content =
    typeof value === "object"
      ? `\n${Object.entries(value)
          .map(([member, inner]) => xmlElements(member, inner, `${indent}  `, tagOf))
          .join("")}${indent}`
      : xmlEscaped(textOf(value));
  const tag = tagOf(name);
  return `${indent}<${tag}${marks}>${content}</${tag.split(" ", 1)[0]}>\n`;
}
