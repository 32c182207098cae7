import type { Part, StrictGrammar, Token } from "../../grammar/grammar.js";
import type { Span } from "../labels/marks.js";
import type { Sighting, Task } from "../labels/task.js";
import { abstract } from "./abstract.js";
import { slotsOf } from "./edit-distance.js";
import { type Stretch, findNextItem } from "./find-next-item.js";
import { incorporateItem } from "./incorporate-item.js";
import { initialize } from "./initialize.js";
import { grammarWholePage } from "./whole-page.js";

export interface WrapperOptions {
  /** How many tokens all items have in common at their begin, and at their end. The default is 1. */
  readonly separatorLength?: number | undefined;
  /** The distance from the grammar that an item may have at first. The default is half the labelled item's tokens. */
  readonly highDistance?: number | undefined;
  /** How much further an item may be than the furthest so far. The default is a quarter of those tokens. */
  readonly variation?: number | undefined;
}

/**
 * The wrapper generator of Chidlovskii, Ragetli and de Rijke, "Automatic Wrapper Generation for Web
 * Search Engines", Figure 4. Its sixth step, translate, is `compile`.
 */
export function generateWrapper(
  sighting: Sighting,
  label: Span,
  fields: Task["fields"],
  options: WrapperOptions,
): StrictGrammar {
  const located = abstract(sighting.page);
  const page = located.map(({ token }) => token);
  const first = initialize(located, label, sighting);
  const { separatorLength = 1, variation = Math.ceil(first.item.length / 4) } = options;
  let { highDistance = Math.ceil(first.item.length / 2) } = options;
  let grammar: readonly Part[] = first.item;

  /** Finds and incorporates the items below the labelled one, on a page as given. */
  const itemsBelow = (
    tokens: readonly Token[],
    labelled: Stretch,
    orient: <T>(things: readonly T[]) => readonly T[],
  ): Stretch[] => {
    const own = tokens.slice(labelled.begin, labelled.end);
    const separators = { opening: own.slice(0, separatorLength), closing: own.slice(-separatorLength) };
    const items: Stretch[] = [];
    for (;;) {
      const from = (items.at(-1) ?? labelled).end;
      const item = findNextItem(
        tokens,
        orient(slotsOf(grammar).map(({ token }) => token)),
        separators,
        from,
        highDistance + variation,
      );
      if (!item) return items;
      grammar = incorporateItem(grammar, orient(tokens.slice(item.begin, item.end)));
      highDistance = Math.max(highDistance, item.distance);
      items.push(item);
    }
  };

  // The paper labels the first item. Where another is labelled, those above it are found on the page read backwards.
  const mirrored = ({ begin, end }: Stretch): Stretch => ({ begin: page.length - end, end: page.length - begin });
  const below = itemsBelow(page, first, (things) => things);
  const above = itemsBelow(page.toReversed(), mirrored(first), (things) => things.toReversed()).map(mirrored);
  return grammarWholePage(page, grammar, [...above.toReversed(), first, ...below], fields);
}
