import { NONE, Outline } from "./outline.js";
import { Page } from "./page.js";
import type { TagStream } from "./tag-stream.js";

/** The page of a stream whose marks are its landmarks. */
export function markedPage(stream: TagStream): Page<string> {
  const outline = new Outline(stream);
  const { marks, markTags } = stream;
  const elementsWith = (landmark: string): number[] => {
    const elements: number[] = [];
    for (let index = 0; index < marks.length; index++) {
      if (marks[index] === landmark && outline.parents[markTags[index]!] !== NONE) elements.push(markTags[index]!);
    }
    return elements;
  };
  const known = new Map<string, number[]>();
  return new Page(
    outline,
    (landmark) => known.get(landmark) ?? known.set(landmark, elementsWith(landmark)).get(landmark)!,
  );
}
