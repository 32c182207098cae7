import { BANG, GREATER_THAN, LESS_THAN, QUESTION_MARK, SLASH, codeAt, endOfName, isLetter } from "./characters.js";
import { type TagLists, USUAL_TAGS, copied, shortened, tagLists } from "./tag-lists.js";
import { type TagNames, Trait } from "./tag-names.js";
import { endOfAttributes, endOfComment, endOfRawText, nextOf } from "./tokens.js";

/** The kind of a comment, and of the page itself. */
export const COMMENT = 0;

/** The start of a page may be far denser than the rest. */
const MAX_GROWTH = 128;

const usualTagLists = tagLists(USUAL_TAGS);

/**
 * The starts, ends and kinds of a page's tags. Up to `USUAL_TAGS`, they hold only until the next call.
 * A parser spends much of its time in this loop.
 */
export function findTags(html: string, dictionary: TagNames): TagLists {
  const { trie, byId } = dictionary;
  let [starts, ends, kinds] = usualTagLists;
  let count = 1;
  let apostrophe = -1;
  for (let at = 0; codeAt(html, at) === LESS_THAN || (at = html.indexOf("<", at)) >= 0;) {
    if (count === kinds.length) [starts, ends, kinds] = copied([starts, ends, kinds], roomFor(count, at / html.length));
    const start = (starts[count] = at);
    let code;
    let slot = 0;
    do code = codeAt(html, ++at);
    while (code < 128 && (slot = trie[(slot << 7) | code]!) > 0);

    let kind = 0 - slot;
    if (slot >= 0) {
      // This is no tag, or one that the trie has yet to learn.
      code = codeAt(html, (at = start + 1));
      if (!isLetter(code === SLASH ? codeAt(html, at + 1) : code)) {
        if (code !== SLASH && code !== BANG && code !== QUESTION_MARK) continue;
        kinds[count] = COMMENT;
        ends[count++] = at = endOfComment(html, start);
        continue;
      }
      code = codeAt(html, (at = endOfName(html, at + 1)));
      kind = dictionary.learn(html.slice(start + 1, at), code);
    }
    if (code !== GREATER_THAN) {
      if (apostrophe < start) apostrophe = nextOf("'", html, start);
      at = endOfAttributes(html, at, apostrophe);
    }
    if (at < html.length) at++;
    kinds[count] = kind;
    ends[count++] = at;
    const name = byId[kind >> 1]!;
    if (name.traits & Trait.rawText && !(kind & 1)) at = endOfRawText(html, at, name.text);
  }
  return shortened([starts, ends, kinds], count);
}

/** Twice the tags to expect, when a `share` of the page has had `count`. Room that is never used takes no memory. */
function roomFor(count: number, share: number): number {
  return Math.ceil(2 * count * Math.min(1 / share, MAX_GROWTH));
}
