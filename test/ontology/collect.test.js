import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, collect, lookUp } from "pagegram";
import { rejects } from "../support/helpers.js";
import { files, item, offers, offersAt, offersPage, run, xpaths } from "../support/ontology.js";
import { answer, site } from "../support/site.js";

const web = new WebClient({ rate: Infinity, retries: 0 });

/** A description and a saved page for each shop. */
function shops(pages, more, ontology = offers) {
  const entries = Object.entries(pages).flatMap(([name, page]) => [
    [name, offersAt(undefined, { file: `${name}.html`, ...more })],
    [`${name}.html`, typeof page === "string" ? page : offersPage(page)],
  ]);
  const path = files({ offers: ontology, ...Object.fromEntries(entries) });
  return Object.assign(Object.keys(pages).map(path), { path });
}

const summary = ({ records }) =>
  records.map(({ source, values }) => `${source} ${Object.values(values).join(" ")}`.trim());

test("sources run side by side, and a slow or broken one sinks no other", async () => {
  // Neither answers until both have been asked.
  const waiting = [];
  const together = (page) => (response) => {
    waiting.push(() => response.end(page));
    if (waiting.length === 2) for (const send of waiting) send();
  };
  const { url } = await site({
    "/a": together(offersPage({ x: 1 })),
    "/b": together(offersPage({ y: 2, z: -3 })),
    "/down": answer(500),
    "/slow": () => {},
  });
  const names = ["slow", "a", "down", "b"];
  const path = files({
    offers,
    typo: "{",
    ...Object.fromEntries(names.map((name) => [name, offersAt(`${url}/${name}`)])),
  });
  const data = await collect(["a", "down", "typo", "b"].map(path), { web });
  assert.equal(summary(data), ["a x 1", "b y 2"]);
  assert.equal(
    data.problems.map(({ code }) => code),
    ["bad-source", "fetch-failed", "invalid-record"],
  );

  const late = await collect([path("slow"), ...shops({ near: { x: 1 } })], { web, deadline: 0.05 });
  assert.equal(
    [summary(late), late.problems.map(({ source, code }) => `${source} ${code}`)],
    [["near x 1"], ["slow source-too-slow"]],
  );
  await rejects(collect([path("down"), path("slow")], { web, deadline: 0.05 }), "fetch-failed", /^down: .*\nslow: /);
});

test("the command prints the valid records, and reports the others with status 3", async () => {
  const { path } = shops({ a: { "=x": -0, y: "1,234", z: -1 } });
  const { status, stdout, stderr } = await run(path(), "collect", "a", "--format", "csv");
  assert.equal([status, stdout], [3, "\ufeffname,price,_source\r\n'=x,0,a\r\n"]);
  assert.is(
    stderr,
    `pagegram: a: a.html: record 2 is left out: price "1,234" is ambiguous: 1234 or 1.234. Set the source's locale. [invalid-record]
pagegram: a: a.html: record 3 is left out: price is -1, but must be >= 0. [invalid-record]\n`,
  );
  const unknown = await run(path(), "collect", "a", "--param", "q=1");
  assert.equal([unknown.status, unknown.stdout], [2, ""]);
  assert.match(unknown.stderr, /No source has the parameter "q"/);
});

test("a header goes to one site only", async () => {
  const home = await site({ "/": offersPage({ x: 1 }) });
  const other = await site({ "*": JSON.stringify(offers) });
  const path = files({ offers, a: offersAt(home.url, { ontology: `${other.url}/offers` }), b: offersAt(other.url) });
  assert.is((await run(path(), "collect", "a", "--header", "Cookie: secret")).status, 0);
  assert.match(
    (await run(path(), "collect", "a", "b", "--header", "Cookie: secret")).stderr,
    /--header would be sent to each/,
  );
  assert.equal(
    [home, other].map(({ requests }) => requests.map(({ headers }) => headers.cookie)),
    [["secret"], [undefined, undefined]],
  );
});

test("merging fuses ranks, and is done only when asked for", async () => {
  const sources = shops({ a: { x: 1, y: 2, z: 3 }, b: { w: 4, y: 5 }, c: { v: 6, u: 7, y: 8 } });
  assert.is((await collect(sources)).records.length, 8);
  const data = await collect(sources, { merge: true });
  assert.equal(summary(data), ["a y 2", "a x 1", "b w 4", "c v 6", "c u 7", "a z 3"]);
  assert.equal(data.records[0].ranks, { a: 2, b: 2, c: 3 });
  assert.is(data.records[0].score, 1 / 62 + 1 / 62 + 1 / 63);
  assert.is((await collect(sources, { key: "price" })).records.length, 8);
  await rejects(
    collect(shops({ a: {} }, {}, { ...offers, "x-key": undefined }), { merge: true }),
    "bad-usage",
    /--key/,
  );
});

