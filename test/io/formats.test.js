import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodePage, formatRecords } from "pagegram";

const fields = ["name", "a b", "tags"];
const records = [
  { name: '=1+1, "x"', "a b": "<&>\u001b[2J", tags: ["@a", "b"] },
  { name: "日本語の本", "a b": null, tags: [] },
];
const formatted = (format, width) => formatRecords(records, fields, format, width);

test("json is one array, and jsonl one record a line", async () => {
  assert.equal(JSON.parse(await formatted("json")), records);
  assert.equal(
    (await formatted("jsonl"))
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
    records,
  );
  assert.is(await formatRecords([], fields, "json"), "[]\n");
});

test("csv holds no formula", async () => {
  assert.is(await formatted("csv"), `\ufeffname,a b,tags\r\n"'=1+1, ""x""",<&> [2J,"'@a\nb"\r\n日本語の本,,\r\n`);
});

test("xml escapes values and names", async () => {
  assert.match(
    await formatted("xml"),
    '<field name="a b">&lt;&amp;&gt;\ufffd[2J</field>\n    <tags>@a</tags>\n    <tags>b</tags>',
  );
});

test("a table fits its width, and sends no control character to the terminal", async () => {
  assert.is(
    await formatted("table", 27),
    'name       a b        tags\n─────────  ─────────  ─────\n=1+1, "x"  <&>\\u001…  @a, b\n日本語の…\n',
  );
});

test("values may be any JSON", async () => {
  const typed = (format) =>
    formatRecords([{ n: -5, ok: false, by: [{ name: "Ann", age: null }] }], ["n", "ok", "by"], format);
  assert.is(await typed("csv"), '\ufeffn,ok,by\r\n-5,false,"{""name"":""Ann"",""age"":null}"\r\n');
  assert.match(await typed("xml"), "<n>-5</n>\n    <ok>false</ok>\n    <by>\n      <name>Ann</name>\n    </by>");
  assert.match(await typed("table"), '-5  false  {"name":"Ann","age":null}');
});

const french = "<p>Le café et la crème brûlée sont déjà sur la table, près de la fenêtre.</p>";
const lateFrench = "<br>".repeat(100_000) + french;

for (const [encoding, bytes, text] of [
  ["undeclared UTF-8", Buffer.from("é"), "é"],
  ["UTF-8 with a BOM", Buffer.from("\ufeff<meta charset=latin1>é"), "<meta charset=latin1>é"],
  ["UTF-16 with a BOM", Buffer.from("\ufeffé€", "utf16le"), "é€"],
  ["declared windows-1252", Buffer.from("<meta charset=iso-8859-1>\x80\xe9", "latin1"), "<meta charset=iso-8859-1>€é"],
  [
    "declared Shift_JIS",
    Buffer.from("<meta charset=shift_jis>\x93\xfa\x96\x7b", "latin1"),
    "<meta charset=shift_jis>日本",
  ],
  ["undeclared windows-1252", Buffer.from(french, "latin1"), french],
  ["undeclared windows-1252 after much ASCII", Buffer.from(lateFrench, "latin1"), lateFrench],
]) {
  test(`decodes ${String(encoding)}`, () => assert.is(decodePage(bytes), text));
}

test.run();
