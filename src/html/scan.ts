import { Outline } from "../../templates/outline.js";
import { TagStream } from "../../templates/tag-stream.js";

/** Reads a page with the tokens and the nesting rules that emitted parsers use. */
export function outlineOf(html: string): Outline {
  return new Outline(new TagStream(html, "kept"));
}
