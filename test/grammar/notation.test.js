import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseGrammar, printGrammar } from "pagegram";
import { knowingGrammar } from "../support/arbitraries.js";
import { seeded } from "../support/helpers.js";

const canonical = `pagegram 1
skip to <div #results>
item <div .result>
  title     <h3> <a>  text
        or  <h4>  text
  year?     <div .byline>  text after ", " before " -"
  authors*  <a .author>  text
trash <div .sponsored>
`;

test("parse undoes print", () => {
  fc.assert(
    fc.property(knowingGrammar, (grammar) => assert.equal(parseGrammar(printGrammar(grammar)), grammar)),
    seeded(500),
  );
});

test("only a grammar that needs format 2 is printed as one", () => {
  const stated = `${canonical}empty when "No results"\n`;
  assert.is(printGrammar(parseGrammar(stated)), stated.replace("pagegram 1", "pagegram 2"));
  assert.is(printGrammar(parseGrammar(canonical.replace("pagegram 1", "pagegram 2"))), canonical);
});

test("print is canonical", () => {
  assert.is(printGrammar(parseGrammar(canonical)), canonical);
});

test("a BOM, CRLF, tabs, comments, capitals and a missing last line end change nothing", () => {
  const typed = canonical
    .replace("item <div", "\n# The results\nITEM <DIV")
    .replaceAll("  ", "\t")
    .replace("text\n", "Text # the name\n")
    .trim();
  const { comments, ...rules } = parseGrammar(`\ufeff${typed.replaceAll("\n", " \r\n")}`);
  assert.equal([rules, comments.length], [parseGrammar(canonical), 2]);
});

test("an error shows the file, line, column and a caret", () => {
  const pattern = /^shop\.pgram:3:14: Expected .* but "t" found\.\n {4}title <h3> txt\n {15}\^$/;
  assert.throws(
    () => parseGrammar("pagegram 1\nitem <li>\n  title <h3> txt\n", "shop.pgram"),
    (error) => pattern.test(error.message),
  );
});

for (const [fault, text, message] of [
  ["a later format", "pagegram 3\nwhatever", /1:10: This is format 3.*Upgrade pagegram/],
  ["a later format with a BOM and CRLF", "\ufeffpagegram 10 strict\r\nwhatever", /This is format 10.*Upgrade pagegram/],
  ["a field named twice", "pagegram 1\nitem <li>\n a text\n a text", /4:1: There is already a field named "a"/],
  ["an item that could be empty", "pagegram 1 strict\nitem [a=text]\n a", /could be empty/],
  ["a repetition of nothing", "pagegram 1 strict\nitem a=text ()*\n a", /2:14/],
  ["a repetition of options", "pagegram 1 strict\nitem a=text ([<b>])*\n a", /2:14/],
  ["an undeclared field", "pagegram 1 strict\nitem a=text <a b=@href>\n a", /"b" needs a line of its own/],
  ["a page given as the grammar", "<!doctype html>", /1:1: Expected .*"pagegram"/],
]) {
  test(`refuses ${fault}`, () => assert.throws(() => parseGrammar(text), message));
}

test.run();
