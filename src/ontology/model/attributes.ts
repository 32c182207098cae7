import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import { type DataType, type Entity, type Member, type Ontology, entityOf } from "./model.js";

/** An attribute of an entity, or of one that it has. */
export interface Attribute {
  /** The members that lead to it, joined by dots: `price.amount`. */
  readonly path: string;
  readonly type: DataType;
  readonly description?: string | undefined;
  /** Whether a record can have several, as it is a list or stands in one. */
  readonly list: boolean;
  /** Whether every record must have one. */
  readonly required: boolean;
}

/** Entities that hold each other many times over have more paths than anyone could map. */
const MAX_PATHS = 10_000;

/** The attributes that a source can give values to. An entity inside itself is left out. */
export function attributesOf(ontology: Ontology, entity: Entity): Attribute[] {
  const attributes: Attribute[] = [];
  let paths = 0;
  const visit = (holders: readonly Entity[], through: readonly Member[]): void => {
    for (const member of holders.at(-1)!.members) {
      if (++paths > MAX_PATHS) {
        const message = `${entity.name} has more than ${MAX_PATHS} members, with those of its parts. Split it.`;
        throw new PagegramError("bad-ontology", `${ontology.location}: ${message}`);
      }
      const members = [...through, member];
      if (member.kind === "attribute") {
        attributes.push({
          path: members.map(({ name }) => name).join("."),
          type: member.type,
          description: member.description,
          list: members.some(({ list }) => list),
          required: members.every(({ min }) => min > 0),
        });
      } else if (!holders.some(({ name }) => name === member.entity)) {
        visit([...holders, entityOf(ontology, member.entity)], members);
      }
    }
  };
  visit([entity], []);
  return attributes;
}

/** The attributes of several sources, with each path once. */
export function attributesOfAll(sources: readonly { readonly attributes: readonly Attribute[] }[]): Attribute[] {
  return [...new Map(sources.flatMap(({ attributes }) => attributes).map((one) => [one.path, one])).values()];
}

/** The attribute with this path, or the only one whose path ends so. `refuse` makes the error where there is none. */
export function findAttribute(
  attributes: readonly Attribute[],
  name: string,
  refuse: (why: string) => Error,
): Attribute {
  const exact = attributes.find(({ path }) => path === name);
  const found = exact ? [exact] : attributes.filter(({ path }) => path.endsWith(`.${name}`));
  if (found.length === 1) return found[0]!;
  const paths = (found.length > 0 ? found : attributes).map(({ path }) => path).join(", ");
  const fault = found.length > 0 ? `${quote(name)} names several attributes` : `there is no attribute ${quote(name)}`;
  throw refuse(`${fault}. Use one of: ${paths}.`);
}

/** The paths of a key's attributes. */
export function findKey(
  attributes: readonly Attribute[],
  names: readonly string[],
  refuse: (why: string) => Error,
): string[] {
  return names.map((name) => {
    const { path, list } = findAttribute(attributes, name, (why) => refuse(`in the key, ${why}`));
    if (list) throw refuse(`${path} is a list, so it cannot be a key. Use an attribute with one value.`);
    return path;
  });
}
