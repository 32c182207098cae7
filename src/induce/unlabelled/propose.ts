import type { Example } from "../labels/examples.js";
import type { NamedPage } from "../labels/task.js";

/** The examples that a user would most likely have typed for the main list of the pages. */
export function proposeExamples(_pages: readonly NamedPage[]): Example[] {
  return [];
}
