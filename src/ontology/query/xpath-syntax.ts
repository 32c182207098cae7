// fontoxpath gives the syntax tree of an expression as XQueryX, and evaluates such a tree as well as it does text.
import fontoxpath from "fontoxpath";
import { Document, type Element } from "slimdom";
import { cached } from "../cached.js";

const factory = new Document();

/** The whole tree, whose `bodyOf` is the expression. */
export function parseXPath(xpath: string): Element {
  const language = fontoxpath.evaluateXPath.XPATH_3_1_LANGUAGE;
  return fontoxpath.parseScript<Element>(xpath, { language, annotateAst: false }, factory);
}

export function bodyOf(module: Element): Element {
  return descendants(module).find(({ localName }) => localName === "queryBody")!.firstElementChild!;
}

/** An element and all those inside it, each after the ones that it holds. */
export function descendants(root: Element): Element[] {
  return [...root.children.flatMap(descendants), root];
}

export function childNamed(parent: Element, name: string): Element | undefined {
  return parent.children.find(({ localName }) => localName === name);
}

const parsedTemplate = cached((template: string) => bodyOf(parseXPath(template)));

/** The expression `template`, with `$_0`, `$_1` and so on replaced by `parts`. */
export function filled(template: string, ...parts: Element[]): Element {
  const expression = parsedTemplate(template).cloneNode(true);
  for (const slot of descendants(expression).filter(({ localName }) => localName === "varRef")) {
    const number = /^_(\d)$/.exec(slot.textContent!)?.[1];
    if (number) slot.replaceWith(parts[Number(number)]!);
  }
  return expression;
}

/** Puts what `make` builds in the place of `old`, which it is free to use. */
export function replace(old: Element, make: () => Element): void {
  const place = factory.createComment("");
  old.replaceWith(place);
  place.replaceWith(make());
}

/** A path of the given steps, which are moved into it. */
export function pathOf(steps: readonly Element[]): Element {
  const path = filled("a");
  path.replaceChildren(...steps);
  return path;
}

export function axisOf(step: Element | null | undefined): string | undefined {
  return (step && childNamed(step, "xpathAxis")?.textContent) ?? undefined;
}
