import { Outline } from "../../templates/outline.js";
import { scan } from "../../templates/scanner.js";

/** Reads a page with the scanner and the nesting rules that emitted parsers use. */
export function outlineOf(html: string): Outline {
  return new Outline(scan(html, (at) => at.repeat(() => at.text() && at.atTag() && at.tag())));
}
