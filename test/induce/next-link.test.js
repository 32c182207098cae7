import { test } from "uvu";
import * as assert from "uvu/assert";
import { learn, load } from "pagegram";
import { rejects } from "../support/helpers.js";

const LAST = 4;
const examples = { name: "Saw 1" };
const page = (number, pager) =>
  `<h1>Tools</h1><ul>${["Saw", "Awl", "File"].map((name) => `<li class="tool"><a href="/${name}">${number === 2 ? "Next-day " : ""}${name} ${number}</a></li>`).join("")}</ul><div class="pages">${pager(number)}</div>`;
const ends = (back, on) => (at) => (at > 1 ? back(`?p=${at - 1}`) : "") + (at < LAST ? on(`?p=${at + 1}`) : "");
const numbers = (own, other) => (at) =>
  [1, 2, 3, LAST].map((number) => (number === at ? own(number) : other(number, `?p=${number}`))).join(" ");
const plainNumbers = numbers(
  (n) => `<b>${n}</b>`,
  (n, to) => `<a href="${to}">${n}</a>`,
);

for (const [kind, typed, pager] of [
  [
    "rel",
    "?p=2",
    ends(
      (to) => `<a class="go" href="${to}"></a>`,
      (to) => `<a class="go" rel="next" href="${to}"></a>`,
    ),
  ],
  [
    "its words",
    "next",
    ends(
      (to) => `<a class="go" href="${to}">Back</a>`,
      (to) => `<a class="go" href="${to}">Next</a>`,
    ),
  ],
  [
    "its sign",
    "»",
    ends(
      (to) => `<a href="${to}">«</a>`,
      (to) => `<a href="${to}">»</a>`,
    ),
  ],
  [
    "its icon",
    "?p=2",
    ends(
      (to) => `<a href="${to}"><i class="icon to-left"></i></a>`,
      (to) => `<a href="${to}"><i class="icon to-right"></i></a>`,
    ),
  ],
  ["the bold number before it", "https://tools.example/?p=2", plainNumbers],
  [
    "the active number before it",
    "?p=2",
    numbers(
      (n) => `<span class="n active"><a href="#">${n}</a></span>`,
      (n, to) => `<span class="n"><a href="${to}">${n}</a></span>`,
    ),
  ],
]) {
  test(`the link to the next page is known by ${String(kind)}, on every page`, async () => {
    const { read } = await load((await learn(page(1, pager), { examples, next: typed })).grammar);
    assert.equal(
      [1, 2, 3, LAST].map((number) => read(page(number, pager)).next),
      ["?p=2", "?p=3", "?p=4", null],
    );
  });
}

test("a link that is missing, ambiguous or for a strict grammar is refused", async () => {
  const first = page(1, () => '<a href="?p=2">More</a><a href="/about">More</a>');
  await rejects(learn(first, { examples, next: "Onward" }), "value-not-found", /no link has "Onward"/);
  await rejects(learn(first, { examples, next: "More" }), "bad-example", /"\?p=2" and to "\/about"/);
  await rejects(learn(first, { examples, next: "?p=2", strict: true }), "bad-usage", /--strict/);
});

test.run();
