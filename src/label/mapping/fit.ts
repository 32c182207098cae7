import type { Example } from "../../induce/labels/examples.js";
import type { Attribute } from "../../ontology/model/attributes.js";
import type { PickKind } from "../protocol.js";

const PICTURE_WORDS = /image|img|picture|photo|cover|logo|thumb|icon/i;

/** What a click may take for an attribute, the likeliest first. */
export function kindsFor({ path, type }: Attribute): PickKind[] {
  if (PICTURE_WORDS.test(path)) return ["image", "link", "text"];
  return type.name === "url" ? ["link", "image", "text"] : ["text", "image", "link"];
}

const plain = (name: string): string => name.toLowerCase().replace(/[\W_]|s$/g, "");

/** The attribute that has a field's name, or whose path ends in it. */
export function namesake(attributes: readonly Attribute[], field: string): Attribute | undefined {
  const [only, other] = attributes.filter(({ path }) => plain(path.split(".").at(-1)!) === plain(field));
  return attributes.find(({ path }) => path === field) ?? (other ? undefined : only);
}

/** Keeps the proposed values that leave no doubt of their attribute, by its name or by its type. */
export function fitted(example: Example, attributes: readonly Attribute[]): Example {
  const byKind = (field: string): Attribute | undefined => {
    const [only, other] = attributes.filter((attribute) => {
      if (field === "title") return attribute.path === "name";
      return field === (kindsFor(attribute)[0] === "image" ? "image" : attribute.type.name);
    });
    return other ? undefined : only;
  };
  const values = new Map<string, Example[string]>();
  for (const match of [(field: string) => namesake(attributes, field), byKind]) {
    for (const [field, value] of Object.entries(example)) {
      const attribute = match(field);
      if (attribute && !values.has(attribute.path) && (attribute.list || !Array.isArray(value)))
        values.set(attribute.path, value);
    }
  }
  return Object.fromEntries(values);
}
