import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { learn } from "pagegram";
import { rejects, root } from "../support/helpers.js";

const boats = ["Curlew", "Petrel", "Kittiwake", "Shearwater", "Fulmar"];
const each = (write) => boats.map(write).join("\n");
const menu = `<nav><ul>${Array.from({ length: 30 }, (_, at) => `<li><a href="/part/${at}">Harbour number ${at}</a>`).join("")}</ul></nav>`;

async function records(html) {
  return (await learn(html)).records[0];
}

test("the bookshop's books are found, and its advertisement is not", async () => {
  const found = await records(readFileSync(join(root, "examples/bookshop/page-0.html"), "utf8"));
  assert.is(found.length, 6);
  const { title, url, image, author, price } = found[1];
  assert.equal(
    { title, url, image, author, price },
    {
      title: "Tides & Tables",
      url: "/books/tides-tables",
      image: "/covers/4107.jpg",
      author: ["Per Okonkwo", "Ada Lindqvist"],
      price: "£22.00",
    },
  );
});

test("a short list wins over a long menu, and its values are named by what they look like", async () => {
  const list = each(
    (name, at) => `<div><img src="/blank.gif" data-src="/${at}.jpg"><a href="/boat/${at}">${name}</a>
      <p>${at + 1}2,50 €</p><small>${at + 3} May 2021</small><button>Hire</button></div>`,
  );
  const found = await records(`${menu}<main>${list}</main>`);
  assert.is(found.length, 5);
  assert.equal(found[2], { title: "Kittiwake", url: "/boat/2", image: "/2.jpg", price: "32,50 €", date: "5 May 2021" });
});

test("column headers name the fields of a table", async () => {
  const rows = each((name, at) => `<tr><td>${name}<td>${at + 7}.5<td>Pier ${"ABCDE"[at]}`);
  const found = await records(`<table><tr><th>Boat name<th>Length (m)<th>Berth${rows}</table>`);
  assert.is(found.length, 5);
  assert.equal(found[0], { boat_name: "Curlew", length_m: "7.5", berth: "Pier A" });
});

test("microdata and label texts name fields, and a label is no part of its value", async () => {
  const list = each(
    (name, at) => `<article><h3 itemprop="legalName">${name}</h3><p>Skipper: ${"VWXYZ"[at]}ola</p>
      <dl><dt>Home port</dt><dd>Port ${"ABCDE"[at]}</dd></dl></article>`,
  );
  assert.equal((await records(list))[4], { legal_name: "Fulmar", skipper: "Zola", home_port: "Port E" });
});

test("an item may be a run of siblings", async () => {
  const list = each((name, at) => `<dt><a href="/${at}">${name}</a><dd>Built in the yard of ${name} and Sons`);
  const found = await records(`<dl>${list}</dl>`);
  assert.equal(found.map(Object.values)[4], ["Fulmar", "/4", "Built in the yard of Fulmar and Sons"]);
});

test("a price in pieces and a sentence with a link in it are each one value", async () => {
  const list = each(
    (name, at) => `<li><h3>[New] ${name}</h3><div><span>$</span><span>${at + 1}9</span><sup>.${at}5</sup></div>
      <p>The ${name} was built for the long crossings by <a href="/yard">our yard</a> and still sails them.</p></li>`,
  );
  const { title, price, description } = (await records(list))[1];
  assert.equal([title, price], ["[New] Petrel", "$29.15"]);
  assert.is(description, "The Petrel was built for the long crossings by our yard and still sails them.");
});

test("a page with no list says what to do instead", async () => {
  await rejects(learn(`${menu}<h1>Closed</h1><p>Back in spring.</p>`), "no-list-found", /page 1: .*--field/);
  await rejects(learn(""), "no-list-found", /--field/);
  await rejects(
    learn('<div id="app"></div><script src="/app.js"></script>'),
    "no-list-found",
    /Save it from a browser/,
  );
});

test.run();
