import { pathToFileURL } from "node:url";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, collect, loadSource } from "pagegram";
import { printDescription } from "../../dist/src/ontology/source/description.js";
import { rejects } from "../support/helpers.js";
import { files, item, offers, offersAt, offersPage, rowsOf, sourceOf, strings, xpaths } from "../support/ontology.js";
import { redirect, site } from "../support/site.js";

const web = new WebClient({ rate: Infinity, retries: 0 });
const valuesOf = ({ records }) => records.map(({ values }) => values);
const namesOf = ({ records }) => records.map(({ values }) => values.name).join("");

test("the XML form, with a SOX ontology and XQL, gives nested XML results", async () => {
  const rows = [
    ["Rye", "<b>12</b>"],
    ["Oats", "<b>8.5<i>*</i></b>"],
    ["Barley", "closed"],
    ["Spelt", "<b>31</b>"],
  ];
  const cells = rows.map(
    ([crop, price]) => `<TR><TD><A HREF="/c?n=${crop}">${crop}</A><TD>${price}<TD><A HREF=/map>Map</A>`,
  );
  const { url } = await site({
    "/c?all=1&v=2": `<BODY><CENTER><P>Corn Exchange<TABLE><TR><TD><TABLE><TR><TD><B>Crop</B>${cells.join("")}</TABLE></TABLE><P>End`,
  });
  const text = (name, type = "string") =>
    `<elementtype name="${name}"><model><string datatype="${type}"/></model></elementtype>`;
  const group = (name, ...members) =>
    `<elementtype name="${name}"><model><sequence>${members.map((one) => `<element ${one}/>`).join("")}</sequence></model></elementtype>`;
  const sox = files({
    "Farm.sox": `<schema>${group("FARM", 'type="CROP" occurs="?"', 'type="HERD" occurs="?"', 'type="LEFT_OUT" occurs="?"')}
      ${group("CROP", 'type="HALL"', 'type="CROP_ID"', 'type="CROP_VALUE"')}${group("HERD", 'type="HALL"')}
      ${text("HALL")}${text("CROP_ID")}${text("CROP_VALUE", "float")}</schema>`,
  })("Farm.sox");
  const entry = (index, name, query) =>
    `<ITEM><INDEX>${index}</INDEX><NAMEITEM>${name}</NAMEITEM><TYPE>Element</TYPE>${query ? `<QUERY>${query}</QUERY>` : ""}</ITEM>`;
  const inner = "//center/table/tr/td/table/tr[index()$gt$0]/td";
  const path = files({
    "crops.xml": `<SOURCE><NAME>Crops</NAME><URL>${url}/c?all=1&amp;v=2</URL><ONTOLOGYFILE>${pathToFileURL(sox).href}</ONTOLOGYFILE><ITEMS>
      ${entry(1, "CROP")}${entry(0, "FARM")}${entry(2, "CROP_VALUE", `${inner}/b/textNode()[0]`)}
      ${entry(3, "CROP_ID", `${inner}/a[@href$contains$/c?]`)}${entry(4, "HALL", "//center/p[0]")}</ITEMS></SOURCE>`,
  });
  const data = await collect(path("crops.xml"), { web });
  const crop = (name, price) => `  <FARM source="Crops">
    <CROP>
      <HALL>Corn Exchange</HALL>
      <CROP_ID>${name}</CROP_ID>
      <CROP_VALUE>${price}</CROP_VALUE>
    </CROP>
  </FARM>\n`;
  const body = crop("Rye", 12) + crop("Oats", 8.5) + crop("Spelt", 31);
  assert.is(await data.format("xml"), `<?xml version="1.0" encoding="UTF-8"?>\n<RESULTS>\n${body}</RESULTS>\n`);
  assert.equal(
    data.problems.map(({ message }) => message),
    [`Crops: ${url}/c?all=1&v=2: record 3 is left out: CROP.CROP_VALUE is missing.`],
  );
  assert.is(data.lookUp({ CROP_ID: "Spelt" }, "CROP_VALUE"), 31);
});

