import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { loadOntology, loadSource, readSourcePage, serveLabelling } from "pagegram";
import { folder, pagegram, root } from "../support/helpers.js";
import { browserTest, example, launch, openTab } from "../support/labelling.js";
import { site } from "../support/site.js";

const shop = example("bookshop/page-0.html");
const nextPage = join(root, "examples/bookshop/page-1.html");
let browser;
let server;

async function start(pages, options = {}, tabOptions = {}) {
  const path = folder({ "package.json": '{"type":"module"}' });
  browser ??= await launch();
  server = await serveLabelling(pages, { out: join(path, "books.pgram"), ...options });
  return { path, ...(await openTab(browser, server.url, tabOptions)) };
}

test.after.each(async () => {
  await Promise.all([server?.close(), ...(browser?.contexts() ?? []).map((context) => context.close())]);
  server = undefined;
});
test.after(() => browser?.close());

const right = (fields) =>
  JSON.parse(readFileSync(nextPage.replace(".html", ".json"), "utf8")).map((record) =>
    Object.fromEntries(fields.map((field) => [field, record[field]])),
  );
const extracted = (path) => JSON.parse(pagegram(path, ["extract", "books.pgram", nextPage]).stdout);

browserTest("clicks and a selection make a grammar that reads the right records from another page", async () => {
  const { tab, frame, path, press, point, answered, table } = await start([shop]);
  await press("Start empty");
  await frame.getByText("Tides & Tables").hover();
  await tab.locator(".cursor").waitFor();
  await point("Tides & Tables");
  await point("Tides & Tables");
  await point("£9.50");
  await point("Ines Marlow");
  await answered(() => tab.getByLabel("Several").click());
  await tab.getByLabel("Name").fill("authors");
  await answered(() => tab.keyboard.press("Enter"));

  // The drag starts and ends within the number, and is grown to all of it.
  const { x, y, width, height } = await frame.getByText("Paperback, 2019").evaluate(({ firstChild }) => {
    const range = document.createRange();
    range.setStart(firstChild, "Paperback, 2".length);
    range.setEnd(firstChild, "Paperback, 201".length);
    return range.getBoundingClientRect().toJSON();
  });
  const top = (await tab.locator("iframe").boundingBox()).y + y + height / 2;
  // Playwright's own drag waits for a timer in each frame, and none runs in this one.
  const devTools = await tab.context().newCDPSession(tab);
  const mouse = (type, at) =>
    devTools.send("Input.dispatchMouseEvent", { type, x: at, y: top, button: "left", buttons: 1, clickCount: 1 });
  await mouse("mousePressed", x);
  await mouse("mouseMoved", x + width);
  await answered(() => mouse("mouseReleased", x + width));
  await tab.getByLabel("Name").fill("year");
  await answered(() => tab.keyboard.press("Enter"));

  const [header, , second] = await table();
  assert.equal(header, ["title", "url", "price", "authors", "year"]);
  assert.equal(second, ["Tides & Tables", "/books/tides-tables", "£22.00", "Per Okonkwo | Ada Lindqvist", "2021"]);
  assert.is(await frame.locator("[data-pg-item]").count(), 6);
  const lit = await frame.locator("body").evaluate(() => [...CSS.highlights.get("colour-4")].map(String));
  assert.equal(lit, ["2019", "2021", "2016", "2023", "2020", "2018"]);
  await tab.getByRole("tab", { name: "Grammar" }).click();
  assert.match(await tab.locator("pre").textContent(), /^ +authors\* /m);
  await tab.getByRole("tab", { name: "Diagram" }).click();
  assert.is(await tab.locator("svg.railroad-diagram").count(), 2 + header.length);

  await press("Save books.pgram");
  assert.equal(extracted(path), right(header));
});

