import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { learn, printGrammar } from "pagegram";
import { each, learned, root } from "../support/helpers.js";

const boats = [
  "Petrel",
  "Grey Gull",
  "Sea Pink",
  "Morning Star",
  "Kittiwake",
  "Two Sisters",
  "Fulmar",
  "Little Auk",
  "Skua",
].map((name, at) => ({
  name,
  port: ["Wick", "Port Ellen", "Oban", "St Abbs"][at % 4],
  built: String(1961 + 7 * at),
}));
const [seen, unseen] = [boats.slice(0, 6), boats.slice(6)];
const page = (body) =>
  `<nav><a href="/">Home</a> <a href="/about">About</a></nav><h1>Register</h1>${body}<footer><p>Kept by volunteers</p></footer>`;

/** Learns from the second record of one page, and must read that page and another exactly. */
function generalises(behaviour, render, [first, second] = [seen, unseen], renderOther = render) {
  test(behaviour, async () => {
    const records = await learned(page(render(first)), first[1]);
    assert.equal(records(page(render(first))), first);
    assert.equal(records(page(renderOther(second))), second);
  });
}

const card = ({ name, port, built }, extra = "") =>
  `<div class="boat">${extra}<h3>${name}</h3>${port ? `<span class="port">${port}</span>` : ""} <span class="built">${built}</span></div>`;
const cards = (records) => `<div id="list">${each(records, (boat) => card(boat))}</div>`;
const withoutPort = (records, at) => records.map((boat, index) => (index === at ? { ...boat, port: null } : boat));

generalises("a field that some items lack", cards, [withoutPort(seen, 3), withoutPort(unseen, 0)]);
generalises("a field that only unseen items lack", cards, [seen, withoutPort(unseen, 1)]);
generalises("a page with no items", cards, [seen, []]);
generalises(
  "badges and adverts that were not seen",
  cards,
  [seen, unseen],
  (records) =>
    `<div id="list">${each(records, (boat) => `${card(boat, '<span class="badge">Restored</span>')}<div class="advert"><h3>Insure your boat</h3></div>`)}</div>`,
);
generalises(
  "unquoted attributes in upper case",
  (records) =>
    `<UL>${each(records, ({ name, port, built }) => `<LI CLASS=boat><B>${name}</B> <I>${port}</I> <IMG SRC=flag.gif ALT=${built}>`)}</UL>`,
);
generalises(
  "fields separated only by text",
  (records) => `<ol>${each(records, ({ name, port, built }) => `<li>${name} - ${port} (${built})</li>`)}</ol>`,
);
generalises("markup inside a value", cards, [seen, unseen], (records) =>
  cards(records).replace(/Auk|Ful/g, "<mark>$&</mark>"),
);
generalises("items that vary widely", (records) =>
  each(records, (boat, at) =>
    card(boat, ["", "<img src=a.jpg>", "<ul><li>Sail<li>Oar</ul><table><tr><td>12 m<td>3 t</table>"][at % 3]),
  ),
);
generalises(
  "items made of several siblings",
  (records) =>
    `<dl>${each(records, ({ name, port, built }) => `<dt>${name}</dt><dd class="port">${port}</dd><dd class="year">${built}</dd>`)}</dl>`,
);
generalises(
  "items with no element of their own",
  (records) =>
    `<div>${each(records, ({ name, port, built }) => `<b>${name}</b><br>${port}<br><small>${built}</small><hr>`)}</div>`,
);
generalises(
  "striped rows under a header row",
  (records) =>
    `<table><tr><th>Boat<th>Port<th>Built${each(records, ({ name, port, built }, at) => `<tr class="${at % 2 ? "even" : "odd"}"><td>${name}<td>${port}<td>${built}`)}</table>`,
);
generalises(
  "hashed classes that change with the build",
  (records) => cards(records).replace(/class="(\w+)"/g, 'class="Register_$1__x7Kq2 $1"'),
  [seen, unseen],
  (records) => cards(records).replace(/class="(\w+)"/g, 'class="Register_$1__9fTz1 $1"'),
);
generalises(
  "a value in a heading above a group",
  (records) =>
    each(
      [...new Set(records.map(({ port }) => port))],
      (port) =>
        `<h2>${port}</h2><ul>${each(
          records.filter((boat) => boat.port === port),
          ({ name, built }) => `<li><b>${name}</b> <i>${built}</i></li>`,
        )}</ul>`,
    ),
  [seen, unseen].map((records) => records.toSorted((a, b) => a.port.localeCompare(b.port))),
);
generalises(
  "a page-level value",
  (records) => `${cards(records)}<p class="updated">Updated ${records[0].updated}</p>`,
  [seen.map((boat) => ({ ...boat, updated: "3 May" })), unseen.map((boat) => ({ ...boat, updated: "12 June" }))],
);
const crews = (records) =>
  records.map(({ name }, at) => ({ name, crew: ["Ann", "Bo Li", "Cy", "Dee"].slice(at % 4 === 1 ? 1 : at % 5, 3) }));