test("transforms, defaults, constants and missing values", async () => {
  const ontology = item({
    code: {},
    tags: { items: {} },
    stock: { type: "boolean" },
    size: { type: "number" },
    shop: { type: "integer" },
    rate: { type: "number" },
  });
  const attributes = {
    code: { xpath: "b", transform: [{ after: "#" }, { replace: { "-": "", $: "$&" } }, "upper"] },
    tags: { xpath: "i", transform: [{ split: "," }, "decoded", "lower"] },
    stock: { xpath: "u", transform: [{ map: { "on the shelf": true, ask: null } }], default: false },
    size: { xpath: "s", transform: [{ find: "{number}" }] },
    shop: { constant: 1234 },
    rate: { xpath: "@data-rate", locale: "en_US" },
  };
  const html =
    "<li data-rate=1.250><b>No. #a-1$</b><i>Red, Sea%20Blue, n/a</i><u>on the shelf</u><s>ca. 1.250 g</s><li><b>n/a</b><u>ask</u>";
  assert.equal(
    await rowsOf(ontology, { records: { xpath: "//li" }, locale: "de-DE", missing: "n/a", attributes }, html),
    [
      { code: "A1$&", tags: ["red", "sea blue"], stock: true, size: 1250, shop: 1234, rate: 1.25 },
      { code: null, tags: [], stock: false, size: null, shop: 1234, rate: null },
    ],
  );
});

test("files are read as people save them", async () => {
  const ontology = "\ufeffproperties:\r\n\u00a0\u00a0name:\u00a0{ enum: [Cafe\u0301] }\r\n";
  const rows = await rowsOf(
    Buffer.from(ontology, "utf16le"),
    { attributes: xpaths({ name: "//b" }) },
    "<b>Caf\u00e9</b>",
  );
  assert.equal(rows, [{ name: "Cafe\u0301" }]);
});

test("links are made absolute by the address and by <base>", async () => {
  const described = { baseUrl: "https://shop.example/a/b", attributes: xpaths({ url: "//a/@href" }) };
  const ontology = item({ url: { type: "string", format: "uri" } });
  assert.equal(await rowsOf(ontology, described, "<a href=c|d>"), [{ url: "https://shop.example/a/c|d" }]);
  assert.equal(await rowsOf(ontology, described, "<base href=/e/><a href=c>"), [{ url: "https://shop.example/e/c" }]);
});

