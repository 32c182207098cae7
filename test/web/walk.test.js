import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, load, parseGrammar, walkPages } from "pagegram";
import { rejects } from "../support/helpers.js";
import { answer, listGrammar, listPage, redirect, site } from "../support/site.js";

async function walk(start, { follow = 10, ...options } = {}) {
  const { read } = await load(parseGrammar(listGrammar));
  const web = new WebClient({ rate: Infinity, retries: 0, ...options });
  const seen = [];
  const pages = walkPages(start, ({ html }) => read(html), { follow, web, onStop: (reason) => seen.push(reason) });
  for await (const { result } of pages) seen.push(result.records[0].name);
  return seen.join(" ");
}

const chain = { "/1": listPage("a", "2"), "/2": listPage("b", "/3"), "/3": listPage("c", "#") };

test("a walk takes as many links as it may, and asks for robots.txt once", async () => {
  const { url, paths } = await site(chain);
  assert.is(await walk(`${url}/1`), "a b c");
  assert.equal(paths(), ["/1", "/robots.txt", "/2", "/3"]);
  assert.is(await walk(`${url}/1`, { follow: 1 }), "a b");
});

for (const [kind, routes] of Object.entries({
  link: { "/2": listPage("b", "/1#top") },
  redirect: { "/3": redirect("/1") },
  "new address for the same records": { "/3": listPage("a", "/4") },
})) {
  test(`a walk does not loop through a ${kind}`, async () => {
    const { url } = await site({ ...chain, ...routes });
    assert.match(await walk(`${url}/1`), /^a b (?!a ).*an earlier page/);
  });
}

test("a walk does not leave its origin, by link or by redirect", async () => {
  const other = await site(chain);
  const { url } = await site({ "/1": listPage("a", other.url), "/2": listPage("b", "3"), "/3": redirect(other.url) });
  assert.match(await walk(`${url}/1`), /^a The next link .* another origin/);
  await rejects(walk(`${url}/2`), "fetch-failed", /redirects to another origin/);
  assert.equal(other.requests, []);
});

test("a walk that begins with a redirect to another origin carries no headers there", async () => {
  const other = await site(chain);
  const { url } = await site({ "/": redirect(`${other.url}/1`) });
  assert.is(await walk(url, { headers: { cookie: "secret" } }), "a b c");
  assert.not.match(JSON.stringify(other.requests), "secret");
});

test("robots.txt holds for links and their redirects, but not for the page that was named", async () => {
  const robots = "\ufeffUser-agent: pagegram\r\nDisallow: /1\r\nDisallow: /3\r\n";
  const { url, paths } = await site({ ...chain, "/2": redirect("/3"), "/robots.txt": robots });
  await rejects(walk(`${url}/1`), "robots-disallowed", /\/3 is not followed, as robots\.txt forbids it/);
  assert.equal(paths(), ["/1", "/robots.txt", "/2"]);
  assert.is(await walk(`${url}/1`, { robots: false }), "a c");
});

test("a robots.txt that fails allows nothing", async () => {
  const { url } = await site({ ...chain, "/robots.txt": answer(500) });
  await rejects(walk(`${url}/1`), "robots-disallowed", /rules cannot be read.*500/);
});

test("a walk keeps to Crawl-delay", async () => {
  const { url, requests } = await site({ ...chain, "/robots.txt": "User-agent: *\nCrawl-delay: 0.2" });
  await walk(`${url}/1`);
  assert.ok(requests.at(-1).time - requests[0].time >= 400);
});

test.run();
