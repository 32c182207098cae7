import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { serveMcp } from "pagegram";
import { bin, files, offers, offersAt, offersPage } from "../support/ontology.js";
import { site } from "../support/site.js";

test("the SDK's client finds a typed tool for each source, and calls it", async () => {
  const { url } = await site({
    "/north?q=a%26b&size=10": offersPage({ x: 1.5, y: "ask" }),
    "/all": offersPage({ z: 2 }),
  });
  const parameters = { q: { description: "What to look for." }, size: { default: 10, enum: [10, 50] } };
  const path = files({
    offers,
    "the shop.json": offersAt(`${url}/{branch}?q={q}&size={size}`, { description: "Searches the shop.", parameters }),
    all: offersAt(`${url}/all`),
  });
  const args = [bin, "mcp", "the shop.json", "all", "--param", "branch=north", "--rate", "1000"];
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: path() }));
  try {
    const { tools } = await client.listTools();
    assert.equal(
      tools.map(({ name, description }) => [name, description]),
      [
        ["the_shop", "Searches the shop."],
        ["all", "Reads the Item records of all."],
      ],
    );
    assert.equal(tools[0].inputSchema, {
      type: "object",
      properties: {
        q: { type: "string", ...parameters.q },
        size: { type: "string", default: "10", enum: ["10", "50"] },
      },
      required: ["q"],
      additionalProperties: false,
    });
    assert.equal(tools[0].outputSchema.properties.records.items.properties.price, { type: "number", minimum: 0 });

    // The client holds the result to the output schema.
    const { structuredContent, content, isError } = await client.callTool({
      name: "the_shop",
      arguments: { q: "a&b" },
    });
    assert.equal([structuredContent.records, isError], [[{ name: "x", price: 1.5, note: null }], false]);
    assert.match(structuredContent.problems[0].message, /price "ask" is no number/);
    assert.equal(JSON.parse(content[0].text), structuredContent);

    for (const [given, message] of [
      [{}, /required property 'q'/],
      [{ q: "a", branch: "south" }, /additional/],
      [{ q: "b" }, /404.*\[fetch-failed\]/],
    ]) {
      const result = await client.callTool({ name: "the_shop", arguments: given });
      assert.is(result.isError, true);
      assert.match(result.content[0].text, message);
    }
    assert.equal((await client.callTool({ name: "all" })).structuredContent, {
      records: [{ name: "z", price: 2, note: null }],
      problems: [],
    });
  } finally {
    await client.close();
  }
});

test("the library serves over a transport of the caller's", async () => {
  const path = files({ offers, shop: offersAt(undefined, { file: "p" }), p: offersPage({ x: 1 }) });
  const [near, transport] = InMemoryTransport.createLinkedPair();
  const server = await serveMcp(path("shop"), { transport });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  assert.is((await client.callTool({ name: "shop" })).structuredContent.records[0].price, 1);
  await server.close();
});

test.run();
