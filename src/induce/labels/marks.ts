import { PagegramError } from "../../errors.js";

/** A stretch of the page, by its offsets once the marks are taken out. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface MarkedItem extends Span {
  readonly fields: (Span & { readonly name: string })[];
}

export function hasMarks(html: string): boolean {
  return /\^begin\^/i.test(html);
}

/** Takes the labels out of a page: `^BEGIN^`, `^END^`, and `^NAME^ … ^^` between them. */
export function takeMarks(marked: string, file: string): { html: string; items: MarkedItem[] } {
  const items: MarkedItem[] = [];
  let item: { from: number; fields: MarkedItem["fields"]; at: number } | undefined;
  let field: { name: string; from: number; at: number } | undefined;
  let html = "";
  let copied = 0;
  const fault = (at: number, message: string): PagegramError =>
    new PagegramError("bad-labels", `${file}:${marked.slice(0, at).split("\n").length}: ${message}`);
  const unclosed = ({ name, at }: { name: string; at: number }): PagegramError =>
    fault(at, `the label ^${name.toUpperCase()}^ is not closed. Put ^^ after its value.`);

  const marks = /\^(\p{L}[\p{L}\p{N}_-]{0,63})?\^/gu;
  for (let mark; (mark = marks.exec(marked));) {
    const name = mark[1]?.toLowerCase();
    const at = mark.index;
    // Outside an item or a value, carets are the page's own.
    if (name === undefined ? !field : !item && name !== "begin") {
      if (name === "end") throw fault(at, "this ^END^ has no ^BEGIN^. Put one before the item.");
      marks.lastIndex = at + 1;
      continue;
    }
    html += marked.slice(copied, at);
    copied = marks.lastIndex;
    if (name === undefined) {
      item!.fields.push({ name: field!.name, from: field!.from, to: html.length });
      field = undefined;
    } else if (field) throw unclosed(field);
    else if (name === "begin") {
      if (item) break;
      item = { from: html.length, fields: [], at };
    } else if (name === "end") {
      if (item!.fields.length === 0)
        throw fault(at, "this item has no field. Put ^NAME^ before a value and ^^ after it.");
      items.push({ from: item!.from, to: html.length, fields: item!.fields });
      item = undefined;
    } else field = { name, from: html.length, at };
  }
  if (field) throw unclosed(field);
  if (item) throw fault(item.at, "this ^BEGIN^ has no ^END^. Put one after the item.");
  return { html: html + marked.slice(copied), items };
}
