import { PagegramError } from "../../errors.js";
import type { WebClient } from "../../web/client.js";
import { type TextFile, clientFor, readTextFile } from "../documents/location.js";
import { isObject, parseFile } from "../documents/parse.js";
import { type Schema, failure, newValidator, withoutDraft } from "../documents/schemas.js";
import { attributesOf, findKey } from "./attributes.js";
import { modelOf } from "./json-schema.js";
import type { Ontology } from "./model.js";
import { OntologyFault } from "./schema-parts.js";
import { soxToJsonSchema } from "./sox.js";
import { recordCheck } from "./validate.js";

export interface OntologyOptions {
  /** The file or address of a JSON Schema that the ontology's model must satisfy. */
  readonly metaModel?: string | undefined;
  readonly web?: WebClient | undefined;
}

/** Reads an ontology from a file or an address. */
export async function loadOntology(location: string, { metaModel, web }: OntologyOptions = {}): Promise<Ontology> {
  const ontology = parseOntology(await readTextFile(location, web));
  if (metaModel !== undefined)
    checkMetaModel(ontology, await readTextFile(metaModel, clientFor(metaModel, [location], web)));
  return ontology;
}

/** Reads JSON Schema, as JSON or YAML, or SOX. */
export function parseOntology(file: TextFile): Ontology {
  const { location } = file;
  const parsed = parseFile(file, "bad-ontology");
  return blaming(location, () => {
    const schema = "xml" in parsed ? soxToJsonSchema(parsed.xml) : schemaIn(parsed.data);
    const ontology = { location, schema, ...modelOf(schema) };
    for (const entity of ontology.entities) compiling(() => recordCheck(ontology, entity));
    for (const entity of ontology.entities.filter(({ key }) => key.length > 0)) {
      findKey(attributesOf(ontology, entity), entity.key, (why) => new OntologyFault(`${entity.name}: ${why}`));
    }
    return ontology;
  });
}

export function checkMetaModel({ location, root, entities }: Ontology, metaModel: TextFile): void {
  const parsed = parseFile(metaModel, "bad-ontology");
  const validate = blaming(metaModel.location, () =>
    compiling(() => newValidator().compile(schemaIn("data" in parsed && parsed.data))),
  );
  if (validate(JSON.parse(JSON.stringify({ root, entities })))) return;
  // Names say more than numbers do.
  const why = failure(validate.errors!, "the ontology").replace(
    /^entities\.(\d+)(?:\.members\.(\d+))?/,
    (_, entity: number, member?: number) =>
      entities[entity]!.name + (member === undefined ? "" : `.${entities[entity]!.members[member]!.name}`),
  );
  throw new PagegramError("bad-ontology", `${location} breaks the meta-model ${metaModel.location}: ${why}.`);
}

function schemaIn(data: unknown): Schema {
  if (!isObject(data))
    throw new OntologyFault("it is no JSON Schema, which is an object. Check that it is the right file.");
  const schema = withoutDraft(data);
  const ajv = newValidator();
  if (!ajv.validateSchema(schema)) throw new OntologyFault(`${failure(ajv.errors!.slice(0, 1), "the schema")}.`);
  return schema;
}

/** Ajv throws plain errors at a schema that it cannot compile. */
function compiling<T>(compile: () => T): T {
  try {
    return compile();
  } catch (error) {
    throw new OntologyFault(`${(error as Error).message}.`);
  }
}

function blaming<T>(location: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof OntologyFault || error instanceof RangeError || error instanceof URIError)) throw error;
    const why = error instanceof RangeError ? "its definitions nest without end. Break the circle." : error.message;
    throw new PagegramError("bad-ontology", `${location}: ${why}`);
  }
}
