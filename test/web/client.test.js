import { gzipSync } from "node:zlib";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, readPage } from "pagegram";
import { rejects } from "../support/helpers.js";
import { answer, redirect, site } from "../support/site.js";

const get = (url, options) => readPage(url, new WebClient({ rate: Infinity, ...options }));

test("a page comes with the address that its redirects end at", async () => {
  const { url } = await site({ "/old": redirect("/new?a=1#top"), "/new?a=1": "<p>Hello" });
  assert.equal(await get(`${url}/old`), { name: `${url}/new?a=1`, url: `${url}/new?a=1`, html: "<p>Hello" });
});

test("the response's charset outranks the page's own", async () => {
  const bytes = Buffer.from("<meta charset=utf-8>\xe4\xe0", "latin1");
  const { url } = await site({ "/": answer(200, { "content-type": 'text/html; Charset="windows-1251"' }, bytes) });
  assert.is((await get(url)).html, "<meta charset=utf-8>да");
});

test("headers and logins follow a redirect within their origin, and no further", async () => {
  const routes = { "/a": redirect("/b"), "/back": "home" };
  const home = await site(routes);
  const other = await site({ "/": redirect(`${home.url}/back`) });
  routes["/b"] = redirect(other.url);
  const page = await get(`${home.url.replace("//", "//ann:p%40ss@")}/a`, { headers: { "X-Key": "secret" } });
  const sent = ({ headers }) => [headers["x-key"], headers.authorization];
  const both = ["secret", `Basic ${btoa("ann:p@ss")}`];
  assert.equal(home.requests.map(sent), [both, both, [undefined, undefined]]);
  assert.equal(other.requests.map(sent), [[undefined, undefined]]);
  assert.is(page.name, `${home.url}/back`);
});

test("a retry waits as long as Retry-After says, and so does the rest of the host", async () => {
  const web = new WebClient({ rate: Infinity, retries: 0 });
  const busy = (response, _, earlier) =>
    earlier > 0 ? response.end("ok") : answer(429, { "retry-after": 1 })(response);
  const [one, two] = await Promise.all([site({ "/": busy }), site({ "/": busy, "/other": "ok" })]);
  await Promise.all([
    get(one.url).then(({ html }) => assert.is(html, "ok")),
    rejects(readPage(two.url, web), "fetch-failed", /429 Too Many/).then(() => readPage(`${two.url}/other`, web)),
  ]);
  for (const { requests } of [one, two]) assert.ok(requests[1].time - requests[0].time >= 1000);
});

test("a host that asks for a long pause is left alone", async () => {
  const later = new Date(Date.now() + 3_600_000).toUTCString();
  const { url, requests } = await site({ "*": answer(503, { "retry-after": later }) });
  const web = new WebClient({ rate: Infinity });
  for (const path of ["/a", "/b"]) await rejects(readPage(url + path, web), "fetch-failed", /a pause of 3\d{3} s/);
  assert.is(requests.length, 1);
});

test("a download that breaks off is tried again, and a missing page is not", async () => {
  const { url, paths } = await site({
    "/": (response, _, earlier) => {
      response.writeHead(200, { "content-length": 5 });
      if (earlier > 0) response.end("whole");
      else response.write("wh", () => response.destroy());
    },
  });
  assert.is((await get(url)).html, "whole");
  await rejects(get(`${url}/gone`), "fetch-failed", /\/gone: the server answered 404 Not Found/);
  assert.equal(paths(), ["/", "/", "/gone"]);
});

test("the timeout covers a body that never ends", async () => {
  const { url } = await site({ "/": (response) => response.write("<p>") });
  await rejects(get(url, { timeout: 0.05, retries: 0 }), "fetch-failed", /within 0\.05 s\. Raise --timeout/);
});

test("the size limit counts unpacked bytes", async () => {
  const { url } = await site({ "/": answer(200, { "content-encoding": "gzip" }, gzipSync("a".repeat(1e6))) });
  assert.is((await get(url, { maxSize: 1 })).html.length, 1e6);
  await rejects(get(url, { maxSize: 0.9 }), "page-too-large", /more than 0\.9 MB\. Raise --max-size/);
});

test("a .gz file on the web is unpacked", async () => {
  const { url } = await site({ "/": answer(200, { "content-type": "application/gzip" }, gzipSync("<p>Hello")) });
  assert.is((await get(url)).html, "<p>Hello");
});

test("requests to one host keep to the rate", async () => {
  const { url, requests } = await site({ "*": "ok" });
  const web = new WebClient({ rate: 10 });
  await readPage(url, web);
  const start = performance.now();
  await Promise.all([1, 2, 3, 4].map((number) => readPage(`${url}/${number}`, web)));
  assert.ok(requests.at(-1).time - start >= 300);
});

test("redirects lead neither in a circle nor off the web", async () => {
  const { url } = await site({ "/loop": redirect("/loop"), "/data": redirect("data:text/html,<p>") });
  await rejects(get(`${url}/loop`), "fetch-failed", /more than 20 times/);
  await rejects(get(`${url}/data`), "fetch-failed", /redirects to no web page/);
});

test("HTTP_PROXY and NO_PROXY choose the route", async () => {
  const [proxy, { url }] = await Promise.all([site({ "*": "by proxy" }), site({ "/": "direct" })]);
  try {
    process.env.HTTP_PROXY = proxy.url;
    assert.is((await get(url)).html, "by proxy");
    assert.equal(proxy.paths(), [`${url}/`]);
    process.env.NO_PROXY = "127.0.0.1";
    assert.is((await get(url)).html, "direct");
  } finally {
    delete process.env.HTTP_PROXY;
    delete process.env.NO_PROXY;
  }
});

test("a header cannot smuggle in another, and the refusal does not repeat it", () => {
  assert.throws(
    () => new WebClient({ headers: { cookie: "secret\r\nx: y" } }),
    ({ code, message }) => code === "bad-usage" && !message.includes("secret"),
  );
});

test.run();
