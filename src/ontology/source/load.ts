import { remember } from "../../collections.js";
import { parseGrammar } from "../../grammar/parse.js";
import { WebClient, onBehalfOf } from "../../web/client.js";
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
import { TimeLimit } from "./time-limit.js";
import { headOfXml, itemsOfXml } from "./xml-description.js";

export interface LoadOptions extends OntologyOptions {
  /** Lets a description from the web do what a file of your own may: name private hosts, and take any time. */
  readonly trust?: boolean | undefined;
}

/** Loads descriptions, and reads a file that several of them name only once. */
export class SourceLoader {
  readonly #metaModel: string | undefined;
  readonly #trust: boolean;
  readonly #web: WebClient;
  readonly #files = new Map<string, Promise<TextFile>>();
  readonly #ontologies = new Map<TextFile, Ontology>();

  constructor({ metaModel, trust = false, web = new WebClient() }: LoadOptions = {}) {
    this.#metaModel = metaModel;
    this.#trust = trust;
    this.#web = web;
  }

  async load(named: string): Promise<Source> {
    const file = await this.#read(named, this.#web);
    const { location } = file;
    const stranger = this.#trust ? undefined : originOf(named);
    const time = TimeLimit.of(location, stranger);
    const read = (reference: string): Promise<TextFile> => {
      const target = resolveLocation(reference, location);
      return this.#read(withLoginOf(named, target), clientFor(target, [named], this.#web), stranger);
    };
    const parsed = parseFile(file, "bad-source");
    const head = "xml" in parsed ? headOfXml(parsed.xml, location) : checkedDescription(parsed.data, location);
    const ontology = this.#ontologyIn(await read(head.ontology), time);
    const holdTo = (metaModel: TextFile): void => time.run(() => checkMetaModel(ontology, metaModel));
    if (head.metaModel !== undefined) holdTo(await read(head.metaModel));
    if (this.#metaModel !== undefined) {
      const site = originOf(named) ?? head.url ?? named;
      holdTo(await this.#read(this.#metaModel, clientFor(this.#metaModel, [site], this.#web)));
    }
    const grammarFile = head.grammar === undefined ? undefined : await read(head.grammar);
    const grammar = grammarFile && parseGrammar(grammarFile.text, grammarFile.location);
    const description = "xml" in parsed ? { ...head, ...itemsOfXml(parsed.xml, ontology, location) } : head;
    const source = await createSource(description, { location, ontology, grammar, stranger });
    const lacking = unmapped(source);
    if (lacking.length > 0) {
      throw badSource(
        location,
        `every ${source.entity.name} needs ${lacking.join(" and ")}. Add that under attributes.`,
      );
    }
    return source;
  }

  #read(location: string, web: WebClient, stranger?: string): Promise<TextFile> {
    return remember(this.#files, JSON.stringify([location, stranger]), () =>
      readTextFile(location, onBehalfOf(stranger, web)),
    );
  }

  #ontologyIn(file: TextFile, time: TimeLimit): Ontology {
    return remember(this.#ontologies, file, () => time.run(() => parseOntology(file)));
  }
}

/** Reads a description from a file or an address, with its ontology and grammar. */
export function loadSource(location: string, options?: LoadOptions): Promise<Source> {
  return new SourceLoader(options).load(location);
}
