import { parse, serialize } from "parse5";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodePage, learn, load, parseGrammar, printGrammar } from "pagegram";

const boats = ["Tern", "Salt & Spray", "Petrel", "Auk"].map((name, at) => ({ name, url: `/boat?id=${at}&v=1` }));
const rows = boats.map(({ name, url }) => `<TR CLASS='boat'><TD><A HREF=${url}>${name}</A><TD>In port`);
const source = `<TITLE>Harbour</TITLE><H1>Boats</H1><TABLE>${rows.join("\n")}</TABLE>`;
/** A browser adds tbody and end tags, and writes names, quotes and entities its own way. */
const dom = serialize(parse(source));

test("a page's source and its DOM read alike, whichever was learned from", async () => {
  for (const learnedFrom of [source, dom]) {
    const parser = await load((await learn(learnedFrom, { examples: boats[1] })).grammar);
    for (const { records, problems } of [source, dom].map((html) => parser.read(html)))
      assert.equal({ records, problems }, { records: boats, problems: [] });
  }
});

test("a grammar that was saved on Windows is the same grammar", async () => {
  const text = printGrammar((await learn(source, { examples: boats[1] })).grammar);
  const saved = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  for (const read of [saved, decodePage(Buffer.from(saved)), decodePage(Buffer.from(saved, "utf16le"))])
    assert.is(printGrammar(parseGrammar(read)), text);
});

test.run();
