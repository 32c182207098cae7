import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { parseXmlDocument } from "slimdom";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { htmlToXml, queryPage, xqlToXPath } from "pagegram";
import { Query } from "../../dist/src/ontology/query/query.js";
import { rejects, seeded } from "../support/helpers.js";
import { files } from "../support/ontology.js";

test("any page becomes well-formed XML", async () => {
  const pieces = fc.constantFrom(
    ..."<p> </p> <table> <td> <b> </b> <svg> <template> <o:p> <a 1=2 :x @y xmlns xmlns:a=b xlink:href = \" ' > < <!-- -- --> ]]> <?x <script> & &#0; &#xb; &#xffff; \0 \u0001 \ud800 \ufffe é".split(
      " ",
    ),
    " ",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 30, size: "max" }), async (parts) => {
      assert.is(parseXmlDocument(await htmlToXml(parts.join(""))).documentElement.localName, "html");
    }),
    seeded(500),
  );
  assert.match(
    await htmlToXml("<P CLASS=a>1 &lt; 2&nbsp;<br><o:p @x>"),
    '<p class="a">1 &lt; 2\u00a0<br/><o_p _x=""/></p>',
  );
});

test("a deep page is flattened, and a bottomless one refused", async () => {
  assert.equal(await queryPage(`${"<span>".repeat(3000)}<b>x</b>`, "count(//span) || //b"), ["3000x"]);
  await rejects(queryPage("<span>".repeat(30_000), "//b"), "page-too-large", /inside each other/);
});

test("a node's value is its text as a reader sees it", async () => {
  const html = "<div> a<b>b</b><br>c<script>d</script><p>e&nbsp; f</p></div>";
  assert.equal(await queryPage(html, "//div"), ["ab c e f"]);
  assert.equal(await queryPage(html, "//script"), ["d"]);
});

test("table/tr finds the rows with or without a tbody, and tbody/tr does too", async () => {
  for (const html of ["<table><tr><th>h<tr><td>1<tr><td>2", "<table><thead><tr><th>h<tbody><tr><td>1<tr><td>2"]) {
    assert.equal(await queryPage(html, "//table/tr[index() $ge$ 1]"), ["1", "2"]);
    assert.equal(await queryPage(html, "//table[tr]/tr[2]"), ["1"]);
    assert.equal(await queryPage(html, "//table/tbody/tr/td"), ["1", "2"]);
  }
});

test("results come once each, in page order", async () => {
  const html = "<div id=a><div id=b><i>1</i></div><i>2</i><u>3</u></div>";
  assert.equal(await queryPage(html, "//div//i"), ["1", "2"]);
  assert.equal(await queryPage(html, "//div/i"), ["1", "2"]);
  assert.equal(await queryPage(html, "//u | //i | //div/@id"), ["a", "b", "1", "2", "3"]);
  assert.equal(await queryPage(html, "//div/(u | i | @id)"), ["a", "b", "1", "2", "3"]);
  assert.equal(await queryPage(html, "//i/ancestor::div/@id"), ["a", "b"]);
  assert.equal(await queryPage(html, "(//i | //u)[position() = 1 or position() = last()]"), ["1", "3"]);
  assert.equal(await queryPage(html, "//i/number()"), [1, 2]);
});

test("two nodes compare as numbers where they are numbers", async () => {
  const html = "<p id=1><a>9</a><b>10</b><p id=2><a>10</a><b>9</b><p id=3><a>a</a><b>b</b>";
  for (const query of ["//p[a < b]/@id", "//p[a $lt$ b]/@id"]) assert.equal(await queryPage(html, query), ["1", "3"]);
});

test("a query is XPath unless it makes sense only as XQL", async () => {
  const html = "<i>a</i><i>b</i><i title=$eq$>c</i>";
  assert.equal(await queryPage(html, "//i[1]"), ["a"]);
  assert.equal(await queryPage(html, "//i[1]", "xql"), ["b"]);
  assert.equal(await queryPage(html, "//i[0]"), ["a"]);
  assert.equal(await queryPage(html, "//i[-1]"), ["c"]);
  assert.equal(await queryPage(html, "//i[@title = '$eq$'][1]"), ["c"]);
});

test("XQL takes $contains$ and unquoted text", async () => {
  const html = '<a href="/q?s=1">x</a><a href="/news">y</a>';
  for (const test of [
    "@href$contains$/q?",
    "@href $contains$ '/q?'",
    "@href $eq$ /q?s=1",
    "@href $contains$ q $and$ . = 'x'",
  ]) {
    assert.equal(await queryPage(html, `//a[${test}]`), ["x"]);
  }
  assert.is(await xqlToXPath("a/b[0]/textNode()[-2]"), "a/b[1]/text()[last() - 1]");
});

test("a bad query is refused with its cause", async () => {
  for (const [query, message, language] of [
    ["//a[", /not XPath, from character/],
    ["//a[b $lt$]", /not XQL, at character 11/],
    ["//a[shout(.)]", /XPST0017.*shout/],
    ["//a[date(.)]", /calls date\(…\), which is not supported/, "xql"],
    ["let $f := function($f) { $f($f) } return $f($f)", /defines a function/],
    ["count(1 to 1000000000000)", /makes a range/],
    ["fontoxpath:evaluate('1', map {})", /calls evaluate/],
    ["doc('p.html')", /XPST0017/],
    ["//a[. > 1]", /FORG0001/],
    [`${"(".repeat(4000)}a${")".repeat(4000)}`, /nests too deeply/, "xql"],
  ]) {
    await rejects(queryPage("<a>x</a>", query, language), "bad-query", message);
  }
});