generalises(
  "a list field",
  (records) =>
    each(
      records,
      ({ name, crew }) =>
        `<article><h2>${name}</h2><p>${crew.map((one) => `<a class="hand">${one}</a>`).join(", ")}</p></article>`,
    ),
  [crews(seen), crews(unseen)],
);
generalises(
  "a list in one text",
  (records) =>
    each(records, ({ name, crew }) => `<article><h2>${name}</h2><p class="crew">${crew.join(", ")}</p></article>`),
  [crews(seen), crews(unseen)],
);

generalises(
  "a look-alike beside a missing value",
  (records) =>
    each(
      records,
      ({ name, plan }, at) =>
        `<div class="boat"><h3>${name}</h3>${plan ? `<a href="${plan}">Sail plan</a> ` : ""}<a href="/files/${at}1">Photos</a></div>`,
    ),
  [seen, unseen].map((records) =>
    records.map(({ name }, at) => ({ name, plan: at % 3 === 2 ? null : `/files/${at}0` })),
  ),
);
const planned = (records, host) => records.map(({ name }, at) => ({ name, plan: `${host}/plans/${at}7` }));
const amidOtherLinks = (records) =>
  each(records, ({ name, plan }, at) => {
    const others = (folder, count) => Array(count).fill(plan.replace("plans", folder));
    const links = [...others("owners", (at + 1) % 3), plan, ...others("photos", (at + 1) % 2)];
    const shown = links.map((link, place) => `<a href="${link}">${boats[(at + place + 1) % 6].name}</a>`);
    return `<div class="boat"><h3>${name}</h3>${shown.join(" ")}</div>`;
  });
generalises("a link that is known by its folder, with the host on one page only", amidOtherLinks, [
  planned(seen, "https://boats.example"),
  planned(unseen, ""),
]);
const people = (caption, names) =>
  `<p><b>${caption}${names.length > 1 ? "s" : ""}:</b> ${names.map((name) => `<a href="/people">${name}</a>`).join(", ")}</p>`;
generalises(
  "a list whose caption is singular on another page",
  (records) =>
    each(records, ({ name, owners }, at) => {
      const builders = at % 2 ? "" : people("Builder", ["Ida Moss"]);
      return `<div class="boat"><h3>${name}</h3>${builders}${people("Owner", owners)}${people("Skipper", ["Tom Kerr"])}</div>`;
    }),
  [seen, unseen].map((records, later) =>
    records.map(({ name }, at) => ({
      name,
      owners: ["Ann Roe", "Bo Lind", "Cy Marr", "Di Vale"].slice(0, 2 - later + (at % 3)),
    })),
  ),
);
generalises(
  "a link that is plain text on another page",
  (records) => cards(records).replace(/<h3>(.*?)<\/h3>/g, '<h3><a href="/boats/$1">$1</a></h3>'),
  [seen, unseen],
  cards,
);
generalises(
  "a delimiter inside a value, in one item of a long list",
  (records) => `<ol>${each(records, ({ name, built }) => `<li>${name}, ${built}</li>`)}</ol>`,
  [
    Array.from({ length: 150 }, (_, at) => ({
      name: at === 77 ? "Sun, Moon and Stars" : boats[at % 9].name,
      built: String(1850 + at),
    })),
    unseen.map(({ name, built }) => ({ name: `${name}, the Second`, built })),
  ],
);

