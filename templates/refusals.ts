import { NONE, type Outline } from "./outline.js";
import { firstAtLeast } from "./sorted.js";
import { shortHash } from "./survey.js";
import { textBetween } from "./text.js";

// What the markup of a short page says of why it was sent, in any language.

/** The statuses of a refusal or an outage. 404 and 500 stand in too many other headlines. */
const statusPattern = /(?:^|^\S+ (?:\S+ )?|\()(?:40[13]|429|50[234])(?:$|[ ):])/;
/** A headline holds no more tags than this. */
const HEADLINE_REACH = 8;
/** A puzzle that the reader must solve. The badge of an invisible reCAPTCHA is on ordinary pages. */
const challengePattern = /(?<!gre)captcha|cf-turnstile|challenge-(?:form|error|running|stage)/i;

/** A notice has a few links, to help or to legal pages. A site's own page has its menus. */
const MAX_NOTICE_LINKS = 8;

function elementsNamed({ stream, parents }: Outline, name: string): number[] {
  const kind = stream.startKind(name);
  const elements: number[] = [];
  for (let tag = 0; (tag = stream.kinds.indexOf(kind, tag + 1)) > 0;) if (parents[tag] !== NONE) elements.push(tag);
  return elements;
}

/** Whether a text field is filled in, as on a page that answers a search. Its headline may then say anything. */
export function repeatsQuery(outline: Outline): boolean {
  return elementsNamed(outline, "input").some(
    (input) => /^(?:text|search|)$/i.test(outline.attribute(input, "type") ?? "") && outline.attribute(input, "value"),
  );
}

/** A 1 for each tag of a footer, an aside or a form that asks for an email address. A challenge there guards no page. */
function sideshows(outline: Outline): Uint8Array {
  const { closers, stream } = outline;
  const emails = elementsNamed(outline, "input").filter((input) =>
    ["type", "name"].some((name) => /mail/i.test(outline.attribute(input, name) ?? "")),
  );
  const asksForEmail = (form: number): boolean => (emails[firstAtLeast(emails, form)] ?? Infinity) < closers[form]!;
  const forms = elementsNamed(outline, "form").filter(asksForEmail);
  const inside = new Uint8Array(stream.length);
  for (const part of [...elementsNamed(outline, "footer"), ...elementsNamed(outline, "aside"), ...forms]) {
    if (!inside[part]) inside.fill(1, part, closers[part]);
  }
  return inside;
}

/** A mark if the page sets a challenge, and one if it has an HTTP status for a headline. A baseline keeps the site's own. */
export function refusalMarks(outline: Outline): string[] {
  const named = (...names: string[]): number[] => names.flatMap((name) => elementsNamed(outline, name));
  const aside = sideshows(outline);
  const isChallenge = (element: number): boolean =>
    !aside[element] &&
    ["id", "class", "src"].some((name) => challengePattern.test(outline.attribute(element, name) ?? ""));
  const isStatus = (element: number): boolean =>
    statusPattern.test(textBetween(outline, element, Math.min(outline.closers[element]!, element + HEADLINE_REACH)));
  return [
    ...(named("div", "form", "iframe", "img", "input").some(isChallenge) ? [shortHash("<challenge>")] : []),
    ...(named("title", "h1").some(isStatus) ? [shortHash("<status>")] : []),
  ];
}

/** Whether a page lacks what a site puts around its results, however few those are. */
export function standsAlone(outline: Outline): boolean {
  return elementsNamed(outline, "a").length <= MAX_NOTICE_LINKS && !repeatsQuery(outline);
}
