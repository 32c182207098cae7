import { asciiLowerCase } from "./tag-names.js";
import { endOfName } from "./tag-stream.js";

const attributePattern =
  /[\t\n\f\r /]*([^\t\n\f\r />][^\t\n\f\r />=]*)(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"([^"]*)"?|'([^']*)'?|([^\t\n\f\r >]*)))?/y;

/** Offers each attribute of the tag at `start`, as written, until `wanted` takes one: returns its value. */
export function findAttribute(
  html: string,
  start: number,
  wanted: (name: string, value: string) => boolean,
): string | null {
  attributePattern.lastIndex = endOfName(html, start + 1);
  for (let match; (match = attributePattern.exec(html));) {
    const value = match[2] ?? match[3] ?? match[4] ?? "";
    if (wanted(match[1]!, value)) return value;
  }
  return null;
}

/** The value as written, entities and all. Of two attributes with one name the first counts. */
export function attributeAt(html: string, start: number, name: string): string | null {
  return findAttribute(
    html,
    start,
    (written) => written.length === name.length && (written === name || asciiLowerCase(written) === name),
  );
}
