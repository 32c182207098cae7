import { test } from "uvu";
import * as assert from "uvu/assert";
import { learn } from "pagegram";
import { rejects } from "../support/helpers.js";

const list = (...items) => `<h1>Stock</h1><ul>${items.map((item) => `<li class="row">${item}</li>`).join("")}</ul>`;
const column = async (page, examples) =>
  (await learn(page, { examples })).records[0].map((record) => Object.values(record)[0]);

for (const [difference, written, typed, read] of [
  ["no-break spaces and entities", "Tea&nbsp;&amp;&#160;toast", "Tea & toast", "Tea & toast"],
  ["normal form", "Cre\u0302pe", "Cr\u00eape", "Cre\u0302pe"],
  ["curly quotes and dashes", "Al&rsquo;s &ldquo;best&rdquo; &ndash; hot", `Al's "best" - hot`, "Al’s “best” – hot"],
  ["upper-casing by CSS", "Große Tasse", "GROSSE TASSE", "Große Tasse"],
  ["line breaks and markup", "Oak<br><i>la</i>dle", "Oak\n  ladle ", "Oak ladle"],
]) {
  test(`typed text matches despite ${difference}`, async () => {
    assert.equal(await column(list(`<h2>${written}</h2>`, "<h2>Jam</h2>", "<h2>Figs</h2>"), { name: typed }), [
      read,
      "Jam",
      "Figs",
    ]);
  });
}

for (const prefix of ["/shop/", "", "../shop/", "//x.example/shop/"]) {
  test(`a link copied from the browser matches href="${prefix}…"`, async () => {
    const links = ["café?a=1", "tea?a=2", "jam?a=3"].map((link) => prefix + link);
    assert.equal(
      await column(list(...links.map((link) => `<a href="${link}">Buy</a>`)), {
        url: "https://x.example/shop/caf%C3%A9?a=1",
      }),
      links,
    );
  });
}

test("a link matches its percent-encoded place in a redirect", async () => {
  const links = ["https://a.example/x?y=1&z=2", "https://b.example/", "https://c.example/c"];
  const page = list(
    ...links.map((link, at) => `<a href="/go?to=${encodeURIComponent(link)}&amp;rank=${at}">Visit</a>`),
  );
  assert.equal(await column(page, { url: links[0] }), links);
});

test("marks label the very place, and a name given twice makes a list", async () => {
  const page = list(
    "^BEGIN^^Url^<a href=/a>^^Ash ^_^</a> <i>^TAG^Ash^^</i><i>^TAG^hard^^</i>^END^",
    "<a href=/b>Birch</a> <i>pale</i>",
    "<a href=/c>Cedar</a>",
  );
  assert.equal((await learn(page)).records[0], [
    { url: "/a", tag: ["Ash", "hard"] },
    { url: "/b", tag: ["pale"] },
    { url: "/c", tag: [] },
  ]);
});

/** @type {[string, string, object, string, RegExp][]} */
const faults = [
  [
    "a mistyped value",
    list("<b>Oak ladle</b>", "<b>Jam</b>"),
    { name: "Oak laddle" },
    "value-not-found",
    /page 1: the "name" value .* nearest text is "Oak ladle"/,
  ],
  [
    "a value in a script",
    '<p>Wait</p><script>x = {"n":"Caf\\u00e9 \\/ bar"}</script>',
    { name: "Café / bar" },
    "value-not-found",
    /stands only in a script/,
  ],
  [
    "a page that scripts fill in",
    '<title>Shop</title><div id="app"></div><script src="/app.js"></script>',
    { name: "Saw" },
    "value-not-found",
    /which is a shell/,
  ],
  ["an empty page", "", { name: "a" }, "value-not-found", /no text at all/],
  ["no example and no list", list("a"), [], "no-list-found", /found no list/],
  ["a nested example", list("a"), { name: { first: "a" } }, "bad-example", /"name" is neither text/],
  [
    "a field that is always null",
    list("a"),
    { name: "a", size: null },
    "bad-example",
    /No example has a value for "size"/,
  ],
  ["an unclosed label", "\n^BEGIN^ ^NAME^ a ^END^", [], "bad-labels", /page 1:2: the label \^NAME\^ is not closed/],
  ["an unclosed item", "^BEGIN^ ^NAME^ a ^^", [], "bad-labels", /has no \^END\^/],
  ["an empty label", "^BEGIN^ ^NAME^ <b> ^^ ^END^", [], "bad-labels", /holds no text/],
];
for (const [fault, page, examples, code, message] of faults) {
  test(`${fault} gets an error that says so`, () => rejects(learn(page, { examples }), code, message));
}

test.run();
