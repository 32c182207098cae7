import { test } from "uvu";
import * as assert from "uvu/assert";
import { withoutLogin } from "../../dist/src/io/address.js";
import { Robots } from "../../dist/src/web/robots.js";

test("a password is hidden whatever signs it holds, and an @ in a path stays", () => {
  for (const sign of "/#?@") assert.is(withoutLogin(`http://me:se${sign}cret@shop.example/a`), "http://shop.example/a");
  assert.is(withoutLogin("http://shop.example/@me"), "http://shop.example/@me");
});

test("the request for robots.txt ends only when its last caller gives up", async () => {
  const robots = new Robots();
  const requests = [];
  const get = (_, signal) => new Promise((resolve) => requests.push({ signal, resolve }));
  function caller() {
    const stop = new AbortController();
    const result = robots.admit(new URL("http://shop.example/2"), get, stop.signal).catch(({ name }) => name);
    return { stop, result };
  }

  const alone = caller();
  alone.stop.abort();
  assert.is(await alone.result, "AbortError");
  assert.ok(requests[0].signal.aborted);

  const [first, second] = [caller(), caller()];
  first.stop.abort();
  assert.is(await first.result, "AbortError");
  assert.not.ok(requests[1].signal.aborted);
  requests[1].resolve({ status: 200, bytes: Buffer.from("User-agent: *\nCrawl-delay: 1") });
  assert.is(await second.result, 1000);
});

test.run();
