import { decodeHTML, decodeHTMLAttribute } from "../../templates/entities.js";
import { linkResolver } from "../../templates/links.js";
import { Trait } from "../../templates/tag-names.js";
import type { SamplePage } from "../induce/sample-page.js";
import { imageOf } from "../induce/unlabelled/parts.js";
import { xmlEscaped as escaped } from "../io/xml.js";

// The page is written anew from its tags, never passed through, so no "<" in the result is the site's own.
// The frame's sandbox and the response's policy would each stop a script or a request by themselves.

/** These load, run, redirect or change how the rest is parsed. Their tags are left out. */
const DROPPED =
  /^(?:applet|audio|base|embed|frame|frameset|image|link|math|meta|object|param|plaintext|portal|source|track|video)$/;
const STRUCTURE = /^(?:colspan|rowspan|dir|lang|alt|type|value|placeholder|start)$/;
const LOOKS =
  /^(?:class|id|style|hidden|role|media|width|height|v?align|bgcolor|color|size|face|border|cellpadding|cellspacing|nowrap|viewbox|d|fill|stroke|points|aria-[a-z]+|data-(?!pg)[a-z-]+)$/;

/** No relative address resolves against it. */
const NOWHERE = "about:invalid";

export interface InertOptions {
  /** Whether the site's styles and images are kept, and so loaded. */
  readonly isStyled: boolean;
  /** What their addresses are relative to. */
  readonly baseUrl?: string | undefined;
}

/** A page to look at and no more. Each element carries its number in `data-pg`. */
export function inertPage(page: SamplePage, { isStyled, baseUrl }: InertOptions): string {
  const { stream, owners } = page.outline;
  const base = linkResolver(page.outline, baseUrl ?? NOWHERE)("") || NOWHERE;
  const isStandard = !isStyled || /<!doctype/i.test(stream.html.slice(0, 1024));
  let html = `${isStandard ? "<!doctype html>" : ""}<link rel="stylesheet" href="marks.css">`;
  html += isStyled ? `<base href="${escaped(base)}">` : '<link rel="stylesheet" href="plain.css">';
  for (let tag = 0; tag < page.whole.end; tag++) {
    const { text: name, traits } = stream.names[tag]!;
    const owner = stream.names[owners[tag]!]!;
    if (owner.text === "template") continue;
    if (name === "style" && isStyled && page.isElement(tag))
      html += `<style${attributesOf(page, tag, true)}>${stream.sourceAfter(tag).replaceAll("<", "\\3c ")}</style>`;
    else if (name === "link" && isStyled && /^stylesheet$/i.test(page.take(tag, "@rel", tag)))
      html += `<link rel="stylesheet" href="${escaped(page.take(tag, "@href", tag))}"${attributesOf(page, tag, true)}>`;
    else if (/^[a-z][a-z\d-]*$/.test(name) && !DROPPED.test(name) && !(traits & Trait.hidden))
      html += stream.isEndTag(tag) ? `</${name}>` : startTag(page, tag, isStyled);
    if (!(owner.traits & Trait.hidden)) html += escaped(decodeHTML(stream.sourceAfter(tag)));
  }
  return html;
}

function startTag(page: SamplePage, tag: number, isStyled: boolean): string {
  const name = page.nameOf(tag);
  const { html, ends } = page.outline.stream;
  const extras = [
    page.isElement(tag) && name !== "html" && name !== "body" && ` data-pg="${tag}"`,
    name === "a" && page.attributes(tag).has("href") && " data-pg-link",
    name === "img" && isStyled && ` src="${escaped(imageOf(page, tag))}"`,
    name === "details" && !isStyled && " open",
    html[ends[tag]! - 2] === "/" && page.outline.closers[tag] === tag && " /",
  ];
  return `<${name}${attributesOf(page, tag, isStyled)}${extras.filter(Boolean).join("")}>`;
}

function attributesOf(page: SamplePage, tag: number, isStyled: boolean): string {
  return [...page.attributes(tag)]
    .filter(([name]) => STRUCTURE.test(name) || (isStyled && LOOKS.test(name)))
    .map(([name, value]) => ` ${name}="${escaped(decodeHTMLAttribute(value))}"`)
    .join("");
}