test("a parameter's value stays in its place", async () => {
  const addressOf = async (where, value) => {
    const { address } = await sourceOf(offers, offersAt(undefined, { ontology: "o", file: undefined, ...where }));
    return address.with(address.bind({ v: value }));
  };
  assert.is(
    await addressOf({ url: "https://a.example/{v}?q={v}" }, "x/y?&#=' é%"),
    `https://a.example/${Array(2).fill("x%2Fy%3F%26%23%3D%27%20%C3%A9%25").join("?q=")}`,
  );
  assert.is(await addressOf({ url: "https://{v}.a.example/" }, "de"), "https://de.a.example/");
  assert.match(await addressOf({ file: "pages/{v}.html" }, "a b"), /pages\/a b\.html$/);
  await rejects(addressOf({ url: "https://a.example/p/{v}/q" }, ".."), "bad-usage", /step of a path/);
  await rejects(addressOf({ url: "https://{v}.a.example/" }, "b.example/"), "bad-usage", /host's name/);
  await rejects(addressOf({ file: "pages/{v}.html" }, "../secret"), "bad-usage", /file's name/);
  await rejects(addressOf({ url: "file:///pages/{v}" }, ".."), "bad-usage", /file's name/);
  await rejects(
    addressOf({ url: "https://a.example/{v}", parameters: { v: { enum: [1, 2] } } }, 3),
    "bad-usage",
    /one of: 1, 2/,
  );
});

test("paths are relative to the description, and a parameter can be a value", async () => {
  const attributes = { name: "name", price: "price", note: { parameter: "day" } };
  const path = files({
    "a/s.yaml": printDescription({
      file: "pages\\{day}.html",
      ontology: "../offers",
      grammar: "g.pgram",
      parameters: { day: { default: "mon" } },
      attributes,
    }),
    "a/g.pgram": "pagegram 1\nitem <li>\n name <b> text\n price <i> text",
    "a/pages/mon.html": offersPage({ a: 1 }),
    offers,
  });
  assert.equal(valuesOf(await collect(path("a/s.yaml"))), [{ name: "a", price: 1, note: "mon" }]);
});

test("a description from the web names the web, and no file", async () => {
  const path = files({ offers, "p.html": offersPage({ a: 1 }) });
  const local = pathToFileURL(path()).href;
  const routes = {
    "/d/offers": JSON.stringify(offers),
    "/p.html": offersPage({ b: 2 }),
    "/old": redirect("/d/s.json"),
  };
  const { url } = await site(routes);
  const collected = (more) => {
    routes["/d/s.json"] = JSON.stringify(offersAt("../p.html", more));
    return collect(`${url}/old`, { web });
  };
  assert.equal((await collected()).records, [
    { source: "s", entity: "Item", values: { name: "b", price: 2, note: null } },
  ]);
  for (const key of ["url", "ontology", "grammar", "metaModel"]) {
    await rejects(collected({ [key]: `${local}/offers` }), "bad-source", /can name no local file/);
  }
  await rejects(
    collected({ url: undefined, file: ` ${local.toUpperCase()}/p.html` }),
    "bad-source",
    /can name no local file/,
  );
  await rejects(collected({ url: undefined, file: path("p.html") }), "fetch-failed", /404/);
});

test("paging follows a link or counts, up to its limit", async () => {
  const page = (name, next) => offersPage({ [name]: 1 }) + (next ? `<a href="${next}">on</a>` : "");
  const other = await site({});
  const { url } = await site({
    "/1": page("a", "2"),
    "/2": page("b", "3"),
    "/3": page("c", `${other.url}/4`),
    "/5": "<p>No more",
    "/7": page("x"),
  });
  const paged = (start, paging) => collect(files({ offers, s: offersAt(url + start, { paging }) })("s"), { web });
  const outcome = (data) => [namesOf(data), ...data.problems.map(({ code }) => code)];
  const next = { xpath: "//a/@href" };
  assert.equal(outcome(await paged("/1")), ["a"]);
  assert.equal(outcome(await paged("/1", { max: 2, next })), ["ab"]);
  assert.equal(outcome(await paged("/1", { max: 9, next })), ["abc", "paging-stopped"]);
  assert.equal(outcome(await paged("/{n}", { max: 9, parameter: "n" })), ["abc"]);
  assert.equal(outcome(await paged("/{n}", { max: 9, parameter: "n", step: 2 })), ["ac"]);
  assert.equal(outcome(await paged("/{n}", { max: 9, parameter: "n", start: 5 })), ["", "no-records"]);
  assert.equal(other.requests, []);
});

test("a page with no records is a problem, unless it says that it has no results", async () => {
  const path = files({
    offers,
    s: offersAt("{p}", { url: undefined, file: "{p}.html", empty: "nothing for {any}" }),
    "a.html": "<p>Nothing for <u>xyz</u>",
    "b.html": "<p>Sign in",
  });
  assert.equal((await collect(path("s"), { params: { p: "a" } })).problems, []);
  assert.equal(
    (await collect(path("s"), { params: { p: "b" } })).problems.map(({ code }) => code),
    ["no-records"],
  );
});

test("a fault in a description is named", async () => {
  const two = item({ buy: strings("price"), sell: strings("price") });
  for (const [more, message, ontology = offers] of [
    [{ version: 2 }, /version 2, and this pagegram reads 1/],
    [{ locael: "de" }, /can have no "locael"/],
    [{ url: "https://a.example/" }, /either a url or a file/],
    [{ url: "{address}", file: undefined }, /cannot be a whole url/],
    [{ file: "ftp://a.example/p" }, /neither a file/],
    [{ parameters: { q: {} } }, /"q" is not used/],
    [{ locale: "xx-YY" }, /no locale "xx-YY"/],
    [{ timeZone: "Mars" }, /no time zone "Mars"/],
    [{ entity: "Offer" }, /no entity "Offer". Use one of: Item/],
    [{ key: "sku" }, /in the key, there is no attribute "sku"/],
    [{ paging: { max: 3 } }, /paging needs either/],
    [{ attributes: xpaths({ name: "//b" }) }, /every Item needs price/],
    [{ attributes: xpaths({ cost: "//b" }) }, /no attribute "cost". Use one of: name, price, note/],
    [{ attributes: xpaths({ price: "//b" }) }, /names several attributes. Use one of: buy.price, sell.price/, two],
    [{ attributes: { name: "//b" } }, /no field "\/\/b" .* write \{ xpath/],
    [{ attributes: { name: { xpath: "//b", xql: "//b" } } }, /exactly one of/],
    [{ attributes: { name: { constant: "a" } } }, /no attribute is read from the page/],
    [{ attributes: { name: { xpath: "//b", transform: ["eval"] } } }, /must be one of "lower"/],
  ]) {
    await rejects(sourceOf(ontology, offersAt(undefined, { ontology: "o", ...more })), "bad-source", message);
  }
  await rejects(sourceOf(offers, { attributes: xpaths({ name: "//b[" }) }), "bad-query", /s.json: name: The query/);
  await rejects(loadSource(files({ s: "<SOURCE><SCRIPT/></SOURCE>" })("s")), "bad-source", /<SCRIPT> is not read/);
  await rejects(loadSource(files({ s: "- a\n- b" })("s")), "bad-source", /no source description/);
});

test.run();
