import { PagegramError } from "../errors.js";
import type { NamedPage } from "../html/named-page.js";

/** In characters, for all pages together. The learner needs about a hundred bytes for each. */
export const MAX_LEARNED_LENGTH = 20_000_000;

export function checkLearnable(pages: readonly NamedPage[]): void {
  const length = pages.reduce((total, { html }) => total + html.length, 0);
  if (length <= MAX_LEARNED_LENGTH) return;
  throw new PagegramError(
    "page-too-large",
    `${pages.map(({ name }) => name).join(", ")}: ${length} characters, and the learner takes ${MAX_LEARNED_LENGTH}. Use a shorter page of the site.`,
  );
}
