import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { numberedPages, startPagegram, until } from "../support/batches.js";
import { folder } from "../support/helpers.js";
import { listGrammar, listPage, site } from "../support/site.js";

test("a bad page is reported, the rest are printed, and the status is 2", async () => {
  const { status, stdout, stderr } = await startPagegram(
    folder(numberedPages(2)),
    "extract site.pgram pages/0.html gone.html pages/1.* --source",
  ).ended;
  assert.equal(JSON.parse(stdout), [
    { name: "0", _source: "pages/0.html" },
    { name: "1", _source: "pages/1.html" },
  ]);
  assert.equal(
    [status, stderr],
    [2, "pagegram: gone.html: no such file or directory. Check the path. [cannot-read]\n"],
  );
});

test("a reader that stops early ends it quietly", async () => {
  const path = folder({ "site.pgram": listGrammar, "page.html": listPage("a").repeat(100_000) });
  const run = startPagegram(path, "extract site.pgram page.html page.html --threads 2");
  await once(run.child.stdout, "data");
  run.child.stdout.destroy();
  const { status, stderr } = await run.ended;
  assert.equal([status, stderr], [0, ""]);
});

test("Ctrl-C in the middle of a batch leaves --out as it was, and nothing beside it", async () => {
  const path = folder({ ...numberedPages(1), "out/old.json": "old" });
  const { url } = await site({ "/": () => undefined });
  const run = startPagegram(path, `extract site.pgram pages ${url} --out out/old.json --force`);
  await until(() => readdirSync(join(path, "out")).length === 2);
  run.child.kill("SIGINT");
  assert.is((await run.ended).signal, "SIGINT");
  assert.equal(readdirSync(join(path, "out")), ["old.json"]);
  assert.is(readFileSync(join(path, "out/old.json"), "utf8"), "old");
});

test("--out stays as it was if no page can be read", async () => {
  const path = folder({ "site.pgram": listGrammar, "old.json": "old" });
  assert.is((await startPagegram(path, "extract site.pgram gone.html --out old.json --force").ended).status, 2);
  assert.is(readFileSync(join(path, "old.json"), "utf8"), "old");
});

test("--follow walks the next links with the headers, and keeps what it has where one fails", async () => {
  const { url, requests } = await site({ "/1": listPage("a", "2"), "/2": listPage("b", "3") });
  const line = `extract site.pgram ${url}/1 --follow 5 --rate 1000 --format jsonl --source`.split(" ");
  const headers = ["--header", "Cookie: a=1", "--header", "cookie:b=2"];
  const { status, stdout, stderr } = await startPagegram(folder(numberedPages(0)), [...line, ...headers]).ended;
  assert.is(stdout, `{"name":"a","_source":"${url}/1"}\n{"name":"b","_source":"${url}/2"}\n`);
  assert.match(stderr, /\/3: the server answered 404 Not Found\. Check the address\. \[fetch-failed\]\n$/);
  assert.equal([status, requests.at(-1).headers.cookie], [2, "a=1; b=2"]);
});

test.run();
