import { NONE, Outline } from "./outline.js";
import { Page } from "./page.js";
import type { TagStream } from "./tag-stream.js";

/** The page of a stream whose marks are its landmarks. */
export function markedPage(stream: TagStream): Page<string> {
  const outline = new Outline(stream);
  const elements = stream.marks.byName((tag) => outline.parents[tag] !== NONE);
  return new Page(outline, (landmark) => elements.get(landmark) ?? []);
}
