import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import * as ohm from "ohm-js";
import { check } from "prettier";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { compile, parseGrammar, targets } from "pagegram";
import { folder, node, root } from "../support/helpers.js";

// Every name and text here would break out of code that was put together carelessly.
const nasty = String.raw`*/ }} \" ' \\ ${"`${1}`"} \u2028 </script>`;
const general = parseGrammar(`pagegram 1
item <li .book> lacks(<i [title="${nasty}"]>)
  title <b> text before? "${nasty}"
  __proto__? <a ."*/}"> @href
  "${nasty}"* <u> text
`);
const strict = parseGrammar(
  `pagegram 1 strict\nitem <li> <b> title=text </b> [<a __proto__=@href>] (<u> "${nasty}"=text </u>)*\n title\n __proto__?\n "${nasty}"*`,
);
const html = '<li class=book><b>A &amp; B</b><a class="*/}" href=/a><u>1</u><u>2</u>';
const expected = `[{"title":"A & B","__proto__":"/a",${JSON.stringify(general.fields[2].name)}:["1","2"]}]`;

async function emitted(grammar, target) {
  const files = await compile(grammar, { target, name: "site" });
  const path = folder({
    "package.json": '{"type":"module"}',
    ...Object.fromEntries(files.map(({ name, text }) => [name, text])),
  });
  if (target === "ohm")
    cpSync(join(root, "node_modules/ohm-js"), join(path, "node_modules/ohm-js"), { recursive: true });
  return path;
}

const consumer = `import { type Item, type Problem, parse, read } from "./site.js";
type Same<A, B> = [A, B] extends [B, A] ? true : false;
export const types: [Same<Item["title"], string>, Same<Item["__proto__"], string | null>, Same<Item["${nasty}"], string[]>] = [true, true, true];
export const problems: Problem[] = read("", { baseUrl: "https://x.example" }).problems;
export const records: Item[] = parse(${JSON.stringify(html)});
`;

for (const [kind, grammar] of Object.entries({ general, strict })) {
  for (const target of targets) {
    test(`the ${target} module of a ${kind} grammar type-checks and runs in a folder of its own`, async () => {
      const path = await emitted(grammar, target);
      writeFileSync(join(path, "app.ts"), consumer);
      const flags =
        "--strict --noUncheckedIndexedAccess --noUnusedLocals --noUnusedParameters --erasableSyntaxOnly --module nodenext --target es2022 --lib es2022";
      const checked = node(path, [join(root, "node_modules/typescript/bin/tsc"), ...flags.split(" "), "app.ts"]);
      assert.is(checked.stdout + checked.stderr, "");
      const run = node(path, [
        "--input-type=module",
        "-e",
        'import { records } from "./app.js"; process.stdout.write(JSON.stringify(records))',
      ]);
      assert.is(run.stdout + run.stderr, expected);
    });
  }
}

test("output is repeatable and formatted, and only Ohm's imports anything", async () => {
  for (const target of targets) {
    const files = await compile(general, { target });
    assert.equal(await compile(general, { target }), files);
    for (const { name, text } of files.filter((file) => /\.[jt]s$/.test(file.name))) {
      assert.ok(await check(text, { filepath: name, printWidth: 120 }), name);
      assert.is(/^import |\brequire\(/m.test(text), target === "ohm" && name.endsWith(".js"), name);
    }
  }
});

test("the stock peggy command makes a parser that returns the records", async () => {
  for (const grammar of [general, strict]) {
    const path = await emitted(grammar, "peggy");
    assert.is(node(path, [join(root, "node_modules/peggy/bin/peggy.js"), "site.peggy", "-o", "stock.cjs"]).stderr, "");
    const { default: stock } = await import(pathToFileURL(join(path, "stock.cjs")));
    assert.is(JSON.stringify(stock.parse(html)), expected);
  }
});

test("the .ohm file matches whole pages by itself, and its module takes an edited one", async () => {
  const path = await emitted(general, "ohm");
  const source = readFileSync(join(path, "site.ohm"), "utf8");
  assert.ok(ohm.grammar(source).match(`<p>top ${html} <!-- bottom`).succeeded());
  const site = await import(pathToFileURL(join(path, "site.js")));
  assert.is(
    JSON.stringify(site.withGrammar(source.replaceAll('"book"', '"tome"')).parse(html.replace("book", "tome"))),
    expected,
  );
});

// As written, 14 kB of it are the entity decoder.
test("the js module is at most 36 kB gzipped, and 30 kB once a bundler has minified it", async () => {
  const [module] = await compile(general, { target: "js" });
  assert.ok(gzipSync(module.text).length <= 36_000);
  assert.ok(gzipSync(transformSync(module.text, { minify: true }).code).length <= 30_000);
});

const chromium = process.env.PATH.split(delimiter)
  .map((path) => join(path, "chromium"))
  .find((path) => existsSync(path));

const browserTest = (name, run) => (chromium || process.env.CI ? test(name, run) : test.skip(name, run));

browserTest("the js module runs in Chromium under a policy that forbids eval", async () => {
  assert.ok(chromium, "chromium is not on the PATH");
  const [module] = await compile(general, { target: "js" });
  const files = {
    "/": '<script type="module" src="/app.js"></script>',
    "/site.js": module.text,
    "/app.js": `import { parse } from "./site.js";
      try { eval("1"); } catch { document.title = JSON.stringify(parse(${JSON.stringify(html)})); }`,
  };
  const server = createServer(({ url }, response) => {
    const type = url.endsWith(".js") ? "text/javascript" : "text/html";
    response
      .writeHead(200, { "content-type": `${type}; charset=utf-8`, "content-security-policy": "default-src 'self'" })
      .end(files[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await (
    await import("playwright-core")
  ).chromium.launch({ executablePath: chromium, args: ["--disable-quic"] });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    assert.is(await page.title(), expected);
  } finally {
    await browser.close();
    server.close();
  }
});

test.run();
