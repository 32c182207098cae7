import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { parse } from "parse5";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, serveLabelling } from "pagegram";
import { inertPage } from "../../dist/src/label/inert-page.js";
import { SamplePage } from "../../dist/src/induce/sample-page.js";
import { folder, pagegram, rejects, root, seeded } from "../support/helpers.js";
import { example } from "../support/labelling.js";
import { site } from "../support/site.js";

const shop = example("bookshop/page-0.html");
const servers = [];
test.after(() => Promise.all(servers.map((server) => server.close())));

async function send(url, { body, ...options } = {}) {
  const [response] = await once(request(url, options).end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const post = (url, body) => send(url, { method: "POST", headers: { origin: new URL(url).origin }, body });

async function start(files, pages = [shop]) {
  const path = folder(files);
  servers.push(await serveLabelling(pages, { out: join(path, "books.pgram") }));
  return { path, ...servers.at(-1) };
}

test("a request needs the token, this host, and no other origin", async () => {
  const { url, path } = await start();
  const { origin, port, hostname } = new URL(url);
  assert.is(hostname, "127.0.0.1");
  assert.is((await send(url)).status, 200);
  assert.is((await send(url, { headers: { host: `localhost:${port}` } })).status, 200);
  for (const [address, options] of [
    [`${origin}/`],
    [`${origin}/${"0".repeat(32)}/screen`],
    [`${url}screen`, { headers: { host: `other.example:${port}` } }],
    [`${url}screen`, { headers: { origin: "https://other.example" } }],
    [`${url}save`, { method: "POST", headers: { origin: "null" } }],
    [`${url}save`, { method: "POST" }],
  ]) {
    assert.is((await send(address, options)).status, 403, JSON.stringify([address, options]));
  }
  assert.equal(readdirSync(path), []);
});

test("the address for the browser works once", async () => {
  const { url, oneTimeUrl } = await start();
  assert.is((await send(oneTimeUrl)).headers.location, new URL(url).pathname);
  assert.is((await send(oneTimeUrl)).status, 403);
});

test("Save writes the one file, and never over somebody's work", async () => {
  const fresh = await start();
  await post(`${fresh.url}save?out=other.pgram`, '{"out":"other.pgram"}');
  assert.equal(readdirSync(fresh.path), ["books.pgram"]);
  await rejects(start({ "books.pgram": "mine" }), "would-overwrite", /--force/);
  const taken = await start();
  writeFileSync(join(taken.path, "books.pgram"), "mine");
  assert.match((await post(`${taken.url}save`)).body, /--force/);
  assert.is(readFileSync(join(taken.path, "books.pgram"), "utf8"), "mine");
});

test("a grammar with edits by hand can be saved again and again, and is then as safe as it was", async () => {
  const { url, path } = await start();
  await post(`${url}grammar?name=mine.pgram`, "pagegram 1\nitem <li>\n all text\n link? <a> @href");
  await post(`${url}save`);
  await post(`${url}act`, JSON.stringify({ type: "remove", field: "link" }));
  assert.is((await post(`${url}save`)).status, 200);
  const saved = readFileSync(join(path, "books.pgram"), "utf8");
  assert.equal([/^ +all\b/m.test(saved), /^ +link\b/m.test(saved)], [true, false]);
  await rejects(start({ "books.pgram": saved }), "would-overwrite", /--force/);
});

test("a bad request gets a message, and changes nothing", async () => {
  const { url } = await start();
  const before = (await send(`${url}screen`)).body;
  const actions = [
    { type: "pick" },
    { type: "pick", element: 1e6 },
    { type: "reject", row: -1 },
    { type: "remove", field: "x" },
  ];
  for (const body of ["{", "null", ...actions.map((action) => JSON.stringify(action))])
    assert.match((await post(`${url}act`, body)).body, /Reload the labelling page/);
  assert.match((await post(`${url}grammar?name=old.pgram`, "pagegram 1\nitem <")).body, /old\.pgram:2/);
  assert.match((await send(`${url}parser/cobol`)).body, /no target/);
  assert.is((await send(`${url}screen`)).body, before);
});

test("further pages are fetched only from the site that was named", async () => {
  const [own, other] = [await site({ "/2": example("bookshop/page-1.html").html }), await site({})];
  const { url } = await start({}, [{ ...shop, url: `${own.url}/1` }]);
  assert.is(JSON.parse((await post(`${url}fetch?url=/2`)).body).page, 1);
  assert.match((await post(`${url}fetch?url=${other.url}/2`)).body, /not a page of this site/);
  assert.equal(other.paths(), []);
});

test("headers go only to the origin that the user named, not to one that it led to", async () => {
  const [named, reached] = [await site({ "*": shop.html }), await site({ "*": shop.html })];
  const pages = [named, reached].map(({ url }) => ({ ...shop, url }));
  const web = new WebClient({ headers: { cookie: "a=1" } });
  servers.push(await serveLabelling(pages, { out: join(folder(), "x.pgram"), web, named: [named.url] }));
  for (const { url } of pages) await post(`${servers.at(-1).url}fetch?url=${url}/2`);
  assert.equal(
    [named, reached].map(({ requests }) => requests[0].headers.cookie),
    ["a=1", undefined],
  );
});

test("a port that cannot be had is an error", async () => {
  const { url } = await start();
  await rejects(serveLabelling([shop], { out: "x", port: Number(new URL(url).port) }), "cannot-serve", /--port/);
  await rejects(serveLabelling([shop], { out: "x", port: 70_000 }), "bad-usage", /port/);
});

test("a --base-url that is no full address is refused", () => {
  const { status, stderr } = pagegram(folder(), ["label", "absent.html", "--base-url", "shop.example"]);
  assert.is(status, 2);
  assert.match(stderr, /"shop.example" is not a full address/);
});

test("however a page is tangled, a browser finds nothing in it that runs or navigates", () => {
  const tags =
    "svg math style title textarea select noscript template xmp plaintext table script iframe a form img".split(" ");
  const pieces = [
    ...tags.flatMap((name) => [`<${name}>`, `</${name}>`, `<${name} title="</${name}><script>" onclick=x href=x>`]),
    ..."<!-- --> <![CDATA[ < > \" ' &lt;script&gt;".split(" "),
  ];
  const check = ({ nodeName, attrs = [], childNodes = [] }) => {
    assert.not.match(nodeName, /^(?:script|iframe|meta)$/);
    if (!/^(?:link|base)$/.test(nodeName)) for (const { name } of attrs) assert.not.match(name, /^on|href/);
    childNodes.forEach(check);
  };
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), fc.boolean(), (parts, isStyled) => {
      check(parse(inertPage(new SamplePage(parts.join(""), "page"), { isStyled })));
    }),
    seeded(500),
  );
});

test("the command prints its address, saves under a new name, and ends on Ctrl+C", async () => {
  const cwd = folder({ "shop.html": shop.html, "shop.pgram": "mine" });
  const child = spawn(process.execPath, [join(root, "bin/pagegram.js"), "label", "shop.html"], { cwd });
  try {
    const [url] = /http:\S+/.exec(String(await once(child.stderr, "data")));
    await post(`${url}save`);
    assert.match(readFileSync(join(cwd, "shop-2.pgram"), "utf8"), /^ +title\? /m);
  } finally {
    child.kill("SIGINT");
  }
  assert.equal(await once(child, "exit"), [0, null]);
});

test.run();
