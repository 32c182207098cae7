import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseGrammar, printGrammar } from "pagegram";
import { root, seeded } from "../support/helpers.js";

test("a comment above or beside any line is printed where it stood", () => {
  for (const name of ["general", "strict"]) {
    const stored = readFileSync(join(root, `test/grammar/format-2/${name}.pgram`), "utf8");
    const lines = printGrammar(parseGrammar(stored)).split("\n");
    const notes = fc.array(fc.tuple(fc.boolean(), fc.boolean()), { minLength: lines.length, maxLength: lines.length });
    fc.assert(
      fc.property(notes, fc.constantFrom("\n", "\r\n", "\r"), (marks, end) => {
        const noted = lines.flatMap((line, at) => {
          const [above, beside] = line === "" ? [] : marks[at];
          const indent = line.startsWith(" ") ? "  " : "";
          return [...(above ? [`${indent}# above "${at}`] : []), beside ? `${line}  # <a #${at}>` : line];
        });
        assert.is(printGrammar(parseGrammar(`\ufeff${noted.join(end)}`)), noted.join("\n"));
      }),
      seeded(20),
    );
  }
});

test("a comment outlasts its line and its rule, and cannot steer a terminal", () => {
  const grammar = parseGrammar(
    "pagegram 1\nitem <li>\n a text\n or html # Old pages\ntrash <p> # Ads\u001b\n# The end",
  );
  const fields = [{ ...grammar.fields[0], readings: grammar.fields[0].readings.slice(0, 1) }];
  assert.is(
    printGrammar({ ...grammar, fields, trash: [] }),
    "pagegram 1\nitem <li>\n  # Old pages\n  a  text\n# Ads\\u001b\n# The end\n",
  );
});

test.run();
