import type { Example } from "./induce/labels/examples.js";

/** A proposal starts with the title and the link. */
const SUREST_FIELDS = 2;

/** What to learn from where a whole proposal fails, as the user typed nothing that they could put right. */
export function surestPart(proposed: Example): Example {
  return Object.fromEntries(Object.entries(proposed).slice(0, SUREST_FIELDS));
}
