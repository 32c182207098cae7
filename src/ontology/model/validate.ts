import type { Ajv2020, ErrorObject } from "ajv/dist/2020.js";
import { isObject } from "../documents/parse.js";
import { failure, newValidator } from "../documents/schemas.js";
import { type Entity, type Ontology, type TypedValues, type Value, entityOf, isBlank, isList } from "./model.js";

const validators = new WeakMap<Ontology, Ajv2020>();

export interface Fault {
  /** The path of the member at fault, where it is one. */
  readonly attribute?: string | undefined;
  readonly message: string;
}

/** The first way in which a record breaks the ontology, or nothing if it is valid. */
export type RecordCheck = (values: TypedValues) => Fault | undefined;

/** Throws if the ontology's schema cannot be compiled. */
export function recordCheck(ontology: Ontology, entity: Entity): RecordCheck {
  if (!validators.has(ontology)) {
    // A time of day on a page has no offset, which JSON Schema's format demands.
    validators.set(ontology, newValidator().addFormat("time", true).addSchema(ontology.schema, "ontology"));
  }
  const validate = validators.get(ontology)!.getSchema(`ontology${entity.pointer}`)!;
  return (values) =>
    validate(withoutBlanks(ontology, entity, values)) ? undefined : faultOf(validate.errors!, entity);
}

/** To a schema, a missing member is one that is not there. */
function withoutBlanks(ontology: Ontology, entity: Entity, values: TypedValues): TypedValues {
  const kept: Record<string, Value> = {};
  for (const member of entity.members) {
    const value = values[member.name]!;
    if (isBlank(value)) {
      if (member.required && member.min === 0) kept[member.name] = value;
    } else if (member.kind === "attribute") kept[member.name] = value;
    else {
      const inner = (one: Value) => withoutBlanks(ontology, entityOf(ontology, member.entity), one as TypedValues);
      kept[member.name] = isList(value) ? value.map(inner) : inner(value);
    }
  }
  return kept;
}

function faultOf(errors: readonly ErrorObject[], entity: Entity): Fault {
  const { keyword, instancePath, params, data } = errors.at(-1)!;
  const steps = [...instancePath.split("/").slice(1), ...(keyword === "required" ? [params.missingProperty] : [])];
  const attribute = steps.filter((step) => !/^\d/.test(step)).join(".") || undefined;
  if (keyword === "required") return { attribute, message: `${steps.join(".")} is missing` };
  if ((keyword !== "oneOf" && keyword !== "anyOf") || !isObject(data))
    return { attribute, message: failure(errors, entity.name) };
  const members = Object.keys(data).join(", ") || "nothing";
  const number = keyword === "oneOf" ? "exactly one" : "an";
  return {
    attribute,
    message: `${attribute ?? entity.name} has ${members}, but must fit ${number} alternative of its choice`,
  };
}
