import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { ontologyTypes } from "pagegram";
import { rejects, root } from "../support/helpers.js";
import { files, item, ontologyOf, rowsOf, xpaths } from "../support/ontology.js";
import { site } from "../support/site.js";

const asSchema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  $id: "https://ferries.example/ontology.json",
  $ref: "#/definitions/Ferry",
  definitions: {
    Vessel: { properties: { name: { type: "string" } }, required: ["name"] },
    Port: { properties: { code: { type: "string", enum: ["OSL", "KEL"] } }, required: ["code"] },
    Ferry: {
      allOf: [{ $ref: "#/definitions/Vessel" }],
      properties: {
        decks: { type: "integer", minimum: 1, exclusiveMaximum: 20 },
        calls: { type: "array", items: { $ref: "#/definitions/Port" }, minItems: 1, maxItems: 2 },
        fare: { type: "number" },
        free: { type: "boolean" },
      },
      required: ["calls"],
      oneOf: [{ required: ["fare"] }, { required: ["free"] }],
    },
  },
};

const sox = (body) => `<?xml version="1.0"?>
<!DOCTYPE schema SYSTEM "urn:x-example:schema.dtd$1.0">
<schema uri="urn:example:ferries" soxlang-version="V0.2.2">${body}</schema>`;

const asSox = sox(`
  <elementtype name="Ferry"><extends type="Vessel"><append><sequence>
    <element type="Decks" name="decks" occurs="?"/>
    <element type="Port" name="calls" occurs="1,2"/>
    <choice><element type="float" name="fare"/><element type="boolean" name="free"/></choice>
  </sequence></append></extends></elementtype>
  <elementtype name="Vessel"><explain>Any ship.</explain><model><element type="name"/></model></elementtype>
  <elementtype name="name"><model><string/></model></elementtype>
  <elementtype name="Port"><empty/><attdef name="code">
    <enumeration datatype="string"><option>OSL</option><option>KEL</option></enumeration><required/>
  </attdef></elementtype>
  <datatype name="Decks"><scalar datatype="long" minvalue="1" maxvalue="20" maxexclusive="true"/></datatype>`);

const comparable = ({ root: name, entities }) => ({
  name,
  entities: Object.fromEntries(entities.map((entity) => [entity.name, { ...entity, pointer: "" }])),
});

test("JSON Schema and SOX load into one model", async () => {
  const model = comparable(await ontologyOf(asSchema));
  assert.equal(comparable(await ontologyOf(asSox)), model);
  const { isA, members, choices } = model.entities.Ferry;
  assert.equal([model.name, isA], ["Ferry", ["Vessel"]]);
  assert.equal(
    members.map(({ name, min, max, entity, type }) => [name, min, max, entity ?? type]),
    [
      ["name", 1, 1, { name: "string" }],
      ["decks", 0, 1, { name: "integer", minimum: 1, exclusiveMaximum: 20 }],
      ["calls", 1, 2, "Port"],
      ["fare", 0, 1, { name: "number" }],
      ["free", 0, 1, { name: "boolean" }],
    ],
  );
  assert.equal(choices, [{ exclusive: true, alternatives: [["fare"], ["free"]] }]);
});

for (const [form, ontology] of Object.entries({ "JSON Schema": asSchema, SOX: asSox })) {
  test(`records are held to each constraint in ${form}`, async () => {
    const attributes = xpaths({ name: "b", decks: "i", code: "a", fare: "u", free: "s" });
    const html = [
      "<b>Ada</b><i>3</i><a>OSL</a><a>KEL</a><u>9.5</u>",
      "<a>OSL</a><u>1</u>",
      "<b>B</b><i>20</i><a>OSL</a><u>1</u>",
      "<b>B</b><i>2.5</i><a>OSL</a><u>1</u>",
      "<b>B</b><a>RIX</a><u>1</u>",
      "<b>B</b><a>OSL</a><a>KEL</a><a>OSL</a><u>1</u>",
      "<b>B</b><u>1</u>",
      "<b>B</b><a>OSL</a><u>1</u><s>yes</s>",
      "<b>B</b><a>OSL</a>",
    ].map((row) => `<li>${row}`);
    assert.equal(await rowsOf(ontology, { records: { xpath: "//li" }, attributes }, html.join("")), [
      { name: "Ada", decks: 3, calls: [{ code: "OSL" }, { code: "KEL" }], fare: 9.5, free: null },
      "name is missing",
      "decks is 20, but must be < 20",
      "decks is 2.5, but must be integer",
      'calls.0.code is "RIX", but must be one of "OSL", "KEL"',
      "calls must NOT have more than 2 items",
      "calls is missing",
      "Ferry has name, calls, fare, free, but must fit exactly one alternative of its choice",
      "Ferry has name, calls, but must fit exactly one alternative of its choice",
    ]);
  });
}

