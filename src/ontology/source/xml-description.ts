// The XML form of a description: a SOURCE with a NAME, a URL, an ONTOLOGYFILE and ITEMS.
import type { Element } from "slimdom";
import { attributesOf, findAttribute } from "../model/attributes.js";
import { type Ontology, entityOf } from "../model/model.js";
import { type SourceDescription, badSource } from "./description.js";

const KNOWN = ["SOURCE", "NAME", "URL", "ONTOLOGYFILE", "ITEMS", "ITEM", "INDEX", "NAMEITEM", "TYPE", "QUERY"];
/** A description needs three levels. */
const MAX_DEPTH = 20;

const nameOf = (element: Element): string => element.localName.toUpperCase();

function textIn(parent: Element, name: string): string | undefined {
  return parent.children.find((child) => nameOf(child) === name)?.textContent!.trim() || undefined;
}

function elementsIn(parent: Element): Element[] {
  return parent.children.flatMap((child) => [child, ...elementsIn(child)]);
}

function nestsDeeper(element: Element, levels: number): boolean {
  return element.children.some((child) => levels === 0 || nestsDeeper(child, levels - 1));
}

/** All but the items, whose meaning depends on the ontology. */
export function headOfXml(root: Element, location: string): SourceDescription {
  if (nameOf(root) !== "SOURCE")
    throw badSource(location, `its root is <${root.localName}>, but a description has <SOURCE>.`);
  if (nestsDeeper(root, MAX_DEPTH)) throw badSource(location, "it nests too deeply. Check that it is the right file.");
  const unknown = elementsIn(root).find((element) => !KNOWN.includes(nameOf(element)));
  if (unknown) {
    throw badSource(location, `<${unknown.localName}> is not read. For more than ${KNOWN.join(", ")}, write YAML.`);
  }
  const [name, url, ontology] = ["NAME", "URL", "ONTOLOGYFILE"].map((one) => textIn(root, one));
  if (!url || !ontology) throw badSource(location, "it needs a <URL> and an <ONTOLOGYFILE>.");
  return { name, url, ontology };
}

/** An item with a query is an attribute. The others name the record's entity, and then the parts of it that are used. */
export function itemsOfXml(
  root: Element,
  ontology: Ontology,
  location: string,
): Pick<SourceDescription, "entity" | "attributes"> {
  const items = elementsIn(root)
    .filter((element) => nameOf(element) === "ITEM")
    .map((item) => ({
      name: textIn(item, "NAMEITEM") ?? "",
      xql: textIn(item, "QUERY"),
      index: Number(textIn(item, "INDEX")),
    }))
    .sort((one, other) => one.index - other.index || 0);
  const holders = items.filter(({ xql }) => !xql).map(({ name }) => name);
  const entity = ontology.entities.find(({ name }) => name === holders[0]) ?? entityOf(ontology, ontology.root);
  const all = attributesOf(ontology, entity);
  const held = all.filter(({ path }) =>
    path
      .split(".")
      .slice(0, -1)
      .every((step) => holders.includes(step)),
  );
  const attributes = items.flatMap(({ name, xql }) => {
    const among = held.some(({ path }) => `.${path}`.endsWith(`.${name}`)) ? held : all;
    return xql ? [[findAttribute(among, name, (why) => badSource(location, why)).path, { xql }] as const] : [];
  });
  const twice = attributes.find(([path], at) => attributes.findIndex(([other]) => other === path) < at);
  if (twice) throw badSource(location, `${twice[0]} has two items with a query. Keep one.`);
  return { entity: entity.name, attributes: Object.fromEntries(attributes) };
}
