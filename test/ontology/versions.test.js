// The files in version-1 are as commit 29c208e wrote or read them, with the records that it gave. They must never be
// edited.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, collect, watch } from "pagegram";
import { folder, root } from "../support/helpers.js";
import { site } from "../support/site.js";

const path = (name = "") => join(root, "test/ontology/version-1", name);
const text = (name) => readFileSync(path(name), "utf8");
const LOCAL = ["records.yaml", "columns.xml"];

for (const [name, expected] of Object.entries(JSON.parse(text("expected.json")))) {
  test(`${name}, a description of version 1, gives what it gave`, async () => {
    const { url } = await site(Object.fromEntries(readdirSync(path()).map((file) => [`/${file}`, text(file)])));
    const location = LOCAL.includes(name) ? path(name) : `${url}/${name}`;
    const { records, problems } = await collect(location, { web: new WebClient({ rate: 1000 }) });
    assert.equal(problems, []);
    assert.is(JSON.stringify(records.map(({ values }) => values)).replaceAll(url, "ORIGIN"), JSON.stringify(expected));
  });
}

test("a watch goes on from a state of format 1", async () => {
  const state = join(folder({ state: text("watch.jsonl").replace('"amount":980', '"amount":975') }), "state");
  const events = [];
  await watch(path("records.yaml"), { state, once: true, onEvent: ({ id, before }) => events.push({ id, before }) });
  assert.equal(events, [{ id: 3, before: { "price.amount": 975 } }]);
});

test.run();