test("SOX's empty elements, text with attributes, repeated choices and limits on digits", async () => {
  const ontology = sox(`
    <elementtype name="Berth"><model><sequence>
      <element type="Fee"/>
      <choice occurs="?"><element type="NORTH"/><element type="SOUTH"/></choice>
      <choice occurs="+"><element type="Code" name="ship"/><element type="Code" name="barge"/></choice>
    </sequence></model></elementtype>
    <elementtype name="Fee"><model><string datatype="Money"/></model><attdef name="unit"><implied/></attdef></elementtype>
    <elementtype name="NORTH"><empty/></elementtype>
    <elementtype name="SOUTH"><empty/></elementtype>
    <datatype name="Money"><scalar digits="3" decimals="2"/></datatype>
    <datatype name="Code"><varchar maxlength="2"/></datatype>`);
  const attributes = xpaths({ value: "b", unit: "b/@title", NORTH: "@n", SOUTH: "@s", ship: "i", barge: "u" });
  const html = `<li n=yes><b title=t>0.07</b><i>A</i><u>B</u><i>C</i>
    <li><b>1000</b><i>A</i><li><b>0.125</b><i>A</i><li><b>1</b><i>ABC</i><li><b>1</b><li n=1 s=1><b>1</b><i>A</i>`;
  assert.equal(await rowsOf(ontology, { records: { xpath: "//li" }, attributes }, html), [
    { Fee: { value: 0.07, unit: "t" }, NORTH: true, SOUTH: null, ship: ["A", "C"], barge: ["B"] },
    "Fee.value is 1000, but must be < 1000",
    "Fee.value is 0.125, but must be multiple of 0.01",
    'ship.0 is "ABC", but must NOT have more than 2 characters',
    "Berth has Fee, but must fit an alternative of its choice",
    "Berth has Fee, NORTH, SOUTH, ship, but must fit an alternative of its choice",
  ]);
});

test("a required member may be null or empty where the schema says so", async () => {
  const properties = {
    a: { type: "string" },
    b: { type: ["number", "null"] },
    c: { anyOf: [{ type: "string", format: "date" }, { type: "null" }] },
    d: { type: "array", items: { type: "integer" } },
  };
  const attributes = xpaths({ a: "a", b: "b", c: "i", d: "u" });
  const ontology = item(properties, { required: ["a", "b", "c", "d"], additionalProperties: false });
  const html = "<li><a>x</a><li><a>y</a><b>2</b><i>4 May 2026</i><u>1</u>";
  assert.equal(await rowsOf(ontology, { records: { xpath: "//li" }, attributes }, html), [
    { a: "x", b: null, c: null, d: [] },
    { a: "y", b: 2, c: "2026-05-04", d: [1] },
  ]);
});

test("the TypeScript types accept a right record and no wrong one", async () => {
  const schema = structuredClone(asSchema);
  schema.definitions.Port.description = "Ends */ nothing.";
  const right = '{ name: "Ada", decks: null, calls: [{ code: "OSL" }], fare: 1, free: null }';
  const wrong = [right.replace("OSL", "RIX"), right.replace("fare: 1", "fare: null"), right.replace('"Ada"', "null")];
  const path = files({
    "types.ts": `${ontologyTypes(await ontologyOf(schema))}
      const ferry: Ferry = ${right};
      export const vessel: Vessel = ferry;
      ${wrong.map((one, index) => `// @ts-expect-error\nexport const wrong${index}: Ferry = ${one};`).join("\n")}`,
  });
  const tsc = spawnSync(join(root, "node_modules/.bin/tsc"), ["--strict", "--noEmit", "types.ts"], {
    cwd: path(),
    encoding: "utf8",
  });
  assert.is(tsc.status, 0, tsc.stdout);
});

