import { test } from "uvu";
import * as assert from "uvu/assert";
import { collect } from "pagegram";
import { rejects } from "../support/helpers.js";
import { files } from "../support/ontology.js";

const sox = `<?xml version="1.0" encoding="UTF-8"?>
<schema>
  <datatype name="Crop"><enumeration datatype="string"><option>Blé dur</option></enumeration></datatype>
  <elementtype name="Lot"><model><sequence><element type="Crop" name="crop"/></sequence></model></elementtype>
</schema>`;
const item = '<ITEM><NAMEITEM>crop</NAMEITEM><QUERY>//li[b = "Grüne Woche"]/i</QUERY></ITEM>';
const description = `<?xml version="1.0" encoding="UTF-8"?>
<SOURCE><URL>p</URL><ONTOLOGYFILE>o</ONTOLOGYFILE>
  <ITEMS>${item}</ITEMS>
</SOURCE>`;
const p = "<li><b>Grüne Woche</b><i>Blé dur</i><li><b>Other</b><i>Rye</i>";

const collected = (s, o = sox) => collect(files({ p, o, s })("s"));

test("an XML description and a SOX ontology give the same records however they were saved", async () => {
  for (const save of [
    (text) => `\ufeff\n${text.replaceAll("\n", "\r\n")}`,
    (text) => text.replaceAll(" ", "\u00a0"),
    (text) => Buffer.from(`\ufeff${text.replace("UTF-8", "UTF-16")}`, "utf16le"),
    (text) => Buffer.from(text.replace("UTF-8", "ISO-8859-1"), "latin1"),
  ]) {
    const { records, problems } = await collected(save(description), save(sox));
    assert.equal([records.map(({ values }) => values), problems], [[{ crop: "Blé dur" }], []], String(save));
  }
});

test("a slip in an XML description is named", async () => {
  await rejects(collected(Buffer.from(description, "latin1")), "bad-source", /not in the encoding that it declares/);
  await rejects(collected(description.replace(">p<", ">p?a=1&b=2<")), "bad-source", /Write each & as &amp;/);
  await rejects(collected(description.replace(item, item + item)), "bad-source", /crop has two items/);
  for (const test of ["= “Other”", "$contains$ ‘Other’"])
    await rejects(collected(description.replace('= "Grüne Woche"', () => test)), "bad-query", /straight ones/);
});

test.run();
