import { test } from "uvu";
import * as assert from "uvu/assert";
import { learn, load, parseGrammar, printGrammar, startLabelling } from "pagegram";
import { SamplePage } from "../../dist/src/induce/sample-page.js";
import { opened } from "../../dist/src/label/steps.js";
import { stepAfter } from "../../dist/src/label/transition.js";
import { rejects } from "../support/helpers.js";
import { example } from "../support/labelling.js";

const shop = example("bookshop/page-0.html");

async function start(html, options) {
  const session = await startLabelling([{ name: "page", html }], options);
  if (!options) await session.act({ type: "clear" });
  const element = (name, index) => session.page.named(name)[index];
  return {
    session,
    click: (name, index, more) => session.act({ type: "pick", element: element(name, index), ...more }),
    rows: async () =>
      (await session.view()).rows.map(({ cells }) =>
        Object.values(cells)
          .map((cell) => cell.map(({ value }) => value).join("+"))
          .join(" "),
      ),
  };
}

test("it starts from what learn finds with no label", async () => {
  const session = await startLabelling([shop]);
  assert.is(printGrammar(await session.grammar()), printGrammar((await learn(shop)).grammar));
});

test("a click means that place, though the value also stands beside it", async () => {
  const { click, rows } = await start(
    "<table><tr><td>Owls<td>2<td>2<tr><td>Hares<td>5<td>1<tr><td>Newts<td>0<td>4</table>",
  );
  await click("td", 0);
  await click("td", 2);
  assert.equal(await rows(), ["Owls 2", "Hares 1", "Newts 4"]);
});

test("the clicks need not be in one item, and a heading above the items is a field too", async () => {
  const day = (name, ...acts) =>
    `<h2>${name}</h2>${acts.map(([act, time]) => `<p><b>${act}</b> <i>${time}</i></p>`).join("")}`;
  const { click, rows } = await start(
    day("Friday", ["Oboe", "7pm"], ["Harp", "8pm"]) + day("Sunday", ["Tuba", "5pm"], ["Lute", "6pm"]),
  );
  await click("b", 0);
  await click("i", 3);
  await click("h2", 1);
  assert.equal(await rows(), ["Oboe 7pm Friday", "Harp 8pm Friday", "Tuba 5pm Sunday", "Lute 6pm Sunday"]);
});

test("a field can take the link or the image in its place", async () => {
  const { session, click, rows } = await start(
    ["Oak", "Elm", "Ash"].map((name) => `<li><a href="/${name}"><img src="/${name}.png">${name}</a>`).join(""),
  );
  await click("a", 1);
  assert.equal((await session.view()).fields[0].kinds, ["text", "link", "image"]);
  await session.act({ type: "retake", field: "title", kind: "image" });
  assert.equal(await rows(), ["/Oak.png", "/Elm.png", "/Ash.png"]);
  await session.act({ type: "retake", field: "title", kind: "link" });
  assert.equal(await rows(), ["/Oak", "/Elm", "/Ash"]);
});

test("an item that was missed is added, and the first example can be rejected", async () => {
  const { session, click, rows } = await start(shop.html);
  await click("h2", 0);
  await click("span", 0);
  await session.act({ type: "point", field: "title", element: session.page.named("h2")[2] });
  assert.is((await rows())[2], "Gift cards £10.00");
  await session.act({ type: "undo" });
  await session.act({ type: "undo" });
  await session.act({ type: "clear" });
  await click("h2", 3);
  await session.act({ type: "reject", row: (await rows()).indexOf("A Winter of Bees") });
  assert.ok((await rows()).includes("The Salt Road"));
  assert.not.ok((await rows()).includes("A Winter of Bees"));
});

