import { basename, dirname, relative, sep } from "node:path";
import { PagegramError } from "../../errors.js";
import type { Grammar } from "../../grammar/grammar.js";
import { remember } from "../../collections.js";
import type { Example } from "../../induce/labels/examples.js";
import type { SamplePage } from "../../induce/sample-page.js";
import type { Page } from "../../io/read.js";
import { sealedGrammar } from "../../seal.js";
import type { OutputFile } from "../../io/write.js";
import { valueAt } from "../../ontology/collect/records.js";
import { type Attribute, attributesOf } from "../../ontology/model/attributes.js";
import type { Ontology } from "../../ontology/model/model.js";
import { Query } from "../../ontology/query/query.js";
import {
  type AttributeDescription,
  type SourceDescription,
  printDescription,
} from "../../ontology/source/description.js";
import { readSourcePage } from "../../ontology/source/read-page.js";
import { type Source, createSource, namedEntity } from "../../ontology/source/source.js";
import { isWebAddress, requestAddress } from "../../io/address.js";
import type { MappingView } from "../protocol.js";
import type { LabelSession } from "../session.js";
import { Explorer } from "./explorer.js";
import { fitted, kindsFor, namesake } from "./fit.js";

export interface MappingOptions {
  /** Its attributes are the fields to fill, and Save writes a source description. */
  readonly ontology: Ontology;
  /** The default is the ontology's root. */
  readonly entity?: string | undefined;
  /** How the site writes numbers and dates. */
  readonly locale?: string | undefined;
  readonly timeZone?: string | undefined;
}

/** Turns a session's fields and queries into a source description. A field fills the attribute that it is named after. */
export class Mapper {
  readonly attributes: readonly Attribute[];
  readonly #ontology: Ontology;
  readonly #out: string;
  /** The part of the description that no click changes. */
  readonly #head: SourceDescription;
  readonly #explorers = new WeakMap<SamplePage, Explorer>();

  /** The name of `page` is the file or address that the source will read. */
  constructor(page: Page, out: string, { ontology, entity: name = ontology.root, locale, timeZone }: MappingOptions) {
    const entity = namedEntity(ontology, name, (why) => new PagegramError("bad-usage", why));
    if (!/\.ya?ml$/i.test(out))
      throw new PagegramError("bad-usage", `${out}: a source description is YAML. Give an --out that ends in .yaml.`);
    const fromOut = (location: string): string =>
      requestAddress(location)?.href ?? relative(dirname(out), location).replaceAll(sep, "/");
    this.attributes = attributesOf(ontology, entity);
    this.#ontology = ontology;
    this.#out = out;
    this.#head = {
      ...(isWebAddress(page.name) ? { url: fromOut(page.name) } : { file: fromOut(page.name), baseUrl: page.url }),
      ontology: fromOut(ontology.location),
      entity: name === ontology.root ? undefined : name,
      locale,
      timeZone,
    };
  }

  readonly adapt = (proposed: Example): Example => fitted(proposed, this.attributes);

  explorer(page: SamplePage): Explorer {
    return remember(this.#explorers, page, () => new Explorer(page));
  }

  async view(session: LabelSession): Promise<MappingView> {
    const description = this.#description(session);
    const attributes = this.attributes.map((attribute) => {
      const { path: name, type, list: isList, required: isRequired } = attribute;
      const query = session.queries.get(name) ?? null;
      const [, from] = Object.entries(description.attributes!).find(([path]) => path === name) ?? [];
      const field = typeof from === "string" ? from : null;
      return { name, type: type.name, isList, isRequired, field, kinds: kindsFor(attribute), query, found: [] };
    });
    const view = { attributes, description: printDescription(description), records: [], fault: null };
    if (Object.values(description.attributes!).every((from) => typeof from !== "string" && "constant" in from))
      return view;
    try {
      const { records } = await readSourcePage(await this.#source(description, session.rules), session.source);
      const typed = records.map(({ values, faults }) => ({
        values: Object.fromEntries(
          attributes.map(({ name }) => [name, [valueAt(values, name.split(".")) ?? []].flat().map(String)]),
        ),
        faults,
      }));
      const lit = attributes.map((one) =>
        one.query === null ? one : { ...one, found: this.explorer(session.page).run(one.query).found },
      );
      return { ...view, attributes: lit, records: typed };
    } catch (error) {
      if (!(error instanceof PagegramError)) throw error;
      return { ...view, fault: error.message };
    }
  }

  /** The description, after the grammar that it names. */
  async files(session: LabelSession): Promise<OutputFile[]> {
    const description = this.#description(session);
    const missing = this.attributes.filter(
      ({ path, required }) => required && !Object.hasOwn(description.attributes!, path),
    );
    if (missing.length > 0) {
      const names = missing.map(({ path }) => path).join(", ");
      throw new PagegramError("bad-source", `Every record needs ${names}. Fill that by a click or a query, then save.`);
    }
    const grammar = session.rules && (await session.grammar());
    await readSourcePage(await this.#source(description, grammar), session.source);
    return [
      ...(grammar ? [{ path: grammarBeside(this.#out), text: await session.grammarText() }] : []),
      { path: this.#out, text: sealedGrammar(printDescription(description)) },
    ];
  }

  #source(description: SourceDescription, grammar: Grammar | null): Promise<Source> {
    return createSource(description, { location: this.#out, ontology: this.#ontology, grammar: grammar ?? undefined });
  }

  #description({ rules, queries }: LabelSession): SourceDescription {
    const attributes = this.attributes.flatMap((attribute): [string, string | AttributeDescription][] => {
      const query = queries.get(attribute.path);
      const fields = rules?.fields.map(({ name }) => name) ?? [];
      const field = fields.findLast((name) => namesake(this.attributes, name) === attribute);
      const from = query === undefined ? field : described(query);
      return from === undefined ? [] : [[attribute.path, from]];
    });
    const grammar = rules ? basename(grammarBeside(this.#out)) : undefined;
    return { ...this.#head, grammar, attributes: Object.fromEntries(attributes) };
  }
}

/** Its ending keeps it from replacing a grammar that was learned on its own. */
function grammarBeside(description: string): string {
  return description.replace(/\.ya?ml$/i, ".source.pgram");
}

/** A query that is only a quoted text is a constant. */
function described(query: string): AttributeDescription {
  const [, , constant] = /^(["'])([^"']*)\1$/.exec(query) ?? [];
  return constant === undefined ? { [Query.compile(query).language]: query } : { constant };
}
