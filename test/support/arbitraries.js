import fc from "fast-check";

const { array, constant, constantFrom, oneof, option, record, tuple } = fc;
const joined = (...parts) => tuple(...parts).map((texts) => texts.join(""));
const some = (part, maxLength) => array(part, { maxLength, size: "max" }).map((texts) => texts.join(""));

// Few names and values, so that random grammars find something on random pages.
const names = ["div", "p", "a", "li", "b", "td", "tr", "table", "link", "br"];
const words = ["x", "xy", "y-1", "😀", "a>b", "it's", 'q"', "{", "*/"];
const texts = [
  "one",
  " Price: 12.50 ",
  "a, b, c",
  "&amp;&nbsp;",
  "😀",
  " ",
  "\n",
  "1 < 2",
  "<3",
  "Size",
  "\u2028",
  "--",
  "\0",
];

const space = constantFrom(" ", "  ", "\n", "\t", "/", " / ");
const value = array(constantFrom(...words), { maxLength: 3 }).map((parts) => parts.join(" "));
const attribute = joined(
  space,
  constantFrom("class", "class", "CLASS", "id", "href", "classy", "data-x", "=", '"'),
  oneof(
    constant(""),
    joined(
      constantFrom("=", "=", " = "),
      oneof(
        value.map((text) => `"${text}"`),
        value.map((text) => `'${text}'`),
        value,
      ),
    ),
  ),
);
const name = oneof(
  { weight: 6, arbitrary: constantFrom(...names) },
  constantFrom("DIV", "A", "lin\u212a", "d\u0131v", "divx", "ul", "tbody"),
);
const startTag = joined(constant("<"), name, some(attribute, 3), constantFrom(">", ">", "/>", " >"));
const endTag = joined(constant("</"), name, constantFrom(">", ">", " x='>'>"));
const fake = constantFrom(
  '<div class="x">fake</div>',
  "<!--",
  "-->",
  "<script>",
  "</scripty>",
  "</SCRIPT ",
  "-",
  "<!-->",
  "a",
);
const comment = oneof(
  joined(constant("<!--"), some(fake, 2), constantFrom("-->", "--!>", "->")),
  constantFrom("<!doctype html>", "<?x?>", "</>", "</ p>"),
);
const rawText = constantFrom("script", "SCRIPT", "style", "noscript", "textarea", "iframe", "xmp", "\u017fcript").chain(
  (raw) => joined(constant(`<${raw}>`), some(fake, 4), constant(`</${raw}>`)),
);
const weighted = (weight, arbitrary) => ({ weight, arbitrary });
const token = oneof(weighted(6, startTag), weighted(3, endTag), weighted(5, constantFrom(...texts)), comment, rawText);

/** Sloppy HTML, which may nest deeply and may be cut off anywhere. */
export const sloppyHtml = tuple(some(token, 40), option(fc.nat(600), { freq: 2 }), constantFrom(0, 0, 0, 150)).map(
  ([html, cut, depth]) => "<div><b>".repeat(depth) + html.slice(0, cut ?? undefined),
);

const awkward = [
  "__proto__",
  "constructor",
  "end",
  "Title",
  "item",
  "empty",
  "drift",
  "a b",
  'q"',
  "*/",
  "\u2028",
  "名前",
  "}",
  "${x}",
  "\\",
  "9",
];
const fieldNames = fc.uniqueArray(constantFrom("title", "url", ...awkward), { minLength: 1, maxLength: 3 });
const count = constantFrom("one", "optional", "optional", "list");
const pattern = constantFrom(
  ",",
  "Price:",
  "Size",
  "{number}",
  "{word}",
  "{any}",
  "{break}",
  " ",
  "😀",
  "(",
  "\u2028",
  '"',
  "}",
);

