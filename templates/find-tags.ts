import { BANG, GREATER_THAN, LESS_THAN, QUESTION_MARK, SLASH, codeAt, isLetter } from "./characters.js";
import { type TagNames, Trait } from "./tag-names.js";
import { endOfComment, endOfRawText, endOfTag, nextOf } from "./tokens.js";

/** The kind of a comment, and of the page itself. */
export const COMMENT = 0;

type ThreeLists = [Int32Array, Int32Array, Int32Array];

/** Nearly all pages have fewer tags, and are read into the same lists, which saves guessing a size for each. */
const USUAL_TAGS = 16_384;
const usualLists = threeLists(USUAL_TAGS);

/** The starts, ends and kinds of a page's tags. A parser spends a third of its time in this loop. */
export function findTags(html: string, dictionary: TagNames): ThreeLists {
  const { trie, byId } = dictionary;
  let [starts, ends, kinds] = usualLists;
  let count = 1;
  let apostrophe = -1;
  for (let at = 0; codeAt(html, at) === LESS_THAN || (at = html.indexOf("<", at)) >= 0;) {
    // Room that is never used takes no memory.
    if (count === kinds.length) [starts, ends, kinds] = copied([starts, ends, kinds], count, count * 4);
    const start = (starts[count] = at);
    let code = codeAt(html, ++at);
    const isEndTag = code === SLASH;
    if (isEndTag) code = codeAt(html, ++at);
    if (!isLetter(code)) {
      if (!isEndTag && code !== BANG && code !== QUESTION_MARK) continue;
      kinds[count] = COMMENT;
      ends[count++] = at = endOfComment(html, start);
      continue;
    }

    const nameStart = at;
    let slot = 0;
    while (code < 128 && (slot = trie[slot * 128 + code]!) > 0) code = codeAt(html, ++at);
    const name = slot < 0 ? byId[-slot]! : dictionary.at(html, nameStart);
    if (slot < 0 && code === GREATER_THAN && at < html.length) at++;
    else {
      if (apostrophe < start) apostrophe = nextOf("'", html, start);
      at = endOfTag(html, nameStart + name.text.length, apostrophe);
    }
    kinds[count] = name.id * 2 + (isEndTag ? 1 : 0);
    ends[count++] = at;
    if (!isEndTag && name.traits & Trait.rawText) at = endOfRawText(html, at, name.text);
  }
  if (kinds === usualLists[2]) return copied(usualLists, count, count);
  return [starts.subarray(0, count), ends.subarray(0, count), kinds.subarray(0, count)];
}

/** They share a buffer, since to get one takes as long as to read twenty tags. */
export function threeLists(length: number): ThreeLists {
  const buffer = new ArrayBuffer(length * 12);
  return [
    new Int32Array(buffer, 0, length),
    new Int32Array(buffer, length * 4, length),
    new Int32Array(buffer, length * 8, length),
  ];
}

function copied(lists: ThreeLists, count: number, room: number): ThreeLists {
  const copies = threeLists(room);
  for (let index = 0; index < 3; index++) copies[index]!.set(lists[index]!.subarray(0, count));
  return copies;
}
