import { codeAt, endOfName } from "./characters.js";

/** What the HTML standard says of a tag name, as bits of `TagName.traits`. */
export const Trait = {
  void: 1,
  /** Its content is text, whatever it looks like. */
  rawText: 2,
  hidden: 4,
  breaksLine: 8,
  closesParagraph: 16,
  /** An inline end tag cannot close it. */
  special: 32,
  /** Only the end tags of a table reach out of it. */
  scope: 64,
  formatting: 128,
  heading: 256,
  tablePart: 512,
} as const;

export interface TagName {
  /** In lower case. */
  readonly text: string;
  readonly traits: number;
  /** Its place in the dictionary. Comments have the empty name, which is the first. */
  readonly id: number;
  /** The innermost open element of this name, or 0, while an outline is being built. */
  innermost: number;
}

const headingNames = "h1 h2 h3 h4 h5 h6";
const tablePartNames = "caption colgroup tbody td tfoot th thead tr";
const blockNames = `${headingNames} address article aside blockquote center dd details dialog dir div dl dt
  fieldset figcaption figure footer form header hgroup hr li main menu nav ol p pre search section summary ul`;

const traitsByName = new Map<string, number>();
for (const [trait, names] of [
  // A page means the same with or without html, head and body, so they hold nothing.
  [Trait.void, "area base body br col embed frame head hr html img input link meta param source track wbr"],
  [Trait.rawText, "iframe noembed noframes noscript script style textarea xmp"],
  [Trait.hidden, "iframe noembed noframes noscript script style template"],
  [Trait.breaksLine, `${blockNames} ${tablePartNames} body br legend optgroup option table title`],
  [Trait.closesParagraph, blockNames],
  [Trait.special, `${blockNames} ${tablePartNames} button marquee object select table template`],
  [Trait.scope, "caption marquee object table td template th"],
  [Trait.formatting, "a b big code em font i nobr s small strike strong tt u"],
  [Trait.heading, headingNames],
  [Trait.tablePart, tablePartNames],
] as const) {
  for (const name of names.split(/\s+/)) traitsByName.set(name, (traitsByName.get(name) ?? 0) | trait);
}

/** HTML ignores the case of A to Z only: `toLowerCase` alone would turn the Kelvin sign into k. */
export function asciiLowerCase(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** The engine keeps one copy of each property name, apart from the page, and compares such strings without reading them. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0]!;
}

/** A dictionary is full at this many characters of spellings, four times what the names of HTML take in both cases. */
const DICTIONARY_SIZE = 4096;

/** One object for each name, so that names compare by identity. */
export class TagNames {
  static #shared = new TagNames();

  /** Pages share a dictionary until it is full, which spares each of them making its names anew. */
  static forPage(): TagNames {
    if (this.#shared.#characters >= DICTIONARY_SIZE) this.#shared = new TagNames();
    return this.#shared;
  }

  readonly byId: TagName[] = [];
  readonly #bySpelling = new Map<string, TagName>();
  #characters = 0;
  readonly nameless = this.get("");
  /** A trie of spellings, 128 slots a node. A slot holds the next node, or minus the id of the name that ends there. */
  readonly trie = new Int16Array(DICTIONARY_SIZE * 128);
  #nodes = 1;

  get(spelling: string): TagName {
    let name = this.#bySpelling.get(spelling);
    if (name === undefined) {
      const text = interned(asciiLowerCase(spelling));
      name = this.#bySpelling.get(text);
      if (name === undefined) {
        name = { text, traits: traitsByName.get(text) ?? 0, id: this.byId.length, innermost: 0 };
        this.byId.push(name);
      }
      this.#characters += spelling.length;
      this.#bySpelling.set(text, name).set(interned(spelling), name);
    }
    return name;
  }

  /** The name that is written at `from`, which is in the trie from then on if it fits. */
  at(html: string, from: number): TagName {
    const end = endOfName(html, from);
    const spelling = html.slice(from, end);
    const name = this.get(spelling);
    if (Math.max(this.#characters, this.#nodes + spelling.length) >= DICTIONARY_SIZE || /[^ -~]/.test(spelling))
      return name;
    let node = 0;
    for (let at = from; at < end; at++) node = this.trie[node * 128 + html.charCodeAt(at)] ||= this.#nodes++;
    this.trie[node * 128 + codeAt(html, end)] = -name.id;
    return name;
  }
}
