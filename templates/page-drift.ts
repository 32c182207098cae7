import type { Baseline, Sign } from "./baseline.js";
import type { Outline } from "./outline.js";
import type { Scope } from "./page.js";
import { refusalMarks, repeatsQuery, standsAlone } from "./refusals.js";
import { MIN_LIST, isClosed, survey } from "./survey.js";

export type PageFault = "page-truncated" | "page-blocked" | "page-needs-javascript" | "page-redesigned";

/** A page is strange if it has less than this share of the frame's marks. */
const FAMILIAR = 0.35;
/** A frame with fewer marks is too plain to be recognised. */
const MIN_MARKS = 4;
/** A page that is not the site's at all may still share a mark with it. */
const CHANCE_MARKS = 1;
/** In characters: a shell has little more than a title, advice on searching a few lines, a refusal a few paragraphs. */
const MAX_SHELL = 120;
const MAX_ADVICE = 600;
const MAX_REFUSAL = 1500;

/** A fragment, which never opened a document, need not close one. */
export function isTruncated(html: string, { frame }: Baseline): boolean {
  if (isClosed(html)) return false;
  const endsInTag = /^<\/?[a-z][^>]*$/i.test(html.slice(html.lastIndexOf("<")));
  const isOpen = frame.signs.includes("closed") && /<(?:!doctype|html|head|body)\b/i.test(html);
  return endsInTag || isOpen || !/\S/.test(html);
}

/** Whether a page with no items is plainly a refusal or a login, for a grammar that does not know the site's frame. */
export function isBlockPage(outline: Outline): boolean {
  if (!standsAlone(outline)) return false;
  const { signs, text } = survey(outline, [], { tags: 0, text: 0 });
  if (signs.includes("nothing")) return false;
  const refuses = signs.includes("refusal") || refusalMarks(outline).length > 0;
  return (refuses && text < MAX_REFUSAL) || (signs.includes("password") && text < MAX_ADVICE);
}

/** Why a page gives no records, or odd ones; nothing if it is the site's usual page. */
export function faultOfPage(outline: Outline, items: readonly Scope[], baseline: Baseline): PageFault | undefined {
  const { frame: usual, size } = baseline;
  const frame = survey(outline, items, size);
  const isNew = (sign: Sign): boolean => frame.signs.includes(sign) && !usual.signs.includes(sign);
  const shared = usual.marks.filter((mark) => frame.marks.includes(mark)).length;
  const isStrange = usual.marks.length >= MIN_MARKS && shared < FAMILIAR * usual.marks.length;
  const isShort = frame.text < MAX_REFUSAL;
  const refuses =
    isShort && !repeatsQuery(outline) && refusalMarks(outline).some((mark) => !usual.marks.includes(mark));
  const isWall = isNew("password") || isNew("refusal") || refuses;
  if (items.length > 0) return isStrange ? (isWall && isShort ? "page-blocked" : "page-redesigned") : undefined;

  const hasList = frame.lookalikes >= MIN_LIST && (isStrange || frame.lookalikes > usual.lookalikes + 1);
  const hasContent = hasList || frame.text > usual.text + Math.max(MAX_ADVICE, MIN_LIST * size.text);
  if (isNew("nothing") && !(isStrange && hasContent)) return undefined;
  if (isWall && (isShort || !hasContent)) return "page-blocked";
  if (hasContent) return "page-redesigned";
  const isBare = frame.text < MAX_SHELL && /<script/i.test(outline.stream.html);
  if (isNew("loading") || (isBare && (isStrange || shared === 0))) return "page-needs-javascript";
  if (isShort && isStrange && shared <= CHANCE_MARKS) return "page-blocked";
  // Where one item was learned, the page is about that item, and is never without it.
  return isStrange || baseline.items === 1 ? "page-redesigned" : undefined;
}
