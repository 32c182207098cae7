import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { Worker } from "bullmq";
import { Redis } from "ioredis";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { WebClient, startWorker } from "pagegram";
import { queueRunner } from "../../dist/src/batch/queue/producer.js";
import { names, numberedPages, numbers, start, startPagegram, until } from "../support/batches.js";
import { folder, rejects } from "../support/helpers.js";
import { listGrammar, listPage, site } from "../support/site.js";

const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A test with a Redis of its own. `t.run` starts a command, and whatever it started ends with the test. */
function redisTest(name, body) {
  if (!hasRedis && !process.env.CI) return test.skip(name);
  test(name, async () => {
    assert.ok(hasRedis, "redis-server is not on the PATH");
    const port = await freePort();
    const runs = [];
    const kept = (run) => runs[runs.push(run) - 1];
    async function startRedis() {
      const options = ["--bind", "127.0.0.1", "--port", `${port}`, "--requirepass", "secret", "--save", ""];
      const server = kept(start(folder(), "redis-server", options));
      await until(() => server.stdout.includes("Ready to accept"));
      return server;
    }
    const server = await startRedis();
    const queue = `redis://:secret@127.0.0.1:${port}`;
    const redis = new Redis(queue).on("error", () => undefined);
    const jobs = async (state) => {
      const [key] = await redis.keys(`bull:*:${state}`);
      return key ? redis.lrange(key, 0, -1) : [];
    };
    const jobKeys = () => redis.keys("bull:*:????????-*");
    const run = (cwd, line) => kept(startPagegram(cwd, `${line} --queue ${queue}`));
    try {
      await body({ port, queue, redis, server, startRedis, jobs, jobKeys, run });
    } finally {
      redis.disconnect();
      for (const { child } of runs) child.kill("SIGKILL");
    }
  });
}

const printedNames = (stdout) => JSON.parse(stdout).map(({ name }) => name);

redisTest("a worker is killed midway, and every page comes out exactly once", async ({ jobs, run }) => {
  const path = folder(numberedPages(1000));
  // Ohm is the slowest target, so most of the work is still to do when the first records are out.
  const extract = run(path, "extract site.pgram pages --target ohm");
  // The workers run elsewhere, and cannot see the pages.
  const doomed = run(folder(), "worker --threads 1 --lease 1");
  await until(() => extract.stdout !== "");
  doomed.child.kill("SIGKILL");
  await doomed.ended;
  assert.ok((await jobs("active")).length > 0, "the worker died with no job in hand");

  const heir = run(folder(), "worker --threads 1 --lease 1");
  const { status, stdout } = await extract.ended;
  assert.equal([status, printedNames(stdout)], [0, numbers(1000)]);
  heir.child.kill("SIGTERM");
  assert.is((await heir.ended).status, 0);
});

redisTest("a batch tells that it has no worker, and outlives a restart that empties Redis", async (t) => {
  const extract = t.run(folder(numberedPages(100)), "extract site.pgram pages");
  await until(() => extract.stderr.includes("Waiting for a worker"));
  t.server.child.kill("SIGKILL");
  await t.server.ended;
  await t.startRedis();
  const worker = await startWorker(t.queue, { threads: 1 });
  const { status, stdout, stderr } = await extract.ended;
  await worker.close();
  assert.equal([status, printedNames(stdout)], [0, numbers(100)]);
  assert.not.match(stderr, "secret");
});

redisTest("batches share a queue, with walks and bad pages, and leave no page or header there", async (t) => {
  const path = folder({
    "a/1.html": listPage("a"),
    "a/2.html.gz": Buffer.from([0x1f, 0x8b, 0]),
    "a/3.html": listPage("b"),
  });
  const { url } = await site({ "/1": listPage("c", "2"), "/2": listPage("d") });
  const web = new WebClient({ rate: Infinity, headers: { cookie: "private" } });
  const batches = Promise.all([
    names(join(path, "a"), { queue: t.queue, target: "peggy" }),
    names(`${url}/1`, { queue: t.queue, follow: 3, web }),
  ]);
  await until(async () => (await t.jobs("wait")).length === 2);
  const stored = JSON.stringify(await Promise.all((await t.jobKeys()).map((key) => t.redis.hgetall(key))));
  const worker = await startWorker(t.queue, { threads: 1 });
  const found = await batches.finally(() => worker.close());
  assert.equal(found, [
    ["a", "bad-archive", "b"],
    ["c", "d"],
  ]);
  assert.match(stored, `${url}/1`);
  assert.not.match(stored, "private");
  assert.equal(await t.jobKeys(), []);
});

