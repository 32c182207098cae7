// Passes over an XPath syntax tree, which fit the language to pages.
import fontoxpath from "fontoxpath";
import type { Element, Node } from "slimdom";
import { inOrder, isElement } from "./tree.js";
import { axisOf, bodyOf, childNamed, descendants, filled, pathOf, replace } from "./xpath-syntax.js";

const OWN = "urn:pagegram";
const ROW_GROUPS = ["thead", "tbody", "tfoot"];

fontoxpath.registerCustomXPathFunction(
  { namespaceURI: OWN, localName: "ordered" },
  ["item()*"],
  "item()*",
  (_, items) => (items[0]?.nodeType ? inOrder(items) : items),
);

fontoxpath.registerCustomXPathFunction(
  { namespaceURI: OWN, localName: "rows" },
  ["node()"],
  "node()*",
  (_, parent: Node) =>
    parent.childNodes
      .filter(isElement)
      .flatMap((child) => (ROW_GROUPS.includes(child.localName) ? child.children : [child]))
      .filter(({ localName }) => localName === "tr"),
);

const named = (module: Element, ...names: string[]): Element[] =>
  descendants(module).filter(({ localName }) => names.includes(localName));

/** Makes `table/tr` find a table's rows, with or without the `tbody` that browsers put between. */
export function seeThroughRowGroups(module: Element): void {
  for (const step of named(module, "stepExpr")) {
    const isRow = axisOf(step) === "child" && childNamed(step, "nameTest")?.textContent === "tr";
    if (!isRow || axisOf(step.previousElementSibling) === "descendant-or-self") continue;
    const predicates = childNamed(step, "predicates");
    const call = filled(`./Q{${OWN}}rows(.)`).lastElementChild!.firstElementChild!;
    step.replaceChildren(call, ...(predicates ? [predicates] : []));
  }
}

/** XPath 3.1 compares two nodes as text, by which 9 is more than 10. This compares numbers as numbers. */
export function compareNumbers(module: Element): void {
  for (const comparison of named(module, "lessThanOp", "lessThanOrEqualOp", "greaterThanOp", "greaterThanOrEqualOp")) {
    const sides = comparison.children.map((operand) => operand.firstElementChild!);
    if (!sides.every(({ localName }) => localName === "pathExpr" || localName === "contextItemExpr")) continue;
    for (const side of sides) {
      replace(side, () =>
        filled("($_0) ! (if (. instance of node() and . castable as xs:double) then number(.) else .)", side),
      );
    }
  }
}

/** fontoxpath fails at a `last()` that is first reached at a later node, as in `[position() < 3 or last() = 5]`. */
export function countFirst(module: Element): void {
  for (const predicate of named(module, "predicates").flatMap(({ children }) => children)) {
    if (!named(predicate, "functionName").some(({ textContent }) => textContent === "last")) continue;
    replace(predicate, () => filled("if (last()) then ($_0) else ()", predicate));
  }
}

/** Makes `//a/string()` give each value in a pair, after the node that it came from. */
export function keepPlaces(module: Element): boolean {
  const body = bodyOf(module);
  const last = body.lastElementChild!;
  const isMap = body.localName === "simpleMapExpr";
  if (!(isMap || (body.localName === "pathExpr" && childNamed(last, "filterExpr"))) || body.children.length < 2)
    return false;
  last.remove();
  const holders = isMap && body.children.length === 1 ? body.firstElementChild! : body;
  replace(body, () =>
    filled("($_0) ! (let $place := . return ($_1) ! [$place, .])", holders, isMap ? last : pathOf([last])),
  );
  return true;
}

/**
 * fontoxpath orders two nodes by a search through their siblings, which takes seconds for a long table.
 * This takes a path one step at a time, and orders by a number that each node has.
 */
export function orderByPosition(module: Element): void {
  for (const part of named(module, "pathExpr", "unionOp").filter((one) => !isInPredicate(one))) {
    // An attribute cannot be handed to a function of ours. Those of ordered elements are in order anyway.
    const attributes = named(part, "stepExpr").filter((step) => axisOf(step) === "attribute" && !isInPredicate(step));
    if (attributes.some((step) => step !== part.lastElementChild)) continue;
    if (part.localName === "unionOp") {
      const sides = part.children.map((operand) => operand.firstElementChild!);
      replace(part, () => filled(`Q{${OWN}}ordered(($_0, $_1))`, ...sides));
    } else {
      const [first, ...later] = fusedSteps(part);
      const extended = (path: Element, step: Element): Element =>
        filled(step === attributes[0] ? "($_0) ! ($_1)" : `Q{${OWN}}ordered(($_0) ! ($_1))`, path, pathOf([step]));
      replace(part, () => later.reduce(extended, pathOf([first!])));
    }
  }
}

function isInPredicate(part: Element | null): boolean {
  return part !== null && (part.localName === "predicates" || isInPredicate(part.parentElement));
}

/** `//a` is one step along the descendant axis, unless it counts among siblings. */
function fusedSteps(path: Element): Element[] {
  const steps: Element[] = [];
  for (const step of path.children) {
    const before = steps.at(-1);
    const isDoubleSlash =
      axisOf(before) === "descendant-or-self" && before!.lastElementChild!.localName === "anyKindTest";
    if (isDoubleSlash && axisOf(step) === "child" && !childNamed(step, "predicates")) {
      steps.pop();
      step.firstElementChild!.textContent = "descendant";
    }
    steps.push(step);
  }
  return steps;
}
