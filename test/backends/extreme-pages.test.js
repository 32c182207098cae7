// Nothing here is timed: at these sizes, quadratic work would not end and recursion would overflow the stack.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { load, parseGrammar } from "pagegram";

const grammars = {
  general: "pagegram 1\nitem <li .book>\n title? <b> nth 1 text",
  strict: "pagegram 1 strict\nitem <li> <b> title=text </b> </li>\n title",
};
const item = '<li class="book"><b>Tides</b></li>';

/** Each follows one item, and holds no other. `scale` is 1 for the full size. */
const endings = {
  "an unterminated comment": (scale) => `<!--${`- -- ${item}`.repeat(50_000 * scale)}`,
  "comments that each start in the last": (scale) => "<!-- ".repeat(400_000 * scale),
  "an unterminated quote": (scale) => `<li title="${"<b>x</b> ".repeat(200_000 * scale)}`,
  "tags with a quote that opens nothing": (scale) => `<li a"><li a'>`.repeat(100_000 * scale),
  "an unterminated script": (scale) => `<script>${"<!-- <script> </scrip ".repeat(100_000 * scale)}`,
  "400,000 unclosed tags": (scale) => "<div><b>".repeat(200_000 * scale),
  "400,000 end tags that fit nothing": (scale) => `<i><div>${"<u>".repeat(1000)}${"</i></p>".repeat(200_000 * scale)}`,
  "a tag with a million attributes": (scale) => `<li ${`a b='>' c="" d=e `.repeat(250_000 * scale)}class=books>`,
  "100,000 tag names": (scale) => Array.from({ length: 100_000 * scale }, (_, at) => `<x${at}>`).join(""),
  "a million stray brackets": (scale) => "<".repeat(1_000_000 * scale),
};

// The slower back ends get smaller pages, which still nest far deeper than a stack could.
for (const [target, scale] of Object.entries({ ts: 1, peggy: 0.25, ohm: 0.025 })) {
  for (const [kind, source] of Object.entries(grammars)) {
    test(`${target} reads extreme pages with a ${kind} grammar`, async () => {
      const { parse } = await load(parseGrammar(source), { target });
      for (const [name, ending] of Object.entries(endings)) {
        assert.equal(parse(item + ending(scale)), [{ title: "Tides" }], name);
      }
    });
  }
}

test.run();
