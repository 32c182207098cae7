import { parseGrammar } from "../../grammar/parse.js";
import { WebClient } from "../../web/client.js";
import {
  type TextFile,
  clientFor,
  originOf,
  readTextFile,
  resolveLocation,
  withLoginOf,
} from "../documents/location.js";
import { parseFile } from "../documents/parse.js";
import { type OntologyOptions, checkMetaModel, parseOntology } from "../model/load.js";
import type { Ontology } from "../model/model.js";
import { badSource, checkedDescription } from "./description.js";
import { type Source, createSource, unmapped } from "./source.js";
import { headOfXml, itemsOfXml } from "./xml-description.js";

/** Loads descriptions, and reads a file that several of them name only once. */
export class SourceLoader {
  readonly #metaModel: string | undefined;
  readonly #web: WebClient;
  readonly #files = new Map<string, Promise<TextFile>>();
  readonly #ontologies = new Map<TextFile, Ontology>();

  constructor({ metaModel, web = new WebClient() }: OntologyOptions = {}) {
    this.#metaModel = metaModel;
    this.#web = web;
  }

  async load(named: string): Promise<Source> {
    const file = await this.#read(named, this.#web);
    const { location } = file;
    const read = (reference: string): Promise<TextFile> => {
      const target = resolveLocation(reference, location);
      return this.#read(withLoginOf(named, target), clientFor(target, [named], this.#web));
    };
    const parsed = parseFile(file, "bad-source");
    const head = "xml" in parsed ? headOfXml(parsed.xml, location) : checkedDescription(parsed.data, location);
    const ontology = this.#ontologyIn(await read(head.ontology));
    if (head.metaModel !== undefined) checkMetaModel(ontology, await read(head.metaModel));
    if (this.#metaModel !== undefined) {
      const site = originOf(named) ?? head.url ?? named;
      checkMetaModel(ontology, await this.#read(this.#metaModel, clientFor(this.#metaModel, [site], this.#web)));
    }
    const grammarFile = head.grammar === undefined ? undefined : await read(head.grammar);
    const grammar = grammarFile && parseGrammar(grammarFile.text, grammarFile.location);
    const description = "xml" in parsed ? { ...head, ...itemsOfXml(parsed.xml, ontology, location) } : head;
    const source = await createSource(description, { location, ontology, grammar });
    const lacking = unmapped(source);
    if (lacking.length > 0) {
      throw badSource(
        location,
        `every ${source.entity.name} needs ${lacking.join(" and ")}. Add that under attributes.`,
      );
    }
    return source;
  }

  #read(location: string, web: WebClient): Promise<TextFile> {
    if (!this.#files.has(location)) this.#files.set(location, readTextFile(location, web));
    return this.#files.get(location)!;
  }

  #ontologyIn(file: TextFile): Ontology {
    if (!this.#ontologies.has(file)) this.#ontologies.set(file, parseOntology(file));
    return this.#ontologies.get(file)!;
  }
}

/** Reads a description from a file or an address, with its ontology and grammar. */
export function loadSource(location: string, options?: OntologyOptions): Promise<Source> {
  return new SourceLoader(options).load(location);
}
