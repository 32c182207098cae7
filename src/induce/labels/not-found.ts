import { distance } from "fastest-levenshtein";
import { decodeHTML } from "../../../templates/entities.js";
import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import type { SamplePage } from "../sample-page.js";
import { SHELL_ADVICE, isShell } from "../shell.js";
import { keyOf } from "./matching.js";

/** Only the start of a long text is compared and shown. */
const COMPARED_LENGTH = 120;

export function valueNotFound(pages: readonly SamplePage[], field: string, typed: string): PagegramError {
  const subject = `${pages.map((page) => page.name).join(", ")}: the ${quote(field)} value ${quote(shortened(typed))}`;
  if (pages.some((page) => standsInScript(page, typed))) {
    return new PagegramError(
      "value-not-found",
      `${subject} stands only in a script. Save the page from a browser once it has loaded, and learn from that file.`,
    );
  }
  if (pages.every(isShell))
    return new PagegramError("value-not-found", `${subject} is not on the page, which is a shell. ${SHELL_ADVICE}`);
  const nearest = nearestText(pages, typed);
  const advice = nearest
    ? `The nearest text is ${quote(shortened(nearest))}. Copy the value as the page shows it.`
    : "The page has no text at all. If scripts draw it, save it from a browser once it has loaded.";
  return new PagegramError("value-not-found", `${subject} is not on the page. ${advice}`);
}

function shortened(text: string): string {
  return text.length > COMPARED_LENGTH ? `${text.slice(0, COMPARED_LENGTH)}…` : text;
}

function standsInScript(page: SamplePage, typed: string): boolean {
  return page.named("script").some((script) => {
    const unescaped = page.outline.stream
      .sourceAfter(script)
      .replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
      .replace(/\\+(["'/])/g, "$1");
    return keyOf(decodeHTML(unescaped)).includes(keyOf(typed));
  });
}

function nearestText(pages: readonly SamplePage[], typed: string): string | undefined {
  const wanted = keyOf(shortened(typed));
  let nearest: string | undefined;
  let lowest = Infinity;
  for (const text of pages.flatMap(textsOf)) {
    const key = keyOf(shortened(text));
    const gap = key === "" ? Infinity : distance(wanted, key) / Math.max(wanted.length, key.length);
    if (gap < lowest) [nearest, lowest] = [text, gap];
  }
  return nearest;
}

/** Each piece of text, the text of each small element, and each link. */
function textsOf(page: SamplePage): string[] {
  return Array.from({ length: page.whole.end }, (_, tag) => {
    if (!page.isElement(tag)) return [page.piece(tag)];
    const links = (["@href", "@src"] as const).map((take) => page.take(tag, take, tag));
    return [page.piece(tag), page.outline.closers[tag]! - tag < 12 ? page.text(tag) : "", ...links];
  }).flat();
}
