import { test } from "uvu";
import * as assert from "uvu/assert";
import { each, learned } from "../support/helpers.js";

const walks = [
  ["Heron Creek", "Ashby", "Lowfield", "May 2019"],
  ["Long Ridge", "Carr Bridge", "Elm End", "June 2020"],
  ["Three Tarns", "Dunmere", "Foss", "March 2018"],
  ["Mill Loop", "Garth", "High Holt", "April 2021"],
  ["Salt Road", "Ings", "Kirk Lea", "July 2017"],
  ["Old Drove", "Marl", "Nether Oak", "August 2022"],
].map(([name, start, finish, checked]) => ({ name, start, finish, checked }));
const [seen, unseen] = [walks.slice(0, 4), walks.slice(4)];

test("a value is read from its own element, not cut from the text around it", async () => {
  const list = (records) =>
    each(
      records,
      ({ name, start, checked }) =>
        `<div class="walk"><h3>${name}</h3><p class="checked"><span>${start}</span> <span>${checked}</span></p></div>`,
    );
  const records = await learned(list(seen), { name: seen[1].name, checked: seen[1].checked });
  assert.equal(records(list([{ ...unseen[0], checked: "Yesterday" }])), [{ name: "Salt Road", checked: "Yesterday" }]);
});

test("a value is read where it shows, not from a tooltip that repeats it", async () => {
  const list = (records, tooltip) =>
    each(
      records,
      ({ name, start }) =>
        `<div class="walk"><img src="/map.png" title="${tooltip(name)}"><div><span>${start}</span></div><div><span>${name}</span></div></div>`,
    );
  const records = await learned(list(seen, String), { title: seen[1].name, start: seen[1].start });
  assert.equal(
    records(list(unseen, (name) => `${name.slice(0, 5)}…`)),
    unseen.map(({ name, start }) => ({ title: name, start })),
  );
});

test("a column is known by its header, though that is not the field's name", async () => {
  const headers = { name: "Walk or trail (A to Z)", start: "Leaves from", finish: "Goes to", checked: "Last seen to" };
  const table = (records, columns) => {
    const row = (cell, values) =>
      `<tr>${columns.map((column) => `<${cell}>${values[column]}</${cell}>`).join("")}</tr>`;
    return `<table>${row("th", headers)}${each(records, (walk) => row("td", walk))}</table>`;
  };
  const records = await learned(table(seen, ["name", "start", "finish", "checked"]), seen[1]);
  assert.equal(records(table(unseen, ["finish", "checked", "name", "start"])), unseen);
});

test("the first row of a long table with no header is no header", async () => {
  const rows = (some) => Array.from({ length: 120 }, (_, at) => ({ ...some[at % some.length], name: `Walk ${at}` }));
  const table = (records) =>
    `<table>${each(records, (walk) => `<tr>${each(Object.values(walk), (value) => `<td>${value}</td>`)}</tr>`)}</table>`;
  const records = await learned(table(rows(seen)), rows(seen)[61]);
  assert.equal(records(table(rows(unseen))), rows(unseen));
});

test.run();
