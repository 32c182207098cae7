import { readPage } from "../../templates/builder.js";
import type { Problem } from "../../templates/result-types.js";
import { load } from "../compile.js";
import { profiled } from "../drift/profile.js";
import { PagegramError } from "../errors.js";
import type { Grammar } from "../grammar/grammar.js";
import { printGrammar } from "../grammar/print.js";
import type { Example } from "../induce/labels/examples.js";
import { checkLearnable } from "../induce/limit.js";
import { SamplePage } from "../induce/sample-page.js";
import type { Page } from "../io/read.js";
import { isSealed, sealedGrammar } from "../seal.js";
import { type Scene, specimenOf } from "./edits.js";
import { kindOf, pick } from "./picks.js";
import { type Action, type FieldView, type View, pickKinds } from "./protocol.js";
import { type Step, doubtOf, sceneOf, opened, proposed } from "./steps.js";
import { checkedIndex, stepAfter } from "./transition.js";

export interface SessionOptions {
  /** What to start from. The default is the main list of the first page. */
  readonly grammar?: Grammar | undefined;
  /** Whether that grammar holds edits by hand. The default is whether it has comments. */
  readonly edited?: boolean | undefined;
  /** Renames or leaves out the fields of that proposal. */
  readonly adapt?: ((proposed: Example) => Example) | undefined;
}

/** The labelling page without its page: what the user has said, what follows from it, and the way back. */
export class LabelSession {
  readonly #sources: Page[] = [];
  readonly #pages: SamplePage[] = [];
  #shown = 0;
  #steps: Step[];
  #at = 0;
  #edited: boolean;

  constructor(pages: readonly Page[], { grammar, edited, adapt }: SessionOptions = {}) {
    if (pages.length === 0) throw new PagegramError("bad-usage", "There is no page to label. Give at least one.");
    for (const page of pages) this.addPage(page);
    this.#shown = 0;
    this.#edited = edited ?? grammar?.comments !== undefined;
    this.#steps = [grammar ? opened(grammar) : proposed(this.page, adapt)];
  }

  get page(): SamplePage {
    return this.#pages[this.#shown]!;
  }

  get source(): Page {
    return this.#sources[this.#shown]!;
  }

  /** The rules as they stand. */
  get rules(): Grammar | null {
    return this.#step.grammar;
  }

  /** By the attribute of an ontology that each fills. */
  get queries(): ReadonlyMap<string, string> {
    return this.#step.queries;
  }

  get #step(): Step {
    return this.#steps[this.#at]!;
  }

  /** Shows another page of the site. It is not learned from until something is corrected on it. */
  addPage(page: Page): void {
    checkLearnable([page]);
    // Doubts go by a page's name.
    const isTaken = this.#pages.some(({ name }) => name === page.name);
    this.#pages.push(new SamplePage(page.html, isTaken ? `${page.name} (${this.#pages.length + 1})` : page.name));
    this.#shown = this.#sources.push(page) - 1;
  }

  /** Throws a `PagegramError`, and changes nothing, if no grammar honours the action. */
  async act(action: Action): Promise<void> {
    switch (action.type) {
      case "show":
        this.#shown = checkedIndex(action.page, this.#pages.length, "page");
        return;
      case "undo":
        this.#at = Math.max(0, this.#at - 1);
        return;
      case "redo":
        this.#at = Math.min(this.#steps.length - 1, this.#at + 1);
        return;
      default: {
        const step = await stepAfter(this.#step, this.page, action);
        this.#steps = [...this.#steps.slice(0, this.#at + 1), step];
        this.#at++;
        if (action.type === "open") this.#edited ||= !isSealed(action.text);
      }
    }
  }

  async view(): Promise<View> {
    const { grammar, origin } = this.#step;
    const scene = await sceneOf(this.#step, this.page);
    return {
      pages: this.#pages.map(({ name }) => name),
      page: this.#shown,
      origin,
      fields: scene.labels.fields.map(({ name, list }) => fieldView(scene, name, list)),
      rows: scene.rows,
      problems: grammar ? await problemsOf(grammar, this.page) : [],
      doubt: doubtOf(this.#step, this.page) ?? null,
      grammar,
      canUndo: this.#at > 0,
      canRedo: this.#at < this.#steps.length - 1,
    };
  }

  /** The grammar to keep, with a drift baseline of the pages that it was learned from. */
  async grammar(): Promise<Grammar> {
    const { grammar, labels } = this.#step;
    if (!grammar) throw new PagegramError("bad-usage", "There is no field yet. Click a value in the page.");
    const pages = new Set(labels.marks.map(({ page }) => page));
    return grammar.baseline ? grammar : profiled(grammar, pages.size > 0 ? [...pages] : [this.page]);
  }

  /** That grammar as Save writes it. */
  async grammarText(): Promise<string> {
    return sealedGrammar(printGrammar(await this.grammar()), this.#edited);
  }
}

function fieldView(scene: Scene, name: string, isList: boolean): FieldView {
  const found = specimenOf(scene, name)?.found;
  if (!found) return { name, isList, kind: "text", kinds: [] };
  const kinds = pickKinds.filter((kind) => pick(scene.page, found, kind));
  return { name, isList, kind: kindOf(scene.page, found), kinds };
}

async function problemsOf(grammar: Grammar, page: SamplePage): Promise<Problem[]> {
  if (grammar.kind === "general") return readPage(page, grammar).problems;
  return (await load(grammar)).read(page.outline.stream.html).problems;
}
