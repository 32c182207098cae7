import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import type { Token } from "../../grammar/grammar.js";
import { sortBy } from "../../collections.js";
import { type Spot, obscurity } from "../labels/spots.js";
import type { Span } from "../labels/marks.js";
import type { Sighting } from "../labels/task.js";
import type { PageToken } from "./abstract.js";
import { MAX_TOKENS, type Stretch } from "./find-next-item.js";

/** Step 2: the item grammar starts as the labelled item's tokens, each with the field that it holds. */
export function initialize(
  tokens: readonly PageToken[],
  span: Span,
  { page, spots }: Sighting,
): Stretch & { item: Token[] } {
  const begin = tokens.findIndex(({ to }) => to > span.from);
  const end = tokens.findLastIndex(({ from }) => from < span.to) + 1;
  if (end - begin > MAX_TOKENS) {
    throw new PagegramError(
      "page-too-large",
      `${page.name}: the item has ${end - begin} tokens, and a strict grammar takes ${MAX_TOKENS}. Leave out --strict.`,
    );
  }
  const own = tokens.slice(begin, end);
  const item = own.map(({ token }) => token);
  const { ends, starts } = page.outline.stream;

  const placesOf = ({ first, last, attribute }: Spot): number[] =>
    own.flatMap(({ token, from, to, tag }, at) => {
      if (attribute !== undefined) return token.kind === "start" && tag === first ? at : [];
      return token.kind === "text" && to > ends[first]! && from < (starts[last + 1] ?? Infinity) ? at : [];
    });
  const isFree = (spot: Spot): boolean => {
    const places = placesOf(spot);
    return spot.whole && places.length > 0 && places.every((at) => !("field" in item[at]!));
  };

  for (const [field, values] of spots) {
    for (const candidates of values) {
      const spot = sortBy(candidates, obscurity).find(isFree);
      if (!spot) {
        throw new PagegramError(
          "no-grammar-found",
          `${page.name}: a strict grammar takes whole texts and attributes from within the item, and ${quote(field)} is not one. Leave out --strict.`,
        );
      }
      for (const at of placesOf(spot)) {
        const token = item[at]!;
        item[at] =
          token.kind === "start"
            ? { ...token, captures: [...token.captures, { field, attribute: spot.attribute! }] }
            : { kind: "text", field };
      }
    }
  }
  return { begin, end, item };
}
