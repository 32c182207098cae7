import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import { parseGrammar } from "../grammar/parse.js";
import type { SamplePage } from "../induce/sample-page.js";
import { addField, answer, fillField, pointAt, recount, reject, retake } from "./edits.js";
import { withCell } from "./labels.js";
import type { Action, Row } from "./protocol.js";
import { type Step, doubtOf, emptyStep, opened, relearned, sceneOf, withFieldRenamed } from "./steps.js";

/** The state of the work after an action on a page. */
export async function stepAfter(before: Step, page: SamplePage, action: Action): Promise<Step> {
  const corrected = correctedField(before, page, action);
  const step = { ...before, untouched: before.untouched.filter((name) => name !== corrected) };
  const scene = await sceneOf(step, page);
  const { labels, rows } = scene;
  const rowAt = (index: number): Row => rows[checkedIndex(index, rows.length, "row")]!;
  const isField = (wanted: string): boolean => labels.fields.some(({ name }) => name === wanted);
  const otherQueries = (name: string) => new Map([...step.queries].filter(([other]) => other !== name));
  if ("element" in action) checkedIndex(action.element, page.whole.end, "element");
  if ("field" in action && !isField(action.field)) throw stale("field");
  switch (action.type) {
    case "pick":
      return relearned(step, scene, addField(scene, action));
    case "fill": {
      const filled = { ...relearned(step, scene, fillField(scene, action)), queries: otherQueries(action.name) };
      return action.isList ? stepAfter(filled, page, { type: "count", field: action.name, isList: true }) : filled;
    }
    case "query": {
      const { name, text } = action;
      if (text.trim() === "") return { ...step, queries: otherQueries(name) };
      const without = isField(name) ? withFieldRenamed(step, scene, name, undefined) : step;
      return { ...without, queries: otherQueries(name).set(name, text.trim()) };
    }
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
      const doubt = doubtOf(step, page);
      if (!doubt) throw stale("doubt");
      const settled = relearned(step, scene, answer(scene, doubt, action.isRight));
      return {
        ...settled,
        doubts: settled.doubts.filter((one) => quote({ ...one, chance: 0 }) !== quote({ ...doubt, chance: 0 })),
      };
    }
    case "rename":
      return withFieldRenamed(step, scene, action.field, action.name.trim());
    case "remove":
      return withFieldRenamed(step, scene, action.field, undefined);
    case "open":
      return { ...opened(parseGrammar(action.text, action.name)), queries: step.queries };
    case "clear":
      return emptyStep;
    default:
      throw stale("action");
  }
}

function correctedField(step: Step, page: SamplePage, action: Action): string | undefined {
  if (action.type === "fill") return action.name;
  const doubt = action.type === "answer" ? doubtOf(step, page) : undefined;
  if (doubt?.kind === "value") return doubt.field;
  return "field" in action && action.type !== "rename" ? action.field : undefined;
}

export function checkedIndex(index: number, length: number, what: string): number {
  if (Number.isInteger(index) && index >= 0 && index < length) return index;
  throw stale(what);
}

function stale(what: string): PagegramError {
  return new PagegramError("bad-usage", `There is no such ${what}. Reload the labelling page.`);
}