const withFacts = (records) =>
  records.map(({ name }, at) => ({
    name,
    berths: at % 3 === 2 ? null : String(at + 2),
    sails: at % 4 === 3 ? null : String(at + 11),
  }));
for (const [signpost, form] of [
  ["the word after it", '<span class="fact"><b>VALUE</b> <abbr>WORD</abbr></span>'],
  ["its icon", '<span class="fact"><i class="sign sign-WORD"></i> VALUE</span>'],
  ["its title", '<span title="WORD">VALUE</span>'],
]) {
  const fact = (word, value) => (value ? form.replace("WORD", word).replace("VALUE", value) : "");
  generalises(
    `a number that is known by ${signpost}`,
    (records) =>
      each(
        records,
        ({ name, berths, sails }) =>
          `<div class="boat"><h3>${name}</h3><p>${fact("kojen", berths)} ${fact("segel", sails)}</p></div>`,
      ),
    [withFacts(seen), withFacts(unseen)],
  );
}
generalises(
  "a rating that only a class shows",
  (records) => each(records, ({ name, stars }) => `<article><p class="stars ${stars}"></p><h3>${name}</h3></article>`),
  [seen, unseen].map((records) => records.map(({ name }, at) => ({ name, stars: ["Three", "Five", "Four"][at % 3] }))),
);
generalises(
  "images that load late",
  (records) =>
    each(
      records,
      ({ name, image }, at) =>
        `<article><img src="${at < 2 ? image : `/blank.gif" data-src="${image}`}"><h3>${name}</h3></article>`,
    ),
  [seen, unseen].map((records) => records.map(({ name, built }) => ({ name, image: `/photos/${built}.jpg` }))),
);
generalises(
  "a list in one text, with a word before its last value",
  (records) =>
    each(
      records,
      ({ name, crew }) =>
        `<article><h2>${name}</h2><p>${crew.join(", ").replace(/, (?=[^,]*$)/, " and ")}</p></article>`,
    ),
  [seen, unseen].map((records) =>
    records.map(({ name }, at) => ({ name, crew: ["Ann", "Bo Li", "Sandy", "Dee"].slice((at + 3) % 4) })),
  ),
);

test("an item stays though it lacks one of only two fields", async () => {
  const html = readFileSync(`${root}/examples/bookshop/page-0.html`, "utf8");
  const records = (await learned(html, { title: "The Salt Road", price: "£14.99" }))(html);
  assert.is(records.length, 6);
  assert.equal(records[3], { title: "Maps for the Lost", price: null });
});

test("a page with one record, whose labelled rows come and go", async () => {
  const detail = (name, rows) =>
    page(
      `<main><h2 class="name">${name}</h2><dl>${each(rows, ([label, value]) => `<dt>${label}:</dt><dd>${value}</dd>`)}</dl></main>`,
    );
  const records = await learned(
    detail("Petrel", [
      ["Length", "9 m"],
      ["Port", "Wick"],
      ["Built", "1961"],
    ]),
    boats[0],
  );
  assert.equal(
    records(
      detail("Skua", [
        ["Built", "2017"],
        ["Rig", "Ketch"],
      ]),
    ),
    [{ name: "Skua", port: null, built: "2017" }],
  );
});

