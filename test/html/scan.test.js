import fc from "fast-check";
import { Tokenizer, TokenizerMode } from "parse5";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { outlineOf } from "../../dist/src/html/scan.js";
import { findAttribute } from "../../dist/templates/attributes.js";
import { decodeHTMLAttribute } from "../../dist/templates/entities.js";
import { asciiLowerCase } from "../../dist/templates/tag-names.js";
import { sloppyHtml } from "../support/arbitraries.js";
import { seeded } from "../support/helpers.js";

function ourTags(html) {
  const { stream } = outlineOf(html);
  return stream.names.flatMap(({ text }, tag) => {
    if (text === "") return [];
    const attributes = new Map();
    if (!stream.isEndTag(tag)) {
      findAttribute(html, stream.starts[tag], (name, value) => {
        if (!attributes.has(asciiLowerCase(name))) attributes.set(asciiLowerCase(name), decodeHTMLAttribute(value));
        return false;
      });
    }
    return { name: text, start: stream.starts[tag], end: stream.ends[tag], attributes: [...attributes] };
  });
}

/** parse5's tokenizer, switched to raw text where its tree builder would switch it. */
function theirTags(html) {
  const tags = [];
  const add = ({ tagName, location }, attributes) =>
    tags.push({ name: tagName, start: location.startOffset, end: location.endOffset, attributes });
  const ignore = () => {};
  const tokenizer = new Tokenizer(
    { sourceCodeLocationInfo: true },
    {
      onStartTag(tag) {
        add(
          tag,
          tag.attrs.map(({ name, value }) => [name, value]),
        );
        if (tag.tagName === "script") tokenizer.state = TokenizerMode.SCRIPT_DATA;
        else if (/^(?:style|noscript|iframe|xmp|noembed|noframes|textarea)$/.test(tag.tagName))
          tokenizer.state = TokenizerMode.RAWTEXT;
      },
      onEndTag: (tag) => add(tag, []),
      ...Object.fromEntries(
        ["onComment", "onDoctype", "onEof", "onCharacter", "onNullCharacter", "onWhitespaceCharacter"].map((name) => [
          name,
          ignore,
        ]),
      ),
    },
  );
  tokenizer.write(html, true);
  return tags;
}

/** The characters that decide where a tag ends, in any order. */
const punctuation = fc
  .array(fc.constantFrom("<a ", "<é", "<aé", ">", '"', '"', "'", "=", '="', " ", "/", "b"), {
    maxLength: 30,
    size: "max",
  })
  .map((parts) => parts.join(""));

/** The same for comments. */
const dashes = fc
  .array(fc.constantFrom("<!--", "<!", "-", "--", "!", ">", "<a>"), { maxLength: 12, size: "max" })
  .map((parts) => parts.join(""));

test("finds the tags and attributes that parse5 does", () => {
  const property = fc.property(fc.oneof(sloppyHtml, punctuation, dashes), (page) => {
    const html = page.replaceAll("\0", "");
    const [ours, theirs] = [ourTags(html), theirTags(html)];
    const isCutOff = ours.at(-1)?.end === html.length && theirs.at(-1)?.end !== html.length;
    assert.equal(isCutOff ? ours.slice(0, -1) : ours, theirs);
  });
  fc.assert(property, seeded(4500));
});

test("keeps every tag of a page with more tags and names than usual, while later pages are read", () => {
  const names = Array.from({ length: 70_000 }, (_, at) => `x${at % 3000}`);
  const pages = [["i", "b"], names, ["u", "x7"]];
  const outlines = pages.map((page) => outlineOf(page.map((name) => `<${name.toUpperCase()}>`).join("")));
  for (const [index, { stream }] of outlines.entries()) {
    assert.is(stream.names.map(({ text }) => text).join(" "), ` ${pages[index].join(" ")}`);
    assert.is(stream.ends.at(-1), stream.html.length);
  }
});

// docs/html.md lists these differences from a browser.

test("keeps a tag that the end of the page cuts off", () => {
  assert.equal(
    ourTags('<a href="/x').map(({ attributes }) => attributes),
    [[["href", "/x"]]],
  );
});

test("keeps NUL and CR in an attribute as written", () => {
  assert.equal(ourTags('<a title="a\0\r">')[0].attributes, [["title", "a\0\r"]]);
});

test("reads markup inside title and plaintext, and CDATA as a comment", () => {
  const html = "<title><b></title><plaintext><i><svg><![CDATA[ > <u> ]]>";
  assert.equal(
    ourTags(html).map(({ name }) => name),
    ["title", "b", "title", "plaintext", "i", "svg", "u"],
  );
});

test.run();
