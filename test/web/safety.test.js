import { promisify } from "node:util";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { withoutLogin } from "../../dist/src/io/address.js";
import { isPrivate, publicLookup } from "../../dist/src/web/private-hosts.js";
import { Robots } from "../../dist/src/web/robots.js";
import { rejects } from "../support/helpers.js";
import { files, offers, offersAt, run } from "../support/ontology.js";
import { listGrammar, site } from "../support/site.js";

test("a password is hidden whatever signs it holds, and an @ in a path stays", () => {
  for (const login of ["me:secret", "me:se@cret", "token"])
    assert.is(withoutLogin(`http://${login}@shop.example/a`), "http://shop.example/a");
  for (const start of ["me:se", "me:12", "me:", "me:p@ss", "me@mail.example:12"])
    for (const sign of "/#?\\")
      assert.is(withoutLogin(`http://${start}${sign}x@shop.example/a`), "http://…@shop.example/a");
  for (const host of ["shop.example", "localhost:81", "127.0.0.1:81", "[::1]:81"])
    assert.is(withoutLogin(`http://${host}/@me`), `http://${host}/@me`);
});

test("no command shows a password that reads as a host, a port and a path", async () => {
  const { url } = await site({});
  const address = `${url.replace("//", "//me:p@")}/secret@shop.example/`;
  const path = files({
    offers,
    g: listGrammar,
    s: offersAt(address),
    spoilt: offersAt("http://me:a/secret@127.0.0.1"),
  });
  for (const line of [
    ["extract", "g", address],
    ["learn", address],
    ["check", "g", address, "--format", "json"],
    ["collect", address],
    ["collect", "s"],
    ["collect", "spoilt"],
  ]) {
    const { status, stdout, stderr } = await run(path(), ...line);
    assert.is(status, 2);
    assert.match(stderr, "http://…@");
    for (const part of ["secret", new URL(url).port]) assert.not.match(stdout + stderr, part);
  }
});

test("an address is private if it is of this machine or a local network, however it is written", () => {
  const own =
    "0.0.0.0 127.9.9.9 10.1.2.3 172.31.0.1 192.168.0.1 169.254.1.1 100.64.0.1 :: ::1 fd00::1 fe80::1 ::ffff:7f00:1";
  const others = "192.0.2.1 172.32.0.1 203.0.113.9 2001:db8::1 ::ffff:c000:201";
  assert.equal(`${own} ${others}`.split(" ").filter(isPrivate), own.split(" "));
});

test("a name that leads to a private address is refused when it is connected to, too", async () => {
  for (const all of [true, false])
    await rejects(promisify(publicLookup)("localhost", { all }), "private-host", /localhost/);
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
