import { printable, quote } from "../../escape.js";
import { type Entity, type Member, type Ontology, jsonTypes } from "./model.js";

/** A TypeScript module with a type for each entity. */
export function ontologyTypes({ entities }: Ontology): string {
  const names = new Map<string, string>();
  for (const { name } of entities) {
    // No reserved word starts with a capital.
    let identifier = name.replace(/^./u, (first) => first.toUpperCase()).replaceAll("-", "_");
    while ([...names.values()].includes(identifier)) identifier += "_";
    names.set(name, identifier);
  }
  return entities.map((entity) => declaration(entity, names)).join("\n");
}

function declaration({ name, description, members, choices }: Entity, names: ReadonlyMap<string, string>): string {
  const lines = members.map(
    (member) => `${comment(member.description, "  ")}  ${property(member, names, member.min > 0)};\n`,
  );
  const alternative = (present: readonly string[]): string => {
    const own = members.filter((member) => present.includes(member.name));
    return `{ ${own.map((member) => property(member, names, true)).join("; ")} }`;
  };
  const unions = choices
    .filter(({ alternatives }) => alternatives.every((present) => present.length > 0))
    .map(({ alternatives }) => ` & (${alternatives.map(alternative).join(" | ")})`);
  return `${comment(description, "")}export type ${names.get(name)} = {\n${lines.join("")}}${unions.join("")};\n`;
}

function property(member: Member, names: ReadonlyMap<string, string>, isPresent: boolean): string {
  const options =
    member.kind === "entity"
      ? [names.get(member.entity)!]
      : (member.type.enum?.map(quote) ?? [jsonTypes[member.type.name].replace("integer", "number")]);
  const union = options.join(" | ");
  const type = member.list ? `${options.length > 1 ? `(${union})` : union}[]` : isPresent ? union : `${union} | null`;
  return `${/^\w+$/.test(member.name) ? member.name : quote(member.name)}: ${type}`;
}

function comment(text: string | undefined, indent: string): string {
  return text ? `${indent}/** ${printable(text.trim().replace(/\s+/g, " ")).replaceAll("*/", "*\\/")} */\n` : "";
}
