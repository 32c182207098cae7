import assert from "node:assert/strict";
import fc from "fast-check";
import { PagegramError, learn, load, parseGrammar, printGrammar, targets } from "../../src/index.js";
import { pageTree } from "../../src/ontology/query/page-tree.js";
import { Query } from "../../src/ontology/query/query.js";
import { mutated } from "./mutate.js";

const item = (title: string, price: string) => `<li class="book"><a href="/b">${title}</a> <b>${price}</b></li>`;
const pageWith = (first: string) =>
  `<html><body><h1>Books</h1><ul>${first}${item("Ferry", "£7")}${item("Moss &amp; Fern", "£12")}</ul><p>End</p></body></html>`;
const page = pageWith(item("Salt Road", "£14"));
const examples = { title: "Salt Road", price: "£14" };

const markup = `< > </ /> " ' = & &#x &#0; &amp <!-- --> <![CDATA[ <? <script> </script> <textarea> <title> <svg> <table> <tr> <td> <li> </li> <p> </b> <template> \0 \r \ud800`;
const pages = mutated([page], markup.split(" "));
const learnBoth = () =>
  Promise.all([false, true].map(async (strict) => (await learn(page, { examples, strict })).grammar));

/** What the work gives, or nothing if it refuses its input properly. */
async function unlessRefused<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof PagegramError) return undefined;
    throw error;
  }
}

/** For each parser, what must hold of any input. */
export const laws = {
  async html() {
    const grammars = await learnBoth();
    const sets = await Promise.all(
      grammars.map((grammar) => Promise.all(targets.map((target) => load(grammar, { target })))),
    );
    return fc.asyncProperty(pages, async (html) => {
      for (const parsers of sets) {
        const [first, ...others] = parsers.map(({ read }) => read(html));
        for (const other of others) assert.deepEqual(other, first);
      }
    });
  },

  async labels() {
    const marked = mutated(
      [pageWith(`^BEGIN^${item("^TITLE^Salt Road^^", "^PRICE^£14^^")}^END^`)],
      ["^", "^^", "^BEGIN^", "^END^", "^TITLE^", "^X^", ...markup.split(" ")],
    );
    const value = mutated(["Salt Road", "£14", "/b", "Ferry"], [" ", "\n", "&amp;", "…"]);
    const name = fc.constantFrom("title", "price", "link", "a b", "", "__proto__", "constructor", "item", "1");
    const record = fc.dictionary(name, fc.oneof(value, value, fc.array(value, { maxLength: 2 }), fc.jsonValue()), {
      maxKeys: 3,
    });
    const task = fc.oneof(
      fc.tuple(marked, fc.constant(undefined)),
      fc.tuple(pages, fc.oneof(record, fc.array(record, { maxLength: 2 }))),
    );
    return fc.asyncProperty(task, fc.boolean(), async ([html, given], strict) => {
      // The examples may have any shape, as those from a file do.
      const learned = await unlessRefused(() => learn(html, given ? { examples: given as never, strict } : { strict }));
      if (learned) parseGrammar(printGrammar(learned.grammar));
    });
  },

  async pgram() {
    const sound = (await learnBoth()).map(printGrammar);
    sound.push(
      "pagegram 1\nitem <li>\n  name <a> text\n  all* <b> text\n",
      "pagegram 1\nitem page\n  all* <li> text\n",
    );
    const words = [...sound.join(" ").split(/\s+/), ...'\n"\\*?+#()[]|<>'.split(""), "\n  ", "__proto__", "\r\n"];
    return fc.asyncProperty(mutated(sound, words), async (text) => {
      const grammar = await unlessRefused(() => parseGrammar(text));
      if (!grammar) return;
      const printed = printGrammar(grammar);
      assert.equal(printGrammar(parseGrammar(printed)), printed);
      (await unlessRefused(() => load(grammar)))?.read(page);
    });
  },

  async xql() {
    const sound = [
      "//li/a",
      "//li[b = '£7']/a/@href",
      "//ul/li[0 $to$ 1]",
      "//li[index() $lt$ 2 $and$ $not$ i]",
      "//a!text()",
      "//a | //b",
    ];
    const words = `/ // . .. * @ [ ] ( ) ! ' " , -1 1e9 $any$ $all$ $or$ $ieq$ $union$ $intersect$ end() count() ancestor(ul) value() != <`;
    const tree = pageTree(page);
    return fc.asyncProperty(mutated(sound, words.split(" ")), async (text) => {
      await unlessRefused(() => Query.compile(text, "xql").run(tree.document));
    });
  },
};