test("addresses of one page merge, and those of different things do not", async () => {
  const links = (...hrefs) => hrefs.map((href) => `<li><a href="${href}"></a>`).join("") + "<li>";
  const ontology = item({ url: { type: "string", format: "uri" } }, { "x-key": "url" });
  const a = links(
    "https://s.example/p?a=1&b=2",
    "https://s.example/q#one",
    "https://s.example/q#two",
    "https://s.example/#/app",
  );
  const b = links(
    "http://WWW.s.example/p/?b=2&utm_x=y&a=1#top",
    "https://s.example/P",
    "https://s.example/p?a=2&b=2",
    "https://s.example/#/other",
  );
  const sources = shops({ a, b }, { records: { xpath: "//li" }, attributes: xpaths({ url: "a/@href" }) }, ontology);
  const { records } = await collect(sources, { merge: true });
  assert.equal(
    records
      .map(({ ranks }) => Object.keys(ranks).join(""))
      .sort()
      .join(" "),
    "a a a a ab b b b b",
  );
});

test("a merged record's gaps are filled, unless that breaks a choice", async () => {
  const ontology = item(
    { name: {}, note: {}, sold: {}, price: {} },
    { "x-key": "name", oneOf: [{ required: ["sold"] }, { required: ["price"] }] },
  );
  const attributes = xpaths({ name: "//b", note: "//u", sold: "//s", price: "//i" });
  const sources = shops(
    { a: "<b>x</b><i>1</i>", b: "<b>x</b><s>gone</s>", c: "<b>x</b><u>new</u><i>2</i>" },
    { attributes },
    ontology,
  );
  assert.equal((await collect(sources, { merge: true })).records[0].values, {
    name: "x",
    note: "new",
    sold: null,
    price: "1",
  });
});

test("kinds of one entity share a data set, and sources that share a name are told apart", async () => {
  const kind = { allOf: [{ $ref: "#/$defs/Offer" }], properties: { extra: {} } };
  const description = (entity) => offersAt(undefined, { file: "p", entity, name: "shop" });
  const path = files({
    offers: { $defs: { Offer: offers, Sale: kind, Hire: kind } },
    a: description("Sale"),
    b: description("Hire"),
    p: offersPage({ x: 1 }),
  });
  const rows = JSON.parse(await (await collect([path("a"), path("b"), path("a")])).format("json"));
  assert.equal(
    rows.map(({ _entity, _source }) => [_entity, _source]),
    [
      ["Sale", path("a")],
      ["Hire", path("b")],
    ],
  );
  assert.is((await collect([path("a"), path("b")], { merge: true })).records.length, 1);
});

test("a query selects records, parts of them or values", async () => {
  const ontology = item({ name: {}, cost: { properties: { price: { type: "number" } } }, tags: { items: {} } });
  const attributes = xpaths({ name: "//b", price: "//i", tags: "//u" });
  const data = await collect(
    shops(
      { a: "<li><b>x &lt;</b><i>9</i><u>p</u><u>q</u><li><b>y</b><i>10</i>", b: { z: 11 } },
      { attributes },
      ontology,
    ),
  );
  const selected = async (query, format = "jsonl") =>
    (await (await data.select(query)).format(format)).trim().split(/\r?\n/);
  const whole = '{"name":"y","cost":{"price":10},"tags":[],"_source":"a"}';
  for (const query of [
    "Item[cost/price = 10]",
    "/RESULTS/Item[2]",
    "RESULTS/Item[name $ieq$ 'Y']",
    "//Item[@source = 'a'][-1]",
  ]) {
    assert.equal(await selected(query), [whole]);
  }
  assert.equal(await selected("//cost[price > 10]"), ['{"price":11,"_source":"b"}']);
  assert.equal(await selected("Item[1]/(name | tags)"), ['{"name":"x <","tags":["p","q"],"_source":"a"}']);
  assert.equal(await selected("Item[2]/name/upper-case(.)"), ['{"value":"Y","_source":"a"}']);
  assert.equal(await selected("sum(//price)"), ['{"value":30}']);
  assert.equal(await selected("Item[3]", "csv"), ["name,cost.price,tags,_source", "z,11,,b"]);
  assert.equal(await selected("Item[3]//price", "csv"), ["price,_source", "11,b"]);
  assert.is((await selected("/")).length, 3);
  await rejects(data.select("//Item[prize < 3]"), "bad-query", /names prize, which no record has/);
});

test("one value is looked up, and not found is said only of sound sources", async () => {
  const sources = shops({ a: { x: 1 }, b: { x: 2, y: 3 }, c: { z: "free" } });
  assert.is(await lookUp(sources, "x", "price"), 1);
  assert.is(await lookUp(sources, { price: 3 }, "name"), "y");
  assert.is(await lookUp(sources, "y", "note"), null);
  assert.is(await lookUp(sources.slice(0, 2), "z", "price"), undefined);
  await rejects(lookUp(sources, "z", "price"), "bad-records", /price "free" is no number/);
  await rejects(lookUp(sources, "x", "cost"), "bad-usage", /no attribute "cost"/);
});

test.run();
