import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, eventLog, loadSource, watch } from "pagegram";
import { rejects, seeded } from "../support/helpers.js";
import { bin, files, jsonLines, offers, offersAt, offersPage, run, xpaths } from "../support/ontology.js";
import { site } from "../support/site.js";

const brief = ({ change, key, record, problems }) =>
  [change, key?.name, record?.price, ...(problems ?? []).map(({ code }) => code)]
    .filter((part) => part !== undefined)
    .join(" ");

/** A shop with a saved page. `poll` replaces the page, starts a watch anew, and gives its events. */
async function shop(options, described) {
  const path = files({ offers, s: offersAt(undefined, { file: "p", ...described }) });
  const source = await loadSource(path("s"));
  async function poll(page, more) {
    if (page === null) rmSync(path("p"));
    else writeFileSync(path("p"), typeof page === "string" ? page : offersPage(page));
    const events = [];
    await watch(source, {
      state: path("state"),
      once: true,
      onEvent: (event) => events.push(event),
      ...options,
      ...more,
    });
    return events;
  }
  return { path, poll, briefly: async (...given) => (await poll(...given)).map(brief) };
}

test("changes are told by key, once", async () => {
  const { poll, briefly } = await shop();
  assert.equal(await briefly({ a: 1, b: 2 }), ["added a 1", "added b 2"]);
  assert.equal(await briefly({ b: 2, a: 1 }), []);
  const [{ time, ...changed }, ...others] = await poll({ b: 3, c: 4 });
  assert.equal(changed, {
    id: 3,
    change: "changed",
    source: "s",
    key: { name: "b" },
    record: { name: "b", price: 3, note: null },
    before: { price: 2 },
  });
  assert.is(new Date(time).toISOString(), time);
  assert.equal(others.map(brief), ["added c 4", "removed a 1"]);
  assert.equal(await briefly({ b: 9, c: 4 }, { ignore: ["price"] }), []);
});

test("a condition filters the changes", async () => {
  const { briefly, poll } = await shop({ when: "price < 10" });
  assert.equal(await briefly({ a: 12, b: 9 }), ["added b 9"]);
  assert.equal(await briefly({ a: 11, b: 9 }), []);
  assert.equal(
    (await poll({ a: 8, b: 100 })).map(({ key, before }) => [key, before]),
    [[{ name: "a" }, { price: 11 }]],
  );
  await rejects(poll({}, { when: "prize < 10" }), "bad-query", /names prize/);
});

test("a source in trouble is reported once, and its records are not taken for gone", async () => {
  const { briefly } = await shop();
  await briefly({ a: 1, b: 2, c: 3 });
  assert.equal(await briefly("<h1>Our new look</h1>"), ["drifted no-records"]);
  assert.equal(await briefly("<h1>Our new look</h1>"), []);
  assert.equal(await briefly(null), ["failed cannot-read"]);
  assert.equal(await briefly({ a: 5, b: "ask" }), ["invalid invalid-record", "changed a 5", "removed c 3"]);
  assert.equal(await briefly({ "": 1, b: 2 }), ["invalid invalid-record"]);
  assert.equal(await briefly(offersPage({ a: 5, b: 2 }) + offersPage({ a: 6 })), ["invalid duplicate-key"]);
  assert.equal(await briefly({ a: 5, b: 7 }), ["recovered", "changed b 7"]);
});

test("a query that stops finding its attribute is drift, not a change to every record", async () => {
  const { briefly } = await shop({}, { attributes: xpaths({ name: "//b", price: "//i", note: "//u" }) });
  const page = offersPage({ a: 1, b: 2, c: 3 }).replaceAll("</i>", "</i><u>new</u>");
  await briefly(page);
  assert.equal(await briefly(page.replaceAll("u>", "em>")), ["drifted field-lost"]);
  assert.match((await briefly(page.replaceAll("<i>", "<em>"))).join(), /^drifted( invalid-record){3}$/);
  assert.equal(await briefly(page), ["recovered"]);
});

