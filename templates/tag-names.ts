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
  /** Its start tag may end an open element of its own sort. */
  closesLike: 1024,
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
  [Trait.closesLike, "a button dd dt li optgroup option table"],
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

/** A dictionary is full at this many characters and nodes. The tags of HTML, in both cases, take about half. */
const DICTIONARY_SIZE = 6000;
/** A longer name is looked up each time. */
const MAX_OPENING = 64;

/** One object for each name, so that names compare by identity. */
export class TagNames {
  static #shared = new TagNames();

  /** Pages share a dictionary until it is full, which spares each of them making its names anew. */
  static forPage(): TagNames {
    if (this.#shared.#size >= DICTIONARY_SIZE) this.#shared = new TagNames();
    return this.#shared;
  }

  readonly byId: TagName[] = [];
  readonly #bySpelling = new Map<string, TagName>();
  #size = 0;
  readonly nameless = this.get("");
  /** A trie of what follows a tag's `<`, 128 slots a node. A slot holds the next node, or minus the kind of the tag. */
  readonly trie = new Int16Array((DICTIONARY_SIZE + MAX_OPENING) * 128);

  get(spelling: string): TagName {
    let name = this.#bySpelling.get(spelling);
    if (name === undefined) {
      const text = interned(asciiLowerCase(spelling));
      name = this.#bySpelling.get(text);
      if (name === undefined) {
        name = { text, traits: traitsByName.get(text) ?? 0, id: this.byId.length, innermost: 0 };
        this.byId.push(name);
      }
      this.#size += spelling.length;
      this.#bySpelling.set(text, name).set(interned(spelling), name);
    }
    return name;
  }

  /** The kind of a tag that opens like `td` or `/TD`. If there is room, the trie keeps it, with the code of its `ending`. */
  learn(opening: string, ending: number): number {
    const kind = opening.startsWith("/") ? this.get(opening.slice(1)).id * 2 + 1 : this.get(opening).id * 2;
    if (this.#size >= DICTIONARY_SIZE || opening.length > MAX_OPENING || /[^ -~]/.test(opening)) return kind;
    let node = 0;
    for (let at = 0; at < opening.length; at++) node = this.trie[node * 128 + opening.charCodeAt(at)] ||= ++this.#size;
    this.trie[node * 128 + ending] = -kind;
    return kind;
  }
}