generalises(
  "a caption that follows its value",
  (records) =>
    each(
      records,
      ({ name, berths, masts }) =>
        `<div class="boat"><h3>${name}</h3><p>${berths ? `<b>${berths}</b> <abbr>berths</abbr>` : ""} <b>${masts}</b> <abbr>masts</abbr></p></div>`,
    ),
  [seen, unseen].map((some, page) =>
    some.map(({ name }, at) => ({
      name,
      berths: page === 1 && at === 1 ? null : String(11 + at),
      masts: String(1 + (at % 3)),
    })),
  ),
);
generalises(
  "a count is not read from a layout attribute that happens to equal it",
  (records) =>
    `<table><tr><td colspan="2">Fleet</td></tr>${each(records, ({ name, masts }) => `<tr><td>${name}</td><td><img src="m.gif" alt="${masts} masts"></td></tr>`)}</table>`,
  [seen, unseen].map((some) => some.map(({ name }, at) => ({ name, masts: String(1 + (at % 3)) }))),
);
generalises(
  "a value that an editor put in either of two like tags",
  (records) =>
    `<ul>${each(records, ({ name, port, built }, at) => {
      const tag = at % 3 === 2 ? "em" : "i";
      return `<li><a href="#">${name}</a> ${at % 2 ? "of" : "lying at"} <${tag}>${port}</${tag}> ${at % 3 ? "" : "still "}<span class="built">${built}</span></li>`;
    })}</ul>`,
);
generalises(
  "items in groups whose headings are plain cells",
  (records) =>
    `<table>${each(
      [...new Set(records.map(({ port }) => port))],
      (port) =>
        `<tr><td><span class="port">${port}</span></td><td>${each(
          records.filter((boat) => boat.port === port),
          ({ name, built }) => card({ name, built }),
        )}</td></tr>`,
    )}</table>`,
  [seen, unseen].map((some) =>
    some.map((boat, at) => ({ ...boat, port: ["Wick", "Oban", "Oban", "Oban", "Mallaig", "Mallaig"][at] })),
  ),
);
generalises(
  "rows are not taken from a table that only another page has",
  (records) =>
    `<table class="fleet">${each(records, ({ name, port, built }) => `<tr><td>${name}</td><td>${port}</td><td>${built}</td></tr>`)}</table>`,
  [seen, unseen],
  (records) =>
    `<table class="fleet">${each(records, ({ name, port, built }) => `<tr><td>${name}</td><td>${port}</td><td>${built}</td></tr>`)}</table><table class="hours"><tr><td>Office</td><td>Monday</td><td>9 to 5</td></tr></table>`,
);

test("a value's own words are no caption for it", async () => {
  const detail = (name, rig) =>
    page(
      `<h2 class="name">${name}</h2><table><tr><th>Port</th><td>Wick</td></tr><tr><th>Type</th><td>${rig}, 2 sails</td></tr></table>`,
    );
  const records = await learned(detail("Petrel", "Gaff cutter"), { name: "Petrel", port: "Wick", rig: "Gaff cutter" });
  assert.equal(records(detail("Skua", "Ketch")), [{ name: "Skua", port: "Wick", rig: "Ketch" }]);
});

test("an item with one value of its own, and two in headings above it", async () => {
  const fleet = (owner, ports) => ({
    html: `<h1>${owner}</h1>${each(
      Object.entries(ports),
      ([port, some]) => `<h2>${port}</h2><ul>${each(some, ({ name }) => `<li class="boat">${name}</li>`)}</ul>`,
    )}`,
    records: Object.entries(ports).flatMap(([port, some]) => some.map(({ name }) => ({ name, port, owner }))),
  });
  const first = fleet("North Line", { Wick: seen.slice(0, 3), Oban: seen.slice(3) });
  const second = fleet("Isles Trust", { Leith: unseen.slice(0, 1), Ayr: unseen.slice(1) });
  for (const examples of [first.records[1], [first.records[1], first.records[4]]]) {
    const records = await learned(first.html, examples);
    assert.equal([records(first.html), records(second.html)], [first.records, second.records]);
  }
});

const log = "She lay at her mooring all through the winter. ".repeat(60);
generalises("a value that is a small part of a long text", (records) =>
  each(
    records,
    ({ name, port, built }) => `<div class="boat"><h3>${name}</h3><i>${built}</i><p>${port}: ${log}</p></div>`,
  ),
);

for (const site of ["bookshop", "search", "timetable"]) {
  test(`the ${site} example`, async () => {
    const file = (name) => readFileSync(`${root}/examples/${site}/${name}`, "utf8");
    const records = await learned(file("page-0.html"), JSON.parse(file("example.json")));
    for (const at of [0, 1]) assert.equal(records(file(`page-${at}.html`)), JSON.parse(file(`page-${at}.json`)));
  });
}

test("learning twice gives the same bytes", async () => {
  const text = async () => printGrammar((await learn(page(cards(seen)), { examples: seen[0] })).grammar);
  assert.is(await text(), await text());
});

test.run();