const attributeTest = oneof(
  record({ attribute: constant("class"), match: constantFrom("word", "stem"), value: constantFrom(...words) }),
  record({
    attribute: constantFrom("id", "href", "class"),
    match: constantFrom("equals", "prefix", "contains"),
    value: constantFrom(...words, "x xy"),
  }),
  record({ attribute: constantFrom("id", "href", "data-x"), match: constant("present") }),
);
const mostlyNone = (part, maxLength) => oneof(weighted(2, constant([])), array(part, { maxLength }));
const tagTest = record({ name: constantFrom(...names), attributes: mostlyNone(attributeTest, 2) });
const position = constantFrom(1, 2, -1);
const { path } = fc.letrec((tie) => ({
  filter: oneof(
    { maxDepth: 1 },
    record({ kind: constant("nth"), position }),
    record({ kind: constantFrom("says", "follows", "under"), label: pattern }),
    record({ kind: constantFrom("has", "lacks"), path: tie("path") }),
  ),
  path: array(
    record({
      axis: constantFrom("inside", "inside", "inside", "child", "next"),
      landmark: tagTest,
      filters: mostlyNone(tie("filter"), 1),
    }),
    { minLength: 1, maxLength: 2 },
  ),
}));
const cut = oneof(
  record(
    {
      kind: constantFrom("after", "before", "from", "through", "find"),
      pattern,
      last: constant(true),
      optional: constant(true),
    },
    { requiredKeys: ["kind", "pattern"] },
  ),
  record({ kind: constant("split"), pattern }),
  record({ kind: constantFrom("decoded", "link") }),
);
const cuts = mostlyNone(cut, 2);
const take = constantFrom("text", "text", "own text", "next text", "html", "@href", "@class");
const reading = oneof(
  weighted(
    3,
    record(
      { from: constantFrom("item", "item", "above", "page"), path, pick: position, take, cuts },
      { requiredKeys: ["from", "path", "take", "cuts"] },
    ),
  ),
  record({ from: constant("item"), path: constant([]), take, cuts }),
  record({ from: constant("run"), path: constant([]), take: constantFrom("text", "own text"), cuts }),
);
const readings = array(reading, { minLength: 1, maxLength: 2 });
const rarely = (part) => oneof(weighted(5, constant([])), part);

export const generalGrammar = record({
  kind: constant("general"),
  topSkip: rarely(path),
  item: oneof(record({ path: constant([]), run: constant(false) }), weighted(3, record({ path, run: fc.boolean() }))),
  fields: fieldNames.chain((all) => tuple(...all.map((one) => record({ name: constant(one), count, readings })))),
  trash: rarely(array(path, { maxLength: 2 })),
  next: rarely(readings),
});

export const strictGrammar = fieldNames.chain((all) => {
  const field = constantFrom(...all);
  const tokenOf = (labelled) =>
    oneof(
      record({
        kind: constant("start"),
        name: constantFrom("div", "a", "b"),
        captures: labelled ? array(record({ field, attribute: constant("href") }), { maxLength: 1 }) : constant([]),
      }),
      record({ kind: constant("end"), name: constantFrom("div", "a") }),
      record({ kind: constant("text"), ...(labelled && { field }) }, { requiredKeys: ["kind"] }),
    );
  const groups = (labelled) =>
    array(
      record({
        kind: constantFrom("optional", "repeated"),
        tokens: array(tokenOf(labelled), { minLength: 1, maxLength: 2 }),
      }),
      { maxLength: 3 },
    );
  return record({
    kind: constant("strict"),
    topSkip: rarely(array(tokenOf(false), { maxLength: 2 })),
    item: tuple(groups(true), tokenOf(true), groups(true)).map((parts) => parts.flat()),
    fields: tuple(...all.map((one) => record({ name: constant(one), count }))),
    trash: groups(false),
  });
});

const hash = constantFrom("0000", "text", "a1b2", "zzzz");
const hashes = array(hash, { maxLength: 3 });
const percentage = fc.nat(100);
const fieldBaseline = record(
  {
    name: constantFrom("title", "field", "items", ...awkward),
    filled: percentage,
    values: record({
      distinct: percentage,
      length: tuple(fc.nat(9), fc.nat(999)),
      shapes: fc.dictionary(constantFrom("link", "money", "date", "number", "mixed", "words"), percentage, {
        minKeys: 1,
      }),
    }),
    form: constantFrom("£9.9", '"a"'),
    at: constantFrom(1, 160),
    rule: hash,
    cues: hashes,
  },
  { requiredKeys: ["name", "filled", "rule", "cues"] },
);
const frame = record({
  marks: hashes,
  lookalikes: fc.nat(9),
  text: fc.nat(999),
  signs: fc.subarray(["closed", "loading", "nothing", "password", "refusal"]),
});
const baseline = record(
  {
    items: constantFrom(1, 30),
    size: record({ tags: fc.nat(9), text: fc.nat(30) }),
    item: array(constantFrom("", "text", "a.b", ...names)),
    cues: hashes,
    markup: hashes,
    frame,
    next: hash,
    fields: array(fieldBaseline, { maxLength: 3 }),
  },
  { requiredKeys: ["items", "size", "item", "cues", "markup", "frame", "fields"] },
);
const knowledge = record({ empty: array(pattern, { minLength: 1, maxLength: 2 }), baseline }, { requiredKeys: [] });

/** fast-check may make objects without a prototype, which no parser does. */
const plain = (grammar) => JSON.parse(JSON.stringify(grammar));

export const anyGrammar = oneof(weighted(2, generalGrammar), strictGrammar).map(plain);

/** A grammar that may also state what means no results, and have a drift baseline. */
export const knowingGrammar = tuple(anyGrammar, knowledge).map(([rules, known]) => plain({ ...rules, ...known }));
