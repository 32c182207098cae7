import { decodeHTMLAttribute } from "./entities.js";
import type { Outline } from "./outline.js";
import type { Reading } from "./rules.js";

// Declared here so that the module type-checks with neither the DOM's types nor Node's.
declare const URL: new (link: string, base?: string) => { href: string };

function resolved(link: string, base: string): string {
  try {
    return new URL(link, base).href;
  } catch {
    return link;
  }
}

export function isLink({ take, cuts }: Pick<Reading<unknown>, "take" | "cuts">): boolean {
  return cuts.length === 0 ? take === "@href" || take === "@src" : cuts.some((cut) => cut.kind === "link");
}

/** Resolves links as a browser at `address` would. With no address they stay as written. */
export function linkResolver(outline: Outline, address: string | undefined): (link: string) => string {
  if (address === undefined) return (link) => link;
  const { kinds } = outline.stream;
  const kind = outline.stream.startKind("base");
  let tag = kinds.indexOf(kind);
  while (tag >= 0 && (outline.parents[tag]! < 0 || outline.attribute(tag, "href") === null)) {
    tag = kinds.indexOf(kind, tag + 1);
  }
  const base = tag < 0 ? address : resolved(decodeHTMLAttribute(outline.attribute(tag, "href")!), address);
  return (link) => resolved(link, base);
}
