import type { Frame, ItemSize, Sign } from "./baseline.js";
import { NONE, type Outline } from "./outline.js";
import type { Scope } from "./page.js";
import { pieceAfter } from "./text.js";

/** A lookalike is within this factor of an item, in tags and in text. */
const LOOKALIKE_FACTOR = 2.5;
/** Fewer lookalikes than this are no list. */
export const MIN_LIST = 3;
/** What a page says of itself is short. The same words in a longer text are mere content. */
const MAX_NOTICE = 240;

const notices: [Sign, RegExp][] = [
  [
    "refusal",
    /\bcaptcha|(?:access|permission) (?:is )?denied|forbidden|unusual traffic|too many requests|rate limit|been blocked|just a moment|checking your browser|(?:you(?: are|'re)|are you|not) (?:an? )?(?:human|robot)|(?:log|sign) ?in (?:to (?:continue|view|see)|required)|(?:must|please) (?:be )?(?:log|sign)|session (?:has )?expired|404 not found|service unavailable|bad gateway|server error|for maintenance/i,
  ],
  ["loading", /^loading\b.{0,24}$|(?:enable|requires?|turn on) javascript|javascript (?:is|must)/i],
  [
    "nothing",
    /\b(?:no|0|zero|any) (?:\w+ ){0,2}(?:results?|match|found|hits)|nothing (?:\w+ )?(?:found|match)|(?:n[o'’]t|unable to) (?:find|match)|keine (?:treffer|ergebnis)|aucun résultat|(?:sin|nenhum|nessun|geen) r[ei]sult|не найден|[没沒未]有?找到|見つかりません/i,
  ],
];

export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return (hash >>> 12).toString(36).padStart(4, "0");
}

/** An element's name and classes. Numbers are left out, since they tell one item from another. */
export function kindOfTag(outline: Outline, element: number): string {
  return `${outline.stream.name(element).text} ${outline.attribute(element, "class") ?? ""}`.replace(/\d+/g, "");
}

function plainPiece(outline: Outline, tag: number): string {
  return pieceAfter(outline, tag).replace(/\s+/g, " ").trim();
}

/** Whether a page ends its body. An end tag in the first half is one that a script or a frame holds. */
export function isClosed(html: string): boolean {
  const end = /<\/(?:html|body)/i;
  const half = Math.ceil(html.length / 2);
  // It is mostly near the end, so the search starts there.
  for (let length = 64; length < half; length *= 4) if (end.test(html.slice(-length))) return true;
  return end.test(html.slice(-Math.max(64, half)));
}

/** Describes what lies outside the items of a page. A sole item may be all of the page, so it is not left out. */
export function survey(outline: Outline, items: readonly Scope[], size: ItemSize): Frame {
  const marks = new Set<string>();
  const signs = new Set<Sign>(isClosed(outline.stream.html) ? ["closed"] : []);
  // A list shows as a kind of tag that comes again and again, an item's length apart.
  const lists = new Map<string, { tag: number; text: number; run: number }>();
  const isNear = (a: number, b: number): boolean => a <= b * LOOKALIKE_FACTOR && b <= a * LOOKALIKE_FACTOR;
  let text = 0;
  let lookalikes = 0;
  let listEnd = 0;
  for (let tag = 0, item = items.length > 1 ? 0 : 1; tag < outline.closers[0]!; tag++) {
    while (item < items.length && items[item]!.end <= tag) item++;
    if (item < items.length && items[item]!.start <= tag) continue;
    if (tag > 0 && outline.parents[tag] !== NONE) {
      const kind = kindOfTag(outline, tag);
      if (!kind.endsWith(" ")) marks.add(kind);
      if (kind.startsWith("input ") && /password/i.test(outline.attribute(tag, "type") ?? "")) signs.add("password");
      const place = `${outline.stream.name(outline.parents[tag]!).text} ${kind}`;
      const last = lists.get(place);
      const fits = last && isNear(tag - last.tag, size.tags) && isNear(text - last.text, size.text);
      const run = fits ? last.run + 1 : Math.max(1, (last?.run ?? 0) - 1);
      lists.set(place, { tag, text, run });
      lookalikes = Math.max(lookalikes, run);
      if (run >= MIN_LIST && fits) listEnd = tag + size.tags;
    }
    const piece = plainPiece(outline, tag);
    text += piece.length;
    if (piece === "" || piece.length > MAX_NOTICE) continue;
    if (/^\D{3,}$/.test(piece)) marks.add(piece);
    // What an entry of a list says is not said of the page.
    for (const [sign, pattern] of notices) if (tag >= listEnd && pattern.test(piece)) signs.add(sign);
  }
  return { marks: Array.from(marks, shortHash), lookalikes, signs: [...signs], text };
}
