import { test } from "uvu";
import * as assert from "uvu/assert";
import { outlineOf } from "../../dist/src/html/scan.js";

/** The nesting of a page, as `ul(li li)`. */
function nesting(html) {
  const outline = outlineOf(html);
  const inside = (element) => {
    const children = [];
    for (let child = outline.firstChild(element); child >= 0; child = outline.nextSibling(child)) {
      const inner = inside(child);
      children.push(outline.stream.names[child].text + (inner && `(${inner})`));
    }
    return children.join(" ");
  };
  return inside(0);
}

for (const [behaviour, html, expected] of [
  ["a list item ends the one before", "<ul><li><b><li><ul><li></ul><li></ul>", "ul(li(b) li(ul(li)) li)"],
  ["dt and dd end each other", "<dl><dt><dd><dt><dd>", "dl(dt dd dt dd)"],
  ["a block ends a paragraph", "<p><i><div></div><p><p>", "p(i) div p p"],
  ["a table ends a paragraph only in standards mode", "<!doctype html><p><table>", "p table"],
  ["a table stays in a paragraph in quirks mode", "<p><table>", "p(table)"],
  [
    "a cell ends what is open in the one before",
    "<table><tr><td><b><td><tr><th></table><p>",
    "table(tr(td(b) td) tr(th)) p",
  ],
  [
    "a bare tbody is left out",
    "<table><thead><tr><tbody><tr></tbody><tbody id=a><tr>",
    "table(thead(tr) tr tbody(tr))",
  ],
  ["rows need no table", "<tr><td><td><tr><td>", "tr(td td) tr(td)"],
  ["an end tag does not reach out of a cell", "<div><table><tr><td></div><i></table><b>", "div(table(tr(td(i))) b)"],
  ["an ancestor's end tag ends what is open", "<div><span><b></div><p>", "div(span(b)) p"],
  ["a block moves out of a mis-nested inline element", "<b><p></b><i></i></p><p>", "b p(i) p"],
  ["a link ends the one before", "<a><a>", "a a"],
  ["any heading's end tag will do", "<h2></h3><p>", "h2 p"],
  ["only SVG and MathML tags close themselves", "<svg><path/><g/></svg><div/><p>", "svg(path g) div(p)"],
  ["a template holds no elements", "<template><li></li></template><p>", "template p"],
  ["a stray end tag does nothing", "</p></div><b></i><u>", "b(u)"],
]) {
  test(behaviour, () => assert.is(nesting(html), expected));
}

test.run();
