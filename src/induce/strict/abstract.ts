import { Trait } from "../../../templates/tag-names.js";
import type { Token } from "../../grammar/grammar.js";
import type { SamplePage } from "../sample-page.js";

/** A token of the abstracted page, with the offsets of its source. */
export interface PageToken {
  readonly token: Token;
  readonly from: number;
  readonly to: number;
  /** The tag that it is, or for text the tag that it follows. */
  readonly tag: number;
}

/** Step 1: each tag becomes one token whatever its attributes, and all text between two tags the token `text`. */
export function abstract({ outline: { stream } }: SamplePage): PageToken[] {
  const tokens: PageToken[] = [];
  for (const [tag, name] of stream.names.entries()) {
    const [from, to] = [stream.starts[tag]!, stream.ends[tag]!];
    const isEndTag = stream.isEndTag(tag);
    if (name !== stream.nameless) {
      const token: Token = isEndTag
        ? { kind: "end", name: name.text }
        : { kind: "start", name: name.text, captures: [] };
      tokens.push({ token, from, to, tag });
    }
    // Raw text goes with its start tag, as it does in the parsers.
    if ((name.traits & Trait.rawText && !isEndTag) || !/[^\t\n\f\r ]/.test(stream.sourceAfter(tag))) continue;
    const earlier =
      tokens.at(-1)?.token.kind === "text" ? tokens.pop()! : { token: { kind: "text" } as const, from: to, tag };
    tokens.push({ ...earlier, to: stream.starts[tag + 1] ?? stream.html.length });
  }
  return tokens;
}
