import { firstAtLeast } from "./sorted.js";
import { TagStream } from "./tag-stream.js";

/** A mark, as a Peggy or Ohm parser reports it. To report each tag too would cost them more than finding it again. */
export interface Sighting {
  readonly start: number;
  readonly mark: string;
}

/** Makes the stream from sightings, in arrays nested as the rules were, among the rules' other results. */
export function streamOf(html: string, results: unknown): TagStream {
  const sightings: Sighting[] = [];
  for (const pending = [results]; pending.length > 0;) {
    const result = pending.pop();
    if (Array.isArray(result)) for (let index = result.length - 1; index >= 0; index--) pending.push(result[index]);
    else if (typeof result === "object" && result !== null) sightings.push(result as Sighting);
  }
  const stream = new TagStream(html, "passing");
  // Ohm lists the children of a repeated sequence column by column.
  for (const { mark, start } of sightings.sort((a, b) => a.start - b.start))
    stream.marks.add(mark, firstAtLeast(stream.ends, start + 1));
  return stream;
}
