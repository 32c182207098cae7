import { NONE, type Outline } from "./outline.js";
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
function repeatsQuery(outline: Outline): boolean {
  return elementsNamed(outline, "input").some(
    (input) => /^(?:text|search|)$/i.test(outline.attribute(input, "type") ?? "") && outline.attribute(input, "value"),
  );
}

/** Whether a page sets a challenge, or has an HTTP status for a headline. */
export function showsRefusal(outline: Outline): boolean {
  if (repeatsQuery(outline)) return false;
  const named = (...names: string[]): number[] => names.flatMap((name) => elementsNamed(outline, name));
  const isChallenge = (element: number): boolean =>
    ["id", "class", "src"].some((name) => challengePattern.test(outline.attribute(element, name) ?? ""));
  const isStatus = (element: number): boolean =>
    statusPattern.test(textBetween(outline, element, Math.min(outline.closers[element]!, element + HEADLINE_REACH)));
  return named("div", "form", "iframe", "img", "input").some(isChallenge) || named("title", "h1").some(isStatus);
}

/** Whether a page lacks what a site puts around its results, however few those are. */
export function standsAlone(outline: Outline): boolean {
  return elementsNamed(outline, "a").length <= MAX_NOTICE_LINKS && !repeatsQuery(outline);
}
