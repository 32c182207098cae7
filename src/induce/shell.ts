import type { SamplePage } from "./sample-page.js";

/** A page with scripts and less text than a paragraph has yet to be drawn. */
const MAX_SHELL_LENGTH = 300;

export const SHELL_ADVICE = "Save it from a browser once it has loaded, and learn from that file.";

export function isShell(page: SamplePage): boolean {
  return page.named("script").length > 0 && page.text(0).length < MAX_SHELL_LENGTH;
}