test("a meta-model holds the ontology itself to its rules", async () => {
  const each = (rule) => ({ properties: { entities: { items: rule } } });
  const path = files({
    keys: each({ properties: { key: { minItems: 1 } } }),
    names: each({ properties: { members: { items: { properties: { name: { pattern: "^[a-z]{1,4}$" } } } } } }),
  });
  await ontologyOf(item({ id: {} }, { "x-key": "id" }), { metaModel: path("keys") });
  await rejects(
    ontologyOf(asSox, { metaModel: path("keys") }),
    "bad-ontology",
    /meta-model .*: Ferry.key must NOT have fewer/,
  );
  await rejects(
    ontologyOf(asSchema, { metaModel: path("names") }),
    "bad-ontology",
    /Ferry.decks.name is "decks", but must match/,
  );
});

test("a fault in an ontology is named", async () => {
  const model = (particles) => sox(`<elementtype name="A"><model>${particles}</model></elementtype>`);
  for (const [ontology, message] of [
    ["", /no JSON Schema/],
    ["{ a: [", /not valid YAML or JSON/],
    ["&a { properties: *a }", /not valid YAML or JSON/],
    [{ type: "string" }, /no entity/],
    [item({ a: { type: "text" } }), /properties.a.type is "text"/],
    [item({ a: { minimun: 1 } }), /no keyword "minimun"/],
    [item({ a: { type: "number", format: "date" } }), /its type must be string/],
    [item({ a: { format: "colour" } }), /unknown format "colour"/],
    [item({ a: { type: ["string", "number"] } }), /needs one type/],
    [item({ a: {} }, { $defs: { Idle: item({ b: { maximun: 1 } }) } }), /no keyword "maximun"/],
    [item({ _source: {} }), /cannot name a member/],
    [item({ a: {} }, { required: ["b"] }), /requires "b"/],
    [item({ a: {} }, { "x-key": "b" }), /in the key, there is no attribute "b"/],
    [item({ a: { $ref: "#/$defs/b" } }), /leads nowhere/],
    [item({ a: {} }, { allOf: [{ $ref: "#" }] }), /extends itself/],
    [sox('<join system="more.sox"/>'), /<join> in <schema> is not read/],
    [model('<element type="B"/>'), /no elementtype or datatype "B"/],
    [model('<element type="int" occurs="often"/>'), /occurs is "often"/],
    [model('<sequence occurs="*"><element type="int"/></sequence>'), /<sequence occurs="\*"> is not read/],
    ["<schema><a></schema>", /not valid XML/],
  ]) {
    await rejects(ontologyOf(ontology), "bad-ontology", message);
  }
});

test("an entity may hold itself", async () => {
  const tree = item({ name: {}, parent: { $ref: "#" } });
  assert.equal(await rowsOf(tree, { attributes: xpaths({ name: "//b" }) }, "<b>x</b>"), [{ name: "x", parent: null }]);
});

test("no DTD, entity or other schema is fetched, and entities cannot swell", async () => {
  const { url, requests } = await site({});
  const body = '<schema><elementtype name="A"><model><element type="int"/></model></elementtype></schema>';
  await ontologyOf(`<!DOCTYPE schema SYSTEM "${url}/a.dtd">${body}`);
  await rejects(
    ontologyOf(`<!DOCTYPE schema [<!ENTITY e SYSTEM "${url}/e">]>${body}`),
    "bad-ontology",
    /external entity/,
  );
  await rejects(ontologyOf(item({ a: { $ref: `${url}/a.json` } })), "bad-ontology", /is not followed/);
  assert.equal(requests, []);
  const laughs = Array.from({ length: 9 }, (_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`);
  const swelling = `<!DOCTYPE schema [<!ENTITY e0 "${"ha".repeat(500)}">${laughs.join("")}]><schema>&e9;</schema>`;
  await rejects(ontologyOf(swelling), "bad-ontology", /too much entity expansion/);
});

test.run();
