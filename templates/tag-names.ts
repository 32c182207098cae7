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
  /** The elements of this name that are open, while the outline is being built. */
  readonly open: number[];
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

/** The engine keeps one copy of each property name, and compares such strings without reading them. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0]!;
}

/** One object for each name on a page, so that names compare by identity. */
export class TagNames {
  readonly #bySpelling = new Map<string, TagName>();

  get(spelling: string): TagName {
    let name = this.#bySpelling.get(spelling);
    if (name === undefined) {
      const text = asciiLowerCase(spelling);
      name =
        text === spelling ? { text: interned(text), traits: traitsByName.get(text) ?? 0, open: [] } : this.get(text);
      this.#bySpelling.set(spelling, name);
    }
    return name;
  }
}
