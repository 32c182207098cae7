import { readPage } from "../../templates/builder.js";
import type { Problem } from "../../templates/result-types.js";
import { load } from "../compile.js";
import { profiled } from "../drift/profile.js";
import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import type { Grammar } from "../grammar/grammar.js";
import { parseGrammar } from "../grammar/parse.js";
import type { Doubt } from "../induce/generalise/doubts.js";
import { SamplePage } from "../induce/sample-page.js";
import type { Page } from "../io/read.js";
import {
  type Scene,
  type WantedField,
  addField,
  answer,
  pointAt,
  recount,
  reject,
  retake,
  specimenOf,
} from "./edits.js";
import { withCell } from "./labels.js";
import { locate } from "./locate.js";
import { kindOf, pick, pickKinds } from "./picks.js";
import type { Action, FieldView, Row, View } from "./protocol.js";
import { type Step, emptyStep, opened, proposed, relearned, withFieldRenamed } from "./steps.js";

/** In characters. The learner needs about a hundred bytes for each, and a browser more. */
export const MAX_PAGE_LENGTH = 20_000_000;

/** The labelling page without its page: what the user has said, what follows from it, and the way back. */
export class LabelSession {
  readonly #sources: Page[] = [];
  readonly #pages: SamplePage[] = [];
  #shown = 0;
  #steps: Step[] = [emptyStep];
  #at = 0;

  /** It starts from the grammar, or else from the main list of the first page. */
  constructor(pages: readonly Page[], start?: Grammar | "empty") {
    if (pages.length === 0) throw new PagegramError("bad-usage", "There is no page to label. Give at least one.");
    for (const page of pages) this.addPage(page);
    this.#shown = 0;
    if (start !== "empty") this.#steps = [start ? opened(start) : proposed(this.#pages[0]!)];
  }

  get page(): SamplePage {
    return this.#pages[this.#shown]!;
  }

  get source(): Page {
    return this.#sources[this.#shown]!;
  }

  /** The rules as they stand. It is the same object for as long as they do not change. */
  get rules(): Grammar | null {
    return this.#step.grammar;
  }

  get #step(): Step {
    return this.#steps[this.#at]!;
  }

  /** Shows another page of the site. It is not learned from until something is corrected on it. */
  addPage(page: Page): void {
    if (page.html.length > MAX_PAGE_LENGTH) {
      throw new PagegramError(
        "page-too-large",
        `${page.name} has more than ${MAX_PAGE_LENGTH} characters. Label a shorter page of the site.`,
      );
    }
    // Doubts go by a page's name.
    const isTaken = this.#pages.some(({ name }) => name === page.name);
    this.#pages.push(new SamplePage(page.html, isTaken ? `${page.name} (${this.#pages.length + 1})` : page.name));
    this.#shown = this.#sources.push(page) - 1;
  }

  /** Throws a `PagegramError`, and changes nothing, if no grammar honours the action. */
  async act(action: Action, wanted?: WantedField): Promise<void> {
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
        const step = await this.#stepAfter(action, wanted);
        this.#steps = [...this.#steps.slice(0, this.#at + 1), step];
        this.#at++;
      }
    }
  }

  async view(): Promise<View> {
    const { grammar, origin } = this.#step;
    const scene = await this.#scene();
    return {
      pages: this.#pages.map(({ name }) => name),
      page: this.#shown,
      origin,
      fields: scene.labels.fields.map(({ name, list }) => fieldView(scene, name, list)),
      rows: scene.rows,
      problems: grammar ? await problemsOf(grammar, this.page) : [],
      doubt: this.#doubt() ?? null,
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

  #doubt(): Doubt | undefined {
    return this.#step.doubts.find(({ page }) => page === this.page.name);
  }

  async #scene(): Promise<Scene> {
    const { grammar, labels } = this.#step;
    return { labels, page: this.page, rows: grammar ? await locate(grammar, this.page) : [] };
  }

  async #stepAfter(action: Action, wanted?: WantedField): Promise<Step> {
    const step = this.#step;
    const scene = await this.#scene();
    const { labels, page, rows } = scene;
    const rowAt = (index: number): Row => rows[checkedIndex(index, rows.length, "row")]!;
    if ("element" in action && !page.isElement(checkedIndex(action.element, page.whole.end, "element")))
      throw stale("element");
    if ("field" in action && !labels.fields.some(({ name }) => name === action.field)) throw stale("field");
    switch (action.type) {
      case "pick":
        return relearned(step, scene, addField(scene, action, wanted));
      case "point": {
        const row = action.row === undefined ? undefined : rowAt(action.row);
        return relearned(step, scene, pointAt(scene, action.field, action, row));
      }
      case "type": {
        const values = action.values.filter((value) => value.trim() !== "").map((value) => ({ value: value.trim() }));
        return relearned(step, scene, [withCell(labels, page, rowAt(action.row), action.field, values)]);
      }
      case "retake":
        return relearned(step, scene, retake(scene, action.field, action.kind));
      case "count":
        return relearned(step, scene, recount(scene, action.field, action.isList));
      case "reject": {
        const row = rowAt(action.row);
        return relearned(step, { ...scene, rows: rows.filter((one) => one !== row) }, reject(scene, row));
      }
      case "answer": {
        const doubt = this.#doubt();
        if (!doubt) throw stale("doubt");
        const settled = relearned(step, scene, answer(scene, doubt, action.isRight));
        return { ...settled, doubts: settled.doubts.filter((one) => quote(one.record) !== quote(doubt.record)) };
      }
      case "rename":
        return withFieldRenamed(step, scene, action.field, action.name.trim());
      case "remove":
        return withFieldRenamed(step, scene, action.field, undefined);
      case "open":
        return opened(parseGrammar(action.text, action.name));
      case "clear":
        return emptyStep;
      default:
        throw stale("action");
    }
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

function checkedIndex(index: number, length: number, what: string): number {
  if (Number.isInteger(index) && index >= 0 && index < length) return index;
  throw stale(what);
}

function stale(what: string): PagegramError {
  return new PagegramError("bad-usage", `There is no such ${what}. Reload the labelling page.`);
}
