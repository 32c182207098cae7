import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, extractPages, extractText, formatRecords, formats, parseGrammar } from "pagegram";
import { names, numberedPages, numbers, until } from "../support/batches.js";
import { folder, rejects } from "../support/helpers.js";
import { listGrammar, listPage, site } from "../support/site.js";

const grammar = parseGrammar(listGrammar);
const document = (name) => `<!DOCTYPE html>${listPage(name)}`;
const web = new WebClient({ rate: Infinity });

async function text(locations, options) {
  let whole = "";
  for await (const piece of extractText(grammar, locations, options)) whole += piece;
  return whole;
}

test("a folder gives its pages in natural order, and nothing else that lies there", async () => {
  const path = folder({
    "10.HTML": listPage("ten"),
    "9.html.gz": gzipSync(listPage("nine")),
    "a/deep.htm": listPage("deep"),
    "list.php?page=2": document("mirrored"),
    "m.gz": gzipSync(listPage("packed")),
    "saved.html": listPage("saved"),
    "saved_files/frame.html": listPage("frame"),
    ".hidden/page.html": listPage("hidden"),
    "feed.xml": `<?xml version="1.0"?><rss>${listPage("feed")}`,
    "logo.svg": `<svg>${listPage("logo")}`,
    "records.json": JSON.stringify([document("json")]),
  });
  symlinkSync(path, join(path, "circle"));
  assert.equal(await names(path), ["nine", "ten", "deep", "mirrored", "packed", "saved"]);
});

test("a glob takes any file that it matches, and a file's own name is no glob", async () => {
  const path = folder({ "a/2.txt": listPage("two"), "a/b/11.txt": listPage("eleven"), "[a].txt": listPage("odd") });
  assert.equal(await names([join(path, "a/**/*.txt"), join(path, "[a].txt")]), ["two", "eleven", "odd"]);
});

test("each bad page is an error in its place, and the rest go on", async () => {
  const path = folder({ "1.html": listPage("a"), "2.html.gz": gzipSync(listPage("b")).subarray(0, 20), "e/a.txt": "" });
  const { url } = await site({ "/": listPage("c") });
  const locations = [path, join(path, "e"), join(path, "*.none"), join(path, "gone"), `${url}/gone`, "http://", url];
  const errors = ["bad-archive", "cannot-read", "cannot-read", "cannot-read", "fetch-failed", "bad-usage"];
  assert.equal(await names(locations, { web }), ["a", ...errors, "c"]);
});

test("addresses are fetched side by side, and come out in order", async () => {
  const { url, requests } = await site({
    "/slow": (response) => until(() => requests.length === 2).then(() => response.end(listPage("slow"))),
    "/fast": listPage("fast"),
  });
  assert.equal(await names([`${url}/slow`, `${url}/fast`], { web }), ["slow", "fast"]);
});

test("a walk with sources still sees that its records repeat", async () => {
  const { url } = await site({ "/1": listPage("a", "2"), "/2": listPage("b", "3"), "/3": listPage("a", "4") });
  const notices = [];
  const options = { web, follow: Infinity, source: true, onNotice: (notice) => notices.push(notice) };
  assert.equal(await names(`${url}/1`, options), ["a", "b"]);
  assert.equal(notices, [`${url}/3 repeats an earlier page's records.`]);
});

test("a batch reads only so far ahead of its reader", async () => {
  const path = folder(numberedPages(2000));
  const results = extractPages(grammar, join(path, "pages"), { threads: 1 });
  await results.next();
  await new Promise((resolve) => setTimeout(resolve, 200));
  writeFileSync(join(path, "pages/1999.html"), listPage("late"));
  let last;
  for await (last of results);
  assert.equal(last.records, [{ name: "late" }]);
});

test("threads give the same pages in the same order, and the same text in each format", async () => {
  const pages = join(folder({ ...numberedPages(200), "pages/70.html": "<ul></ul>" }), "pages");
  const records = numbers(200)
    .filter((name) => name !== "70")
    .map((name) => ({ name, _source: join(pages, `${name}.html`) }));
  assert.equal(await names(pages, { threads: 3 }), numbers(200).with(70, ""));
  for (const format of formats) {
    const expected = await formatRecords(records, ["name", "_source"], format);
    for (const threads of [1, 2]) assert.is(await text(pages, { format, threads, source: true }), expected);
  }
});

test("a long table keeps its columns, and loses nothing of a late, wide value", async () => {
  const path = folder({ "1.html": listPage("a").repeat(12_000), "2.html": listPage("a much longer name") });
  assert.is(await text(path, { format: "table" }), `name\n────\n${"a\n".repeat(12_000)}a much longer name\n`);
});

test("options that cannot be honoured are refused before any page is read", async () => {
  await rejects(names("page.html", { follow: 1 }), "bad-usage", /starts from a page on the web/);
  await rejects(names("page.html", { follow: -1 }), "bad-usage", /whole number/);
  await rejects(names("page.html", { threads: 0 }), "bad-usage", /whole number/);
  await rejects(names("page.html", { target: "c" }), "bad-usage", /no target "c"/);
  const other = parseGrammar("pagegram 1\nitem <li>\n  _source <b> text");
  await rejects(extractPages(other, "page.html", { follow: 1 }).next(), "bad-usage", /a next rule/);
  await rejects(extractPages(other, "page.html", { source: true }).next(), "bad-usage", /has already/);
});

test.run();
