import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import { isWebAddress } from "../../io/address.js";
import { resolveLocation } from "../documents/location.js";
import { type SourceDescription, badSource } from "./description.js";
import type { Mapping } from "./mappings.js";

export type Params = Readonly<Record<string, string | number>>;

export interface Parameter {
  readonly name: string;
  readonly description?: string | undefined;
  readonly default?: string | undefined;
  readonly enum?: readonly string[] | undefined;
}

const PLACEHOLDER = /\{([A-Za-z][\w-]*)\}/g;

/** A source's `url` or `file`, whose placeholders take values that cannot lead it anywhere else. */
export class Address {
  /** Those that a caller gives, so not the one that counts pages. */
  readonly parameters: readonly Parameter[];
  /** The location with a stand-in for each value, which shows the site that it is on. */
  readonly outline: string;
  readonly #template: string;
  readonly #location: string;
  readonly #isUrl: boolean;

  constructor(
    { url, file, parameters = {}, paging }: SourceDescription,
    mappings: readonly Mapping[],
    location: string,
  ) {
    if ((url === undefined) === (file === undefined)) throw badSource(location, "it needs either a url or a file.");
    this.#template = (url ?? file!).trim();
    this.#location = location;
    this.#isUrl = isWebAddress(location) || /^(?:https?|file):/i.test(this.#template);
    if (/^\{[^}]*\}(?::|$)/.test(this.#template) && url !== undefined) {
      throw badSource(location, "a parameter cannot be a whole url, or its scheme. Start the url with https://.");
    }
    const placed = [...this.#template.matchAll(PLACEHOLDER)].map(([, name]) => name!);
    const used = new Set([
      ...placed,
      ...mappings.flatMap(({ origin }) => (origin.kind === "parameter" ? origin.name : [])),
    ]);
    const counter = paging?.parameter;
    const idle = [...Object.keys(parameters), ...(counter ? [counter] : [])].find((name) => !used.has(name));
    if (idle) throw badSource(location, `the parameter ${quote(idle)} is not used. Write {${idle}} in the url.`);
    this.parameters = [...used]
      .filter((name) => name !== counter)
      .map((name) => {
        const declared = Object.hasOwn(parameters, name) ? parameters[name]! : {};
        return { ...declared, name, default: declared.default?.toString(), enum: declared.enum?.map(String) };
      });
    // A description from the web that names a file is refused now, not when it is first read.
    this.outline = resolveLocation(this.#template.replace(PLACEHOLDER, "1"), location);
  }

  /** The value of each parameter. */
  bind(given: Params): Record<string, string> {
    const values = this.parameters.map(({ name, default: usual, enum: options }) => {
      const value = Object.hasOwn(given, name) ? String(given[name]) : usual;
      if (value === undefined) throw this.#refusal(name, `has no value. Give one, as in --param ${name}=…`);
      if (options && !options.includes(value)) throw this.#refusal(name, `must be one of: ${options.join(", ")}.`);
      return [name, value];
    });
    return Object.fromEntries(values);
  }

  /** The file or address that these values give. */
  with(values: Params): string {
    const filled = this.#template.replace(PLACEHOLDER, (_, name: string, at: number) =>
      this.#escaped(name, String(values[name]), this.#template.slice(0, at)),
    );
    return resolveLocation(filled, this.#location);
  }

  #escaped(name: string, value: string, before: string): string {
    const refuse = (what: string) => this.#refusal(name, `is ${quote(value)}, which cannot be ${what}.`);
    if (/\p{Cs}/u.test(value)) throw refuse("written in UTF-8");
    if (!this.#isUrl || /^file:/i.test(before)) {
      if (/^\.*$|[/\\:\p{Cc}]/u.test(value)) throw refuse("part of a file's name");
      if (!this.#isUrl) return value;
    } else if (/^(?:https?:)?\/\/[^/?#]*$/i.test(before)) {
      if (!/^[a-z\d-]+$/i.test(value)) throw refuse("part of a host's name");
    } else if (!/[?#]/.test(before) && /^\.{0,2}$/.test(value)) throw refuse("a step of a path");
    return encodeURIComponent(value).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  }

  #refusal(name: string, why: string): PagegramError {
    return new PagegramError("bad-usage", `${this.#location}: the parameter ${name} ${why}`);
  }
}
