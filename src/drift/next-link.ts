import { shortHash } from "../../templates/survey.js";
import { PagegramError } from "../errors.js";
import type { Reading } from "../grammar/grammar.js";
import { learnNextLink } from "../induce/next-link.js";
import type { SamplePage } from "../induce/sample-page.js";
import { cellOf } from "./sources.js";

/** A hash of what a link says, by which it is known again under other classes. */
function captionOf(page: SamplePage, link: number): string | undefined {
  const says = page.text(link) || page.take(link, "@aria-label", link) || page.take(link, "@title", link);
  return says ? shortHash(says.toLowerCase()) : undefined;
}

export function nextCaption(next: readonly Reading[], page: SamplePage): string | undefined {
  const cell = cellOf(next, page.scopeOf(0), false);
  return cell && captionOf(page, cell.source);
}

/** The old rule if it finds a link, and else a rule for the link that says what the old one said. */
export function mendedNext(
  next: readonly Reading[],
  caption: string | undefined,
  page: SamplePage,
): readonly Reading[] {
  if (next.length === 0 || cellOf(next, page.scopeOf(0), false)) return next;
  const links = page.named("a").filter((link) => page.attributes(link).has("href"));
  const link =
    links.findLast((one) => caption !== undefined && captionOf(page, one) === caption) ??
    links.find((one) => page.attributes(one).get("rel") === "next");
  try {
    return link === undefined ? next : [learnNextLink([page], page.take(link, "@href", link))];
  } catch (error) {
    if (error instanceof PagegramError) return next;
    throw error;
  }
}
