import { squeeze } from "../../labels/matching.js";
import type { Stretch } from "../alignment.js";
import type { Find } from "./finds.js";

/** Where a value itself stands, whatever element around it some reading took it from. */
export interface Core {
  readonly stretch: Stretch;
  /** The innermost element that holds it, and a few around that. */
  readonly lineage: readonly number[];
}

/** A value is looked for this many tags into what a reading took. */
const CORE_REACH = 150;
const CORE_DEPTH = 3;

export function coreOf(find: Find): Core {
  const { page, start } = find.item;
  const { holder, stretch } = placeOf(find);
  return { stretch, lineage: page.lineage(holder, holder < start ? 1 : start).slice(0, CORE_DEPTH) };
}

function placeOf({ item: { page, end }, element, take, values }: Find): { holder: number; stretch: Stretch } {
  const { owners, closers } = page.outline;
  const closer = page.outline.tagAfter(element);
  if (take.startsWith("@")) {
    const isLeaf = /^(?:a|img)$/.test(page.nameOf(element));
    return { holder: element, stretch: [2 * element, isLeaf ? 2 * element : 2 * closer - 1] };
  }
  const wanted = squeeze(values[0]!);
  const from = take === "next text" ? closers[element]! : element;
  const offsets: number[] = [];
  let text = "";
  for (let tag = from; tag < Math.min(Math.max(end, closer), from + CORE_REACH); tag++) {
    offsets.push(text.length);
    if (page.piece(tag) === "") continue;
    text += page.piece(tag).replaceAll(" ", "");
    const start = text.length < wanted.length ? -1 : text.indexOf(wanted);
    if (start < 0) continue;
    const first = from + offsets.findLastIndex((offset) => offset <= start);
    let holder = owners[first]!;
    while (holder > 0 && closers[holder]! <= tag) holder = page.parentOf(holder);
    return { holder, stretch: [2 * first + 1, 2 * tag + 1] };
  }
  return { holder: element, stretch: [2 * element + 1, 2 * closer - 1] };
}