browserTest("it works from the keyboard alone", async () => {
  const { tab, path, answered, table } = await start([shop]);
  const tabTo = async (selector) => {
    for (let stops = 0; (await tab.locator(`${selector}:focus`).count()) === 0; stops++) {
      assert.ok(stops < 40, `Tab never reaches ${selector}`);
      await tab.keyboard.press("Tab");
    }
  };
  const keys = async (...some) => {
    for (const key of some.slice(0, -1)) await tab.keyboard.press(key);
    await answered(() => tab.keyboard.press(some.at(-1)));
  };
  await tabTo(".hint button");
  await keys("Enter");
  await tabTo(".stage");
  while ((await tab.locator(".unseen").textContent()) !== "The Salt Road") await tab.keyboard.press("ArrowDown");
  await keys("Enter");
  await keys("Enter");
  await keys("Control+z");
  assert.equal((await table()).slice(0, 2), [["title"], ["The Salt Road"]]);
  await keys("Control+Shift+z");
  await tabTo(".reject");
  await tab.keyboard.press("ArrowDown");
  await tab.keyboard.press("ArrowRight");
  await tab.keyboard.press("Enter");
  assert.is(await tab.locator("#cell:focus").inputValue(), "Tides & Tables");
  await keys("Control+s");
  assert.equal(extracted(path), right(["title", "url"]));
});

browserTest("a cell is fixed by a click, an item is rejected, and undo brings it back", async () => {
  const offer = (name, now, was, kind = "offer") =>
    `<li class="${kind}"><h3>${name}</h3><p>${was ? `<s>$${was}</s> ` : ""}<span>$${now}</span></p></li>`;
  const html = `<ul>${offer("Anvil", 10, 15)}${offer("Bellows", 20, 25)}${offer("Chisel", 30, 35, "offer paid")}${offer("Drill", 40, 45)}</ul>`;
  const { tab, idle, press, point, table } = await start([{ name: "tools", html }]);
  await press("Start empty");
  await point("Anvil");
  await point("$15");
  await tab.getByRole("button", { name: "$15" }).click();
  await point("$10");
  assert.equal((await table()).flat(), "title price Anvil $10 Bellows $20 Chisel $30 Drill $40".split(" "));
  await press("Reject item 3");
  assert.equal(
    (await table()).map(([name]) => name),
    ["title", "Anvil", "Bellows", "Drill"],
  );
  await press("Undo");
  assert.is((await table()).length, 5);
  // Each click is made before the one before it is answered, and the last is the second of a double click.
  await tab.evaluate(() => {
    const click = (number, detail) =>
      document.querySelector(`[aria-label="Reject item ${number}"]`).dispatchEvent(new MouseEvent("click", { detail }));
    click(3, 1);
    click(3, 1);
    click(2, 2);
  });
  await tab.getByRole("button", { name: "Chisel" }).waitFor({ state: "detached" });
  await idle();
  assert.equal(
    (await table()).map(([name]) => name),
    ["title", "Anvil", "Bellows", "Drill"],
  );
  await press("Undo");
  await tab.getByRole("button", { name: "$20" }).click();
  await tab.locator("#cell").fill("$99");
  await press("Set");
  assert.match(await tab.getByRole("alert").textContent(), /"\$99" is not on the page/);
});

browserTest("a grammar is opened, tried on another page, and downloaded as a parser", async () => {
  const { tab, frame, path, answered, table } = await start([shop], {}, { colorScheme: "dark" });
  const choose = async (name, file) => {
    const [chooser] = await Promise.all([tab.waitForEvent("filechooser"), tab.getByRole("button", { name }).click()]);
    await answered(() => chooser.setFiles(file));
  };
  const buffer = Buffer.from("\ufeffpagegram 1\r\nitem <li .book>\r\n  title <h2> text\r\n", "utf16le");
  await choose("Open grammar", { name: "old.pgram", mimeType: "text/plain", buffer });
  await choose("Try a page", nextPage);
  const titles = right(["title"]);
  assert.equal((await table()).slice(1), titles.map(Object.values));
  assert.is(await frame.locator("[data-pg-item]").count(), titles.length);
  assert.is(await frame.locator("html").evaluate((html) => getComputedStyle(html).backgroundColor), "rgb(21, 24, 29)");

  await tab.getByRole("button", { name: "Download" }).click();
  const [download] = await Promise.all([
    tab.waitForEvent("download", (one) => one.suggestedFilename() === "books.js"),
    tab.getByRole("button", { name: "js", exact: true }).click(),
  ]);
  await download.saveAs(join(path, "books.js"));
  const { parse } = await import(pathToFileURL(join(path, "books.js")));
  assert.equal(parse(readFileSync(nextPage, "utf8")), titles);
});

