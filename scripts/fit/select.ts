import { type CheerioAPI, load } from "cheerio";
import { SamplePage } from "../../src/induce/sample-page.js";
import type { Values } from "../../templates/results.js";
import type { FieldSelector, Selectors } from "../corpus.js";

type Selection = ReturnType<CheerioAPI>;

/** The records that CSS selectors give. A browser's parser finds the elements, so the answers owe nothing to ours. */
export function selectRecords(html: string, { item, span = 1, fields }: Selectors): Values[] {
  const $ = load(html);
  const each = (found: Selection): Selection[] => Array.from(found, (_, at) => found.eq(at));
  const order = new Map(Array.from($("*"), (element, at) => [element as unknown, at]));

  const elementsOf = (first: Selection, { css, from, part }: FieldSelector): Selection[] => {
    if (from === "page") return each($(css));
    if (from === "above")
      return each($(css))
        .filter((one) => order.get(one[0])! < order.get(first[0])!)
        .reverse();
    const parts = [first, ...(span > 1 ? each(first.nextAll().slice(0, span - 1)) : [])];
    const scope = part === undefined ? parts : parts.slice(part, part + 1);
    return css ? scope.flatMap((one) => each(one.find(css))) : scope.slice(0, 1);
  };
  const valueOf = (element: Selection, { attr, own, match }: FieldSelector): string => {
    const text = attr ? (element.attr(attr) ?? "") : textOf($.html(element), own);
    return (match ? (new RegExp(match).exec(text)?.[1] ?? "") : text).trim();
  };
  return each($(item)).map((first) =>
    Object.fromEntries(
      Object.entries(fields).map(([name, field]) => {
        const values = elementsOf(first, field)
          .slice(0, field.many ? Infinity : 1)
          .map((one) => valueOf(one, field));
        return [name, field.many ? values.filter(Boolean) : values[0] || null];
      }),
    ),
  );
}

function textOf(element: string, own = false): string {
  const page = new SamplePage(element, "");
  return page.take(1, own ? "own text" : "text", page.whole.end).replace(/\s+/g, " ");
}