test("wherever delivery breaks off, each change is delivered once and in order", async () => {
  const page = fc.dictionary(fc.constantFrom("a", "b", "c"), fc.nat(2), { minKeys: 1, noNullPrototype: true });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(page, fc.nat(4)), { maxLength: 5 }), page, async (runs, last) => {
      const { poll, path } = await shop();
      const mirror = {};
      let count = 0;
      for (let [prices, patience] of [...runs, [last, Infinity]]) {
        const onEvent = ({ id, change, record: { name, price }, before }) => {
          if (patience-- === 0) throw new Error("gone");
          assert.equal([id, mirror[name]], [++count, change === "added" ? undefined : (before?.price ?? price)]);
          if (change === "removed") delete mirror[name];
          else mirror[name] = price;
        };
        await poll(prices, { onEvent }).catch((error) => assert.is(error.message, "gone"));
        if (patience < 0) appendFileSync(path("state"), '{"update":{"sou');
      }
      assert.equal(mirror, last);
    }),
    seeded(15),
  );
});

test("a log has each change once, wherever a crash cuts its last line", async () => {
  for (const cut of [0, 1, 30]) {
    const { poll, path } = await shop();
    const write = eventLog(path("log"));
    const crashing = (event) => {
      write(event);
      if (event.id === 2) throw new Error("crash");
    };
    await poll({ a: 1, é: 2, c: 3 }, { onEvent: crashing }).catch((error) => assert.is(error.message, "crash"));
    const written = readFileSync(path("log"));
    writeFileSync(path("log"), written.subarray(0, written.length - cut));
    await poll({ a: 1, é: 2, c: 4 }, { onEvent: eventLog(path("log")) });
    assert.equal(jsonLines(readFileSync(path("log"), "utf8")).map(brief), [
      "added a 1",
      "added é 2",
      "added c 3",
      "changed c 4",
    ]);
  }
});

test("no other file is taken for a state or a log, and one state has one watch", async () => {
  const { poll, path } = await shop();
  await rejects(poll({ a: 1 }, { state: path("offers") }), "bad-state", /not the state of a watch/);
  assert.throws(() => eventLog(path("offers")), /not the log of a watch/);
  assert.equal(JSON.parse(readFileSync(path("offers"), "utf8")), offers);
  await rejects(poll({ a: 1 }, { onEvent: () => poll({ a: 1 }) }), "bad-state", /is in use/);
  await rejects(poll({ a: 1 }, { key: "price" }), "bad-state", /another --param or --key/);
});

test("a hanging source delays no other, and the state does not grow without end", async () => {
  const padding = "n".repeat(100_000);
  const { url } = await site({
    "/busy": (response, _, earlier) => response.end(offersPage({ [padding]: earlier })),
    "/hung": () => {},
  });
  const path = files({ offers, busy: offersAt(`${url}/busy`), hung: offersAt(`${url}/hung`) });
  const stop = new AbortController();
  const onEvent = ({ id }) => id === 12 && stop.abort();
  const web = new WebClient({ rate: Infinity, timeout: 1000 });
  await watch([path("hung"), path("busy")], {
    state: path("state"),
    interval: 0.001,
    web,
    signal: stop.signal,
    onEvent,
  });
  assert.ok(statSync(path("state")).size < 2_000_000);
});

test("the command goes on from where it was stopped or killed", async () => {
  const path = files({ offers, s: offersAt(undefined, { file: "p" }) });
  const printed = [];
  for (const [price, signal] of [
    [1, "SIGTERM"],
    [2, "SIGKILL"],
  ]) {
    writeFileSync(path("p"), offersPage({ a: price }));
    const child = spawn(process.execPath, [bin, "watch", "s"], { cwd: path() });
    printed.push(...jsonLines(String((await once(child.stdout, "data"))[0])));
    child.kill(signal);
    assert.equal(await once(child, "close"), signal === "SIGTERM" ? [0, null] : [null, signal]);
  }
  writeFileSync(path("p"), "<p>Closed");
  const { status, stdout, stderr } = await run(path(), "watch", "./s", "--once");
  // The kill may have come between the line and the note that it was printed.
  printed.push(...jsonLines(stdout).filter(({ id }) => id !== 2));
  assert.equal(
    printed.map((event) => `${event.id} ${brief(event)}`),
    ["1 added a 1", "2 changed a 2", "3 drifted no-records"],
  );
  assert.is(status, 3);
  assert.match(stderr, /\[no-records\]/);
});

test.run();