const harbour = `<port code="K" xmlns:m="urn:m"><!--tides--><quay side="north" id="q1"><ship flag="no"><name>Ada</name><name>Bo</name>
<tons>120</tons><crew><hand>Eli</hand><hand>eli</hand></crew></ship><ship flag="K"><name>Cleo</name><tons>9.5</tons></ship>
<crane/></quay><quay side="south"><ship><name>Ada</name><tons>40</tons><note>old <b>and</b> slow</note></ship><m:ship m:flag="x"/>
<ship flag="se"><name>Dag</name><tons>7</tons></ship><ship><tons>40</tons></ship></quay></port>`;

// prettier-ignore
const xqlQueries = [
  "port", "/port/quay", "//ship", ".//name", "port/*/ship", "port//crew/hand", "//@flag", "//ship/@*", "//*[@side]", 
  "//ship[crew]", "//ship[crew/hand][name]", "//quay/ship[0]", "//quay/ship[-1]", "//quay/ship[-2]", "(//quay/ship)[3]",
  "//quay/ship[0, 2]", "//quay/ship[1 $to$ 2]", "//quay/ship[0, 1 $to$ 1, -1]", "//quay/ship[name][1]", "//quay[1]/ship[0]/name",
  "//quay/ship[index() $ge$ 1]", "//quay/ship[index() = 0]", "//quay/ship[end()]", "(//quay/ship)[end()]",
  "//ship[name = 'Ada']", "//ship[name $ne$ 'Ada']", "//ship[$any$ name = 'Bo']", 
  "//ship[name[0] = 'Bo']", "//hand[. $ieq$ 'ELI']", "//hand[. $ine$ 'eli']", "//ship[name $ge$ 'C']", "//ship[name $ilt$ 'b']",
  "//ship[tons $gt$ 10]", "//ship[tons $lt$ 41]", "//ship[tons = 40.0]",  "//ship/name = 'Ada'",
  "//ship[name $and$ @flag]", "//ship[crew $or$ note]", "//ship[$not$ name]", "//ship[$not$ (crew $or$ note) $and$ name]",
  "//ship[crew $or$ note $and$ @flag]", "//crane $union$ //note", "//quay/(crane | ship)", "//ship[@flag] $intersect$ //ship[tons < 50]",
  "//note/textNode()", "//note/textNode()[1]", "//comment()", "//crew/node()", "//quay/element('crane')", "//ship/attribute('flag')",
  "//ship[name!text() = 'Dag']", "//name[text() = 'Bo']", "//name[value() = 'Bo']", "//note[text() = 'old and slow']",
  "//quay/*[nodeName() = 'crane']",  
   "//hand/ancestor(quay)", "//tons/ancestor(quay[crane])", "//m:ship",  "//@m:flag",
   "//ship[true()]", "//ship[false()]",
];

test("the parts of XQL at which Perl's XML::XQL fails", () => {
  const document = parseXmlDocument(harbour);
  for (const [query, expected] of Object.entries({
    "//name/../tons": ["120", "9.5", "40", "7"],
    "//ship[name][$all$ name != 'Bo']/tons": ["9.5", "40", "7"],
    "//ship[tons <= 9.5]/name": ["Cleo", "Dag"],
    "//ship[/port/@code = @flag]/name": ["Cleo"],
    "//ship[name!count() = 2]/tons": ["120"],
    "//note/node()[nodeType() = 3]": ["old", "slow"],
    "//note/node()[nodeTypeString() = 'element']": ["and"],
    "//quay/*[prefix() = 'm']!baseName()": ["ship"],
    "//m:*/@m:*": ["x"],
    "id('q1')/@side": ["north"],
  })) {
    assert.equal(
      Query.compile(query, "xql")
        .run(document)
        .map(({ value }) => value),
      expected,
      query,
    );
  }
});

/** Prints, for each query, each result's path of names and places among siblings. */
const oracle = String.raw`
  use XML::XQL; use XML::XQL::DOM;
  my $document = XML::DOM::Parser->new->parsefile(shift);
  sub place { my ($node, $count) = (shift, 0); $count++ while $node = $node->getPreviousSibling; $count }
  sub path { my $node = shift; my $parent = $node->xql_parent; $parent ? path($parent) . "/" . $node->getNodeName . ($node->getNodeType == 2 ? "" : place($node)) : "" }
  print eval { join(" ", map { path($_) } XML::XQL::solve($_, $document)) } // "refused", "\n" for @ARGV;`;

function pathOf(node) {
  const parent = node.ownerElement ?? node.parentNode;
  return parent ? `${pathOf(parent)}/${node.nodeName}${node.ownerElement ? "" : parent.childNodes.indexOf(node)}` : "";
}

const hasOracle = spawnSync("perl", ["-MXML::XQL", "-e1"]).status === 0;

const oracleTest = (name, run) => (hasOracle || process.env.CI ? test(name, run) : test.skip(name, run));

oracleTest("XQL selects what Perl's XML::XQL does", () => {
  const perl = spawnSync("perl", ["-e", oracle, files({ xml: harbour })("xml"), ...xqlQueries], { encoding: "utf8" });
  assert.is(perl.status, 0, perl.stderr);
  const document = parseXmlDocument(harbour);
  const ours = xqlQueries.map((query) =>
    Query.compile(query, "xql")
      .run(document)
      .map(({ node }) => pathOf(node))
      .join(" "),
  );
  const labelled = (results) => xqlQueries.map((query, index) => `${query} → ${results[index]}`);
  assert.equal(labelled(ours), labelled(perl.stdout.split("\n")));
});

test.run();