test("either answer to a doubt is honoured", async () => {
  const tree = (name, kind, low, high) => `<li class=${kind}><b>${name}</b> <i>${low}</i> <u>${high}</u></li>`;
  const html =
    tree("Oak", "tree", 7, 7) + tree("Elm", "tree", 1, 2) + tree("Yew", "hedge", 3, 4) + tree("Ash", "tree", 5, 6);
  const page = new SamplePage(html, "page");
  // Which doubts the learner has depends on its weights, so here they are given.
  const answered = async (items, doubt, isRight) => {
    const grammar = parseGrammar(`pagegram 1\nitem ${items}\n  name? <b> text\n  size? <i> text`);
    const step = { ...opened(grammar), doubts: [{ page: "page", ...doubt }] };
    const { read } = await load((await stepAfter(step, page, { type: "answer", isRight })).grammar);
    return read(html).records.find(({ name }) => name === doubt.record.name)?.size;
  };
  const value = { kind: "value", record: { name: "Elm", size: "1" }, field: "size", rival: "2" };
  const item = (included) => ({ kind: "item", record: { name: "Yew", size: "3" }, included });
  assert.is(await answered("<li>", value, true), "1");
  assert.is(await answered("<li>", value, false), "2");
  assert.is(await answered("<li>", item(true), true), "3");
  assert.is(await answered("<li>", item(true), false), undefined);
  assert.is(await answered("<li .tree>", item(false), true), undefined);
  assert.is(await answered("<li .tree>", item(false), false), "3");
});

test("correcting an opened grammar keeps the rules that no click gives", async () => {
  const grammar = parseGrammar('pagegram 1\nitem <li .book>\n  title <h2> text\nnext <a [rel="next"]> @href\n');
  const { session, click, rows } = await start(shop.html, { grammar });
  await click("span", 0);
  assert.is((await rows())[1], "Tides & Tables £22.00");
  assert.match(printGrammar(session.rules), /^ +title {2}[^]*^next +<a \[rel="next"\]>/m);
});

test("a click keeps an opened grammar's trash, fallbacks, markup and unseen fields", async () => {
  const rules = "item <li>\n name <b> text\n  or <u> text\n body? <p> html\n sale? <s> text\ntrash <li .ad>\n";
  const html = ["Oak", "Elm", "Yew"].map(
    (name, at) => `<li><b>${name}</b><i>${at + 7}</i><p>A <em>${name}</em></p></li>`,
  );
  const grammar = parseGrammar(`pagegram 1\n${rules}`);
  const { session, click } = await start(`<ul>${html.join("")}</ul>`, { grammar });
  await click("i", 0);
  assert.equal(session.rules.fields.slice(0, 3), grammar.fields);
  assert.equal(session.rules.trash, grammar.trash);
  assert.is(session.rules.fields.length, 4);
});

test("a strict grammar shows where its values stand, and another page shows its problems", async () => {
  const grammar = parseGrammar("pagegram 1 strict\nskip to <ul>\nitem <li> <b> name=text </b>\n  name\n");
  const { session } = await start("<ul><li><b>Oak</b><li><b>Elm</b></ul>", { grammar });
  const elements = (await session.view()).rows.map(({ cells }) => cells.name[0].element);
  assert.equal(elements, session.page.named("b"));
  session.addPage({ name: "other", html: "<p>Moved" });
  assert.is((await session.view()).problems[0].code, "top-skip-missing");
});

test("an action that is refused changes nothing", async () => {
  const { session, click } = await start(shop.html);
  await click("h2", 0);
  await click("span", 0);
  const before = await session.view();
  await rejects(click("span", 1), "bad-labels", /a field already/);
  await rejects(session.act({ type: "rename", field: "price", name: "title" }), "bad-labels", /taken/);
  await rejects(session.act({ type: "retake", field: "price", kind: "link" }), "bad-labels", /no link/);
  assert.equal(await session.view(), before);
});

test("an opened grammar keeps its comments through a correction and a new name", async () => {
  const grammar = parseGrammar("pagegram 1\n# Only books\nitem <li .book>\n title <h2> text # As printed");
  const { session, click } = await start(shop.html, { grammar });
  await session.act({ type: "rename", field: "title", name: "name" });
  await click("img", 0);
  assert.match(printGrammar(await session.grammar()), /# Only books\nitem .*\n  name .*  # As printed\n/);
});

test.run();
