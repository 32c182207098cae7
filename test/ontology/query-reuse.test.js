import { test } from "uvu";
import * as assert from "uvu/assert";
import { pageTree } from "../../dist/src/ontology/query/page-tree.js";
import { Query } from "../../dist/src/ontology/query/query.js";
import { node, root } from "../support/helpers.js";

test("a query that is run often is kept for its language, and gives what it gave", () => {
  const { document } = pageTree("<li>a<li>b");
  const query = Query.compile("//li[1]");
  const values = Array.from({ length: 20 }, () => query.run(document)[0].value);
  assert.equal(values, Array(20).fill("a"));
  assert.ok(Query.compile("//li[1]", "xpath") === query);
  assert.is(Query.compile("//li[1]", "xql").run(document)[0].value, "b");
});

test("queries that are run once leave nothing behind", () => {
  const program = `import { queryPage } from "pagegram";
    async function heapAfter(start) {
      for (let at = start; at < start + 200; at++) await queryPage("<li>a", \`//li[\${at}]/b\`);
      gc();
      return process.memoryUsage().heapUsed;
    }
    const before = await heapAfter(0);
    process.stdout.write(String(((await heapAfter(200)) - before) / 200));`;
  const { stdout, stderr } = node(root, ["--expose-gc", "--input-type=module", "-e", program]);
  assert.ok(Number.parseFloat(stdout) < 10_000, `${stdout} bytes a query ${stderr}`);
});

test.run();