browserTest("an ontology's attributes are filled by clicks and queries, and saved as a source", async () => {
  const money = { amount: { type: "number", format: "price", maximum: 20 }, currency: { type: "string" } };
  const properties = {
    title: { type: "string" },
    writers: { type: "array", items: { type: "string" } },
    cost: { type: "object", properties: money, required: ["amount", "currency"] },
    shop: { type: "string" },
  };
  const schema = { title: "Book", type: "object", properties, required: ["title", "shop"] };
  const path = folder({ "book.json": JSON.stringify(schema), "shop.html": shop.html });
  const mapping = { ontology: await loadOntology(join(path, "book.json")), locale: "en-GB" };
  const pages = [{ ...shop, name: join(path, "shop.html") }];
  const { tab, frame, press, point, table } = await start(pages, { out: join(path, "shop.yaml"), mapping });
  const click = (name) => tab.getByRole("button", { name }).click();
  await click(/^writers/);
  await point("Ines Marlow");
  await click(/^cost.currency/);
  await click("By query");
  await tab.getByLabel("Query").fill('"GBP"');
  await press("Use");
  await press("Save");
  assert.match(await tab.getByRole("alert").textContent(), /needs shop/);

  await click(/^shop/);
  await click("By query");
  await tab.getByLabel("Query").fill("//a[");
  await tab.getByText("is not XPath").waitFor();
  await tab.getByLabel("Query").fill("//h1[0]");
  await tab.getByText("1 found by XQL").waitFor();
  await tab.locator(".tree .matched", { hasText: "Nature and travel" }).waitFor();
  await frame.getByText("Harbour Books", { exact: true }).click();
  await tab.locator(".matches li", { hasText: "Harbour Books" }).waitFor();
  await press("Use");
  assert.equal((await table())[1], ["The Salt Road", "Ines Marlow", "14.99", "GBP", "Harbour Books"]);
  assert.match(await tab.locator("tbody.invalid").textContent(), /Tides & Tables.*cost\.amount.*20/);

  await press("Save");
  const { records } = await readSourcePage(await loadSource(join(path, "shop.yaml")), shop);
  assert.equal(records[4].values, {
    title: "Café Astronomy",
    writers: ["Lio Brandt", "Sana Verma", "Kit Ashby"],
    cost: { amount: 18.25, currency: "GBP" },
    shop: "Harbour Books",
  });
});

browserTest("the page runs nothing, goes nowhere, and loads only styles and images, once asked to", async () => {
  const { url, paths } = await site({});
  const run = `fetch('${url}/ran');top.document.title='ran'`;
  const html = `<meta http-equiv=refresh content="0;url=${url}/refresh"><script src="${url}/script"></script>
    <link rel=stylesheet href=/sheet><link rel=prefetch href="${url}/prefetch"><script>${run}</script>
    <style>h1 { background: url(${url}/background) }</style><body onload="${run}"><h1>Tools</h1>
    <iframe src="${url}/frame"></iframe><object data="${url}/object"></object><video poster="${url}/poster"></video>
    <img src=/image onerror="${run}"><svg><style><img src="${url}/mutated" onerror="${run}"></style></svg>
    <form action="${url}/form"><button>Send</button></form>
    <ul>${["Anvil", "Bellows", "Chisel"].map((name) => `<li><a href="${url}/${name}" target=_top ping="${url}/ping" onclick="${run}">${name}</a> <p>&lt;img src="${url}/${name}-text"&gt;`).join("")}</ul>`;
  const { tab, frame, point, idle, table } = await start([{ name: "tools", html, url }], {}, { allowed: [url] });
  assert.is((await table())[1][2], `<img src="${url}/Anvil-text">`);
  const clickAround = async () => {
    await point("Send");
    await point("Anvil");
    await frame.getByText("Bellows", { exact: true }).click({ button: "middle" });
    assert.equal([tab.url(), await tab.title(), tab.context().pages().length], [server.url, "pagegram", 1]);
    assert.is(await frame.locator("h1").textContent(), "Tools");
  };
  await clickAround();
  assert.equal(paths(), []);

  await Promise.all([tab.waitForResponse(`${url}/background`), tab.getByLabel("Styles and images").check()]);
  await idle();
  await clickAround();
  assert.equal(new Set(paths()), new Set(["/background", "/image", "/sheet"]));
});

test.run();
