import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, collect } from "pagegram";
import { TimeLimit } from "../../dist/src/ontology/source/time-limit.js";
import { rejects } from "../support/helpers.js";
import { files, item, offers, offersAt, offersPage, run, xpaths } from "../support/ontology.js";
import { redirect, site } from "../support/site.js";

const web = new WebClient({ rate: 1000 });
const page = offersPage({ a: 1 });

/** The address of a description, on a site of its own. */
async function published(description, routes) {
  const { url } = await site({
    "/s": JSON.stringify(description),
    "/offers": JSON.stringify(offers),
    "/p": page,
    ...routes,
  });
  return `${url}/s`;
}

test("a description from the web leads to no private host but its own, unless it is trusted", async () => {
  const inside = await site({ "/p": page, "/offers": JSON.stringify(offers), "/rules": "{}" });
  const descriptions = await Promise.all(
    [
      offersAt(`${inside.url}/p`),
      offersAt(`${inside.url.replace("127.0.0.1", "0x7f.1")}/p`),
      offersAt("/away"),
      offersAt("/p", { ontology: `${inside.url}/offers` }),
      offersAt("/p", { metaModel: `${inside.url}/rules` }),
    ].map((description) => published(description, { "/away": redirect(`${inside.url}/p`) })),
  );
  const named = await published(offersAt(`${inside.url.replace("127.0.0.1", "localhost")}/p`));
  for (const one of [...descriptions, named]) await rejects(collect(one, { web }), "private-host", /add --trust/);
  assert.equal(inside.requests, []);
  for (const one of descriptions) assert.is((await collect(one, { web, trust: true })).records.length, 1);
  const statuses = [[], ["--trust"]].map(
    async (more) => (await run(files({})(), "collect", descriptions[0], ...more)).status,
  );
  assert.equal(await Promise.all(statuses), [2, 0]);
});

test("an origin that a description's address redirects to is not its own", async () => {
  const elsewhere = await published(offersAt("/p"));
  const { url } = await site({ "/": redirect(elsewhere) });
  await rejects(collect(url, { web }), "private-host", /add --trust/);
});

const endless = (items) =>
  `count(for ${"abcdefghijklmnop"
    .split("")
    .map((name) => `$${name} in ${items}`)
    .join()} return 1)`;

test("a deadline ends a query, and a pattern, that would run for days", async () => {
  const path = files({
    offers,
    patterned: item({ name: { type: "string", pattern: "^(a+)+$" }, price: {} }),
    p: offersPage({ [`${"a".repeat(60)}!`]: 1 }),
    query: offersAt(undefined, { file: "p", attributes: xpaths({ name: "//b", price: endless("//*") }) }),
    pattern: offersAt(undefined, { file: "p", ontology: "patterned" }),
    sound: offersAt(undefined, { file: "p" }),
  });
  for (const name of ["query", "pattern"])
    await rejects(collect(path(name), { deadline: 0.2 }), "source-too-slow", /within 0.2 s/);
  assert.is((await collect(path("sound"), { deadline: 60 })).records.length, 1);
});

test("a description from the web has a limit of time with no deadline, to be loaded and for each page", async () => {
  const { of } = Object.getOwnPropertyDescriptors(TimeLimit);
  // Any limit of under a minute is shortened, so that the test need not wait for it.
  const minute = new TimeLimit(60, "No limit");
  TimeLimit.of = (...given) => (of.value(...given).or(minute) === minute ? minute : new TimeLimit(0.5, "Too slow"));
  try {
    for (const items of ["//*", "(1, 2, 3, 4, 5)"]) {
      const description = offersAt("/p", { attributes: xpaths({ name: "//b", price: endless(items) }) });
      await rejects(collect(await published(description), { web }), "source-too-slow", /Too slow/);
    }
  } finally {
    Object.defineProperty(TimeLimit, "of", of);
  }
});

test.run();
