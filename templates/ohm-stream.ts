import { type Sighting, streamOf } from "./peg-stream.js";
import type { TagStream } from "./tag-stream.js";

// The little of Ohm that is used here, so that this file imports nothing from it.
interface OhmNode {
  readonly ctorName: string;
  readonly children: readonly OhmNode[];
  readonly source: { readonly startIdx: number; readonly endIdx: number };
}

interface OhmGrammar {
  match(html: string, rule: string): { failed(): boolean; readonly shortMessage?: string };
  createSemantics(): {
    addOperation(name: string, actions: Record<string, (this: OhmNode, ...children: never[]) => unknown>): Semantics;
  };
}

type Semantics = (match: unknown) => { sightings(): Sighting[] };

/** A rule named `setMark_title_a` sets the mark `title_a`. */
export const MARK_PREFIX = "setMark_";

/** Rules that hold no mark. To walk their characters would only cost time. */
const opaqueRules = new Set(["topSkipped", "skipped", "bottom", "tag", "text", "someText", "blank"]);

// A loop, since Ohm passes an action its children as arguments, and 100,000 of those overflow the stack.
function sightingsIn(root: OhmNode): Sighting[] {
  const sightings: Sighting[] = [];
  for (let pending = [root], node; (node = pending.pop());) {
    const { ctorName, source } = node;
    if (ctorName.startsWith(MARK_PREFIX)) {
      sightings.push({ start: source.startIdx, mark: ctorName.slice(MARK_PREFIX.length) });
    } else if (!opaqueRules.has(ctorName)) {
      const { children } = node;
      for (let index = children.length - 1; index >= 0; index--) pending.push(children[index]!);
    }
  }
  return sightings;
}

/** Adds the semantics to a grammar: from a page to the stream that the builder reads. */
export function ohmScanner(grammar: OhmGrammar): (html: string) => TagStream {
  const semantics = grammar.createSemantics().addOperation("sightings", {
    _nonterminal() {
      return sightingsIn(this);
    },
  });
  return (html) => {
    const match = grammar.match(html, "page");
    if (match.failed()) throw new SyntaxError(match.shortMessage);
    return streamOf(html, semantics(match).sightings());
  };
}
