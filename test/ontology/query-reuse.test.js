import { test } from "uvu";
import * as assert from "uvu/assert";
import { Query } from "../../dist/src/ontology/query/query.js";

test("a query is compiled once for each language, however often it is asked for", () => {
  assert.ok(Query.compile("//li[1]") === Query.compile("//li[1]", "xpath"));
  assert.is(Query.compile("//li[1]", "xql").language, "xql");
});

test.run();
