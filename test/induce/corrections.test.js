import { test } from "uvu";
import * as assert from "uvu/assert";
import { learn } from "pagegram";
import { correctionFor, describeDoubt } from "../../dist/src/cli/questions.js";
import { rejects } from "../support/helpers.js";

const list = (...items) =>
  `<h1>Tools</h1><ul>${items.map((item) => (item.startsWith("<li") ? item : `<li class="tool">${item}</li>`)).join("")}</ul>`;
const tool = (name, price) => `<h3>${name}</h3><span class="price">${price}</span>`;
const records = async (pages, options) => (await learn(pages, options)).records.flat();
const saw = { name: "Saw", price: "£12" };

test("a rejected record does not come out, nor do others of its kind", async () => {
  const lent = (name, price) => `<li class="tool lent">${tool(name, price)}</li>`;
  const page = list(
    tool("Saw", "£12"),
    lent("Plane", "£30"),
    tool("Awl", "£3"),
    lent("Vice", "£45"),
    tool("File", "£5"),
  );
  const found = await records(page, { examples: saw, rejects: { name: "Plane", price: "£30" } });
  assert.equal(
    found.map(({ name }) => name),
    ["Saw", "Awl", "File"],
  );
});

test("a second example brings in items of another kind", async () => {
  const page = list(tool("Saw", "£12"), tool("Awl", "£3"), '<li class="hire"><h3>Lathe</h3><b>£9 a day</b></li>');
  const lathe = { name: "Lathe", price: "£9 a day" };
  assert.equal(await records(page, { examples: [saw, lathe] }), [saw, { name: "Awl", price: "£3" }, lathe]);
});

test("a correction leaves the values above it as they were", async () => {
  const note = (name, kind, text) => `<h3>${name}</h3><span class="${kind}">${text}</span>`;
  const page = list(
    tool("Saw", "£12"),
    tool("Awl", "£3"),
    note("Axe", "note", "Sold out"),
    tool("File", "£5"),
    note("Vice", "offer", "Ask for a quote"),
    note("Rasp", "offer", "Half price"),
  );
  const prices = async (...examples) => (await records(page, { examples })).map(({ price }) => price);
  assert.equal(await prices(saw), ["£12", "£3", null, "£5", null, null]);
  assert.equal(await prices(saw, { name: "Vice", price: "Ask for a quote" }), [
    "£12",
    "£3",
    null,
    "£5",
    "Ask for a quote",
    "Half price",
  ]);
});

test("a heading's words may stand in one example's item by chance", async () => {
  const group = (kind, ...items) =>
    `<h2>${kind}</h2><ul>${items.map(([name, price]) => `<li><b>${name}</b> <i>${price}</i>`).join("")}</ul>`;
  const page =
    group("Saws", ["Saws for logs", "£12"], ["Fret", "£8"]) + group("Files", ["Round", "£3"], ["Flat", "£4"]);
  const examples = [
    { name: "Saws for logs", price: "£12", kind: "Saws" },
    { name: "Flat", price: "£4", kind: "Files" },
  ];
  assert.equal(
    (await records(page, { examples })).map(({ name, kind }) => [kind, name].join(": ")),
    ["Saws: Saws for logs", "Saws: Fret", "Files: Round", "Files: Flat"],
  );
});

test("every record of a page may be given, in any order", async () => {
  const shown = ["span", "b", "i", "u", "small", "tt", "var", "q"].map((tag, at) => ({
    record: { name: `Tool ${"ABCDEFGH"[at]}`, price: `£${at + 11}` },
    tag,
  }));
  const page = list(...shown.map(({ record, tag }) => `<h3>${record.name}</h3><${tag}>${record.price}</${tag}>`));
  const all = shown.map(({ record }) => record);
  for (const examples of [all, all.toReversed()]) assert.equal(await records(page, { examples }), all);
});

