import type { Schema } from "../documents/schemas.js";
import { type Entity, type Member, type Ontology, entityOf, jsonTypes } from "./model.js";

/**
 * The JSON Schema of an entity's records as they are given out, with `null` for a missing member.
 * It has no `$ref`, which not all clients follow. An entity inside itself is always missing.
 */
export function recordSchema(ontology: Ontology, entity: Entity, holders: readonly string[] = []): Schema {
  const within = [...holders, entity.name];
  const valueSchema = (member: Member): Schema => {
    if (member.kind === "entity") {
      return within.includes(member.entity)
        ? { type: "object" }
        : recordSchema(ontology, entityOf(ontology, member.entity), within);
    }
    const { name, ...limits } = member.type;
    return { type: jsonTypes[name], ...((name === "date" || name === "date-time") && { format: name }), ...limits };
  };
  const memberSchema = (member: Member): Schema => {
    const value = valueSchema(member);
    const schema = member.list
      ? { type: "array", items: value }
      : member.min > 0
        ? value
        : { anyOf: [value, { type: "null" }] };
    return { ...schema, description: member.description };
  };
  return {
    type: "object",
    title: entity.name,
    description: entity.description,
    properties: Object.fromEntries(entity.members.map((member) => [member.name, memberSchema(member)])),
    required: entity.members.map(({ name }) => name),
  };
}