redisTest("a page that no worker can finish does not take its parcel with it", async ({ queue, redis, jobs }) => {
  const path = folder({ "1.html": listPage("a"), "2.html": listPage("b"), "3.html": listPage("c") });
  const batch = names(path, { queue });
  await until(async () => (await jobs("wait")).length === 1);
  const [, name] = (await redis.keys("bull:*:wait"))[0].split(":");
  const choke = async ({ data: { pages } }) => {
    if (pages.some((page) => page.name.endsWith("2.html"))) throw new Error("out of memory");
    return pages.map(() => ({ records: [{ name: "fine" }] }));
  };
  const worker = new Worker(name, choke, { connection: { url: queue } });
  assert.equal(await batch.finally(() => worker.close()), ["fine", "queue-failed", "fine"]);
});

const isSwept = async ({ jobKeys, jobs }) => (await jobKeys()).length + (await jobs("wait")).length === 0;

for (const signal of ["SIGINT", "SIGKILL"]) {
  redisTest(`a batch that ends by ${signal} leaves no job in Redis, and takes no other batch's`, async (t) => {
    const other = t.run(folder(numberedPages(1)), "extract site.pgram pages");
    await until(async () => (await t.jobs("wait")).length === 1);
    const othersJobs = await t.jobKeys();
    const extract = t.run(folder(numberedPages(200)), "extract site.pgram pages --out all.json");
    await until(async () => (await t.jobs("wait")).length === 5);
    extract.child.kill(signal);
    assert.is((await extract.ended).signal, signal);
    await until(async () => (await t.jobKeys()).length === 1);
    assert.equal(await t.jobKeys(), othersJobs);
    other.child.kill(signal);
    await until(() => isSwept(t));
  });
}

redisTest("a batch whose reader stops leaves no job, not even one that a worker has in hand", async (t) => {
  const extract = t.run(folder(numberedPages(200)), "extract site.pgram pages");
  await until(async () => (await t.jobs("wait")).length === 4);
  extract.child.stdout.destroy();
  const [, name] = (await t.redis.keys("bull:*:wait"))[0].split(":");
  let taken = 0;
  // The first job's records meet the closed pipe. The second is held until all others are gone.
  const work = async ({ data: { pages } }) => {
    if (++taken === 2)
      await until(async () => (await t.jobKeys()).filter((key) => !key.endsWith(":lock")).length === 1);
    return pages.map(() => ({ records: [{ name: "fine" }], problems: [] }));
  };
  const worker = new Worker(name, work, { connection: { url: t.queue } });
  try {
    assert.is((await extract.ended).status, 0);
    await until(() => isSwept(t));
    assert.is(taken, 2);
  } finally {
    await worker.close(true);
  }
});

/** Gives one page to a queue that has two seconds to answer. */
async function impatientRun(queue) {
  const runner = await queueRunner(queue, undefined, { retries: 1, answerTime: 2000 });
  const page = { name: "a", bytes: Buffer.from(listPage("a")) };
  return runner.run({ grammar: listGrammar, target: "ts", source: false }, [page]).finally(() => runner.close());
}

redisTest("a frozen Redis ends a batch, and does not keep a worker from stopping", async (t) => {
  const batch = impatientRun(t.queue);
  await until(async () => (await t.jobs("wait")).length === 1);
  t.server.child.kill("SIGSTOP");
  await rejects(batch, "queue-failed", /timed out/);
  t.server.child.kill("SIGCONT");
  const worker = t.run(folder(), "worker --threads 1");
  await until(() => worker.stderr.includes("Taking pages"));
  t.server.child.kill("SIGSTOP");
  worker.child.kill("SIGTERM");
  await until(() => worker.child.exitCode === 0);
});

redisTest("silence when Redis is asked for its workers is a fault, and is not waited out again", async (t) => {
  let asked = false;
  const later = [];
  const relay = createServer((client) => {
    const server = connect(t.port, "127.0.0.1").on("error", () => undefined);
    let isFrozen = false;
    server.pipe(client).on("error", () => undefined);
    client.on("close", () => server.destroy());
    client.on("data", (command) => {
      if (isFrozen) later.push(command.toString());
      else if (/client\r\n\$4\r\nlist/i.test(command.toString())) asked = isFrozen = true;
      else server.write(command);
    });
  }).unref();
  await once(relay.listen(0, "127.0.0.1"), "listening");
  await rejects(impatientRun(t.queue.replace(t.port, relay.address().port)), "queue-failed", /timed out/);
  relay.close();
  assert.equal([asked, later], [true, []]);
});

redisTest("a wrong password is refused at once, and not repeated", async ({ queue }) => {
  await rejects(startWorker(queue.replace("secret", "mistake")), "queue-failed", /^(?!.*mistake).*WRONGPASS/);
});

test("a queue that is not there is refused at once", async () => {
  const queue = `redis://127.0.0.1:${await freePort()}`;
  await rejects(names("page.html", { queue }), "queue-failed", /connection refused\. Check that Redis runs there/);
  await rejects(names("page.html", { queue: "127.0.0.1" }), "bad-usage", /Write it as redis:/);
});

test.run();