test("a link in an attribute of its own is marked once, though a correction adds a reading", async () => {
  const page = list(
    ...[
      ["Saw", "to"],
      ["Awl", "to"],
      ["Axe", "go"],
      ["File", "go"],
    ].map(([name, attribute]) => `<h3 data-${attribute}="/${name}">${name}</h3>`),
  );
  const examples = ["Saw", "Axe"].map((name) => ({ name, url: `/${name}` }));
  const { readings } = (await learn(page, { examples })).grammar.fields[1];
  assert.equal(
    readings.map(({ take, cuts }) => [take, ...cuts.map(({ kind }) => kind)]),
    [
      ["@data-to", "link"],
      ["@data-go", "link"],
    ],
  );
});

test("a second example does not undo the reading of images that load late", async () => {
  const items = ["saw", "awl", "file", "vice"].map((name) => ({ name, image: `/${name}.jpg` }));
  const page = list(
    ...items.map(
      ({ name, image }, at) => `<img src="${at < 2 ? image : `/blank.gif" data-src="${image}`}"><h3>${name}</h3>`,
    ),
  );
  assert.equal(await records(page, { examples: items.slice(0, 2) }), items);
});

test("null says that an item lacks a field", async () => {
  const page = list(tool("Saw", "£12"), tool("Awl", "Ask us"), tool("File", "£5"), tool("Vice", "Ask us"));
  const found = await records(page, { examples: [saw, { name: "Awl", price: null }] });
  assert.equal(
    found.map(({ price }) => price),
    ["£12", null, "£5", null],
  );
});

test("a field may be shown by a later example only, on another page", async () => {
  const pages = [
    list(tool("Saw", "£12"), tool("Awl", "£3")),
    list(`${tool("File", "£5")}<em>Used</em>`, tool("Vice", "£45")),
  ];
  const found = await records(pages, {
    examples: [
      { ...saw, state: null },
      { name: "File", state: "Used" },
    ],
  });
  assert.equal(
    found.map(({ state }) => state),
    [null, null, "Used", null],
  );
});

test("an unlabelled page is evidence too", async () => {
  const sale = (name, price) => `<h3>${name}</h3><span class="was">£99</span><span class="price">${price}</span>`;
  const found = await records(
    [list(tool("Saw", "£12"), tool("Awl", "£3")), list(sale("File", "£5"), sale("Vice", "£45"))],
    { examples: saw },
  );
  assert.equal(
    found.map(({ price }) => price),
    ["£12", "£3", "£5", "£45"],
  );
});

test("conflicts are named", async () => {
  const page = list(tool("Saw", "£12"), tool("Awl", "£3"), tool("File", "£5"));
  await rejects(learn(page, { examples: saw, rejects: saw }), "examples-conflict", /also an example/);
  await rejects(
    learn(page, { examples: [saw, { name: "Saw", price: null }] }),
    "examples-conflict",
    /no rule gives "price" as "£12" and as null/,
  );
});

test("a doubt names a record and the competing values, and either answer is honoured", async () => {
  const page = list(
    ...["Saw, 12 in", "Awl, 3 in", "Plane, jack, 14 in", "File, 8 in"].map(
      (text) => `<p>${text}</p><i>${text.length} left</i>`,
    ),
  );
  const example = { name: "Saw", stock: "10 left" };
  const [doubt] = (await learn(page, { examples: example })).doubts;
  assert.equal(
    [doubt.record.name, doubt.rival].toSorted((a, b) => a.length - b.length),
    ["Plane", "Plane, jack"],
  );
  assert.match(describeDoubt(doubt), /Unsure of "name" in page 1, in the record with "18 left"/);
  for (const [answer, name] of [
    ["1", doubt.record.name],
    ["2", doubt.rival],
  ]) {
    assert.is((await records(page, { examples: [example, ...correctionFor(doubt, answer).examples] }))[2].name, name);
  }
});

test("a plain page raises no doubt", async () => {
  assert.equal(
    (
      await learn(list(tool("Saw", "£12"), tool("Awl", "£3"), tool("File", "£5"), tool("Vice", "£45")), {
        examples: saw,
      })
    ).doubts,
    [],
  );
});

test.run();
