import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { loadSource } from "pagegram";
import { rejects } from "../support/helpers.js";
import { files, run, sourceOf, strings, xpaths } from "../support/ontology.js";
import { site } from "../support/site.js";

const ontology = strings("name");
const description = { ontology: "o", attributes: xpaths({ name: "//b" }) };

test("a meta-model's host gets none of the user's headers", async () => {
  const [shop, other] = [await site({ "/": "<b>Oak</b>" }), await site({ "/rules": "{}" })];
  const path = files({ o: ontology, s: { ...description, url: shop.url } });
  const { status } = await run(path(), "collect", "s", "--header", "Cookie: a=1", "--meta-model", `${other.url}/rules`);
  assert.equal([status, ...[shop, other].map(({ requests }) => requests[0].headers.cookie)], [0, "a=1", undefined]);
});

test("the login in a description's address also opens the files beside it", async () => {
  const home = await site({ "/o": JSON.stringify(ontology), "/s": JSON.stringify({ ...description, url: "/p" }) });
  const source = await loadSource(`${home.url.replace("//", "//me:secret@")}/s`);
  assert.equal(
    home.requests.map(({ headers }) => headers.authorization),
    Array(2).fill(`Basic ${btoa("me:secret")}`),
  );
  assert.not.match(source.ontology.location, "secret");
});

test("a description that cannot be loaded is bad input, and the others are still read", async () => {
  const path = files({ o: ontology, p: "<b>Oak</b>", s: { ...description, file: "p" } });
  const { status, stdout } = await run(path(), "collect", "s", "typo");
  assert.equal([status, JSON.parse(stdout)[0].name], [2, "Oak"]);
});

test("a block page does not replace collected records with none", async () => {
  const path = files({ o: ontology, p: "Access denied", s: { ...description, file: "p" }, "out.json": "[1]" });
  const { status, stderr } = await run(path(), "collect", "s", "--out", "out.json", "--force");
  assert.equal([status, readFileSync(path("out.json"), "utf8")], [3, "[1]"]);
  assert.match(stderr, "out.json is left as it was");
});

test("paging in a file, and endless nesting, are refused", async () => {
  const paging = { max: 3, next: { xpath: "//a/@href" } };
  await rejects(sourceOf(ontology, { ...description, paging }), "bad-source", /Give a url/);
  const s = `<SOURCE>${"<ITEM>".repeat(20_000)}${"</ITEM>".repeat(20_000)}</SOURCE>`;
  await rejects(loadSource(files({ s })("s")), "bad-source", /nests too deeply/);
});

test.run();
