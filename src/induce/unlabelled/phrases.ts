import { Trait } from "../../../templates/tag-names.js";
import { textBetween } from "../../../templates/text.js";
import type { SamplePage } from "../sample-page.js";

/** The text after the tags from `first` to `last`, all of it within `holder`. */
interface Stretch {
  first: number;
  last: number;
  holder: number;
}

export interface Phrase extends Readonly<Stretch> {
  readonly text: string;
}

/** An element of more tags is never read as a whole. */
const MAX_SMALL_TAGS = 16;
/** A link with this much text around it is part of a sentence. */
const MIN_SENTENCE_LENGTH = 60;

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
const wordsOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, "");

/** Text is one phrase up to a line break or a link's edge, with whatever is stressed in its midst. */
export function phrasesOf(page: SamplePage): Phrase[] {
  const { owners, closers, stream } = page.outline;
  const stretches: Stretch[] = [];
  let lineStart = 0;
  let sentenceEnd = 0;
  for (let tag = 0; tag < page.whole.end; tag++) {
    const { text: name, traits } = stream.names[tag]!;
    if (name === "a" && isInSentence(page, tag)) sentenceEnd = closers[tag]!;
    if (traits & Trait.breaksLine || (name === "a" && tag > sentenceEnd)) lineStart = stretches.length;
    const isAmount = isSpreadAmount(page, tag);
    if (!isAmount && !hasWords(page.piece(tag))) continue;
    const next = { first: tag, last: isAmount ? closers[tag]! - 1 : tag, holder: owners[tag]! };
    while (stretches.length > lineStart && stretches.at(-1)!.holder >= next.holder) next.first = stretches.pop()!.first;
    const open = stretches.length > lineStart ? stretches.at(-1) : undefined;
    if (open && tag < closers[open.holder]!) open.last = next.last;
    else stretches.push(next);
    tag = next.last;
  }
  return stretches.map((stretch) => ({ ...stretch, text: textOf(page, stretch) }));
}

function isSmall(page: SamplePage, element: number): boolean {
  return page.isElement(element) && page.outline.closers[element]! - element <= MAX_SMALL_TAGS;
}

/** Signs at its edges belong to a phrase if its element holds nothing else. */
function textOf(page: SamplePage, { first, last, holder }: Stretch): string {
  const text = textBetween(page.outline, first, last + 1);
  return isSmall(page, holder) && wordsOf(page.text(holder)) === wordsOf(text) ? page.text(holder) : text;
}

function isInSentence(page: SamplePage, link: number): boolean {
  if (!page.isElement(link) || page.outline.closers[link] === page.whole.end) return false;
  const [before, after] = [page.piece(link - 1), page.piece(page.outline.closers[link]!)];
  return /\p{L},?$/u.test(before) && after !== "" && before.length + after.length >= MIN_SENTENCE_LENGTH;
}

/** Shops put a price's sign, units and cents each in an element of its own. */
function isSpreadAmount(page: SamplePage, element: number): boolean {
  return (
    isSmall(page, element) &&
    page.outline.closers[element]! > element + 1 &&
    /^(?:\p{Sc} ?[\d.,]+|[\d.,]+ ?\p{Sc})$/u.test(page.text(element))
  );
}
