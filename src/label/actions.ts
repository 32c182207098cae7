import { PagegramError } from "../errors.js";
import { pickKinds } from "./picks.js";
import type { Action } from "./protocol.js";

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isFlag: Test = (value) => typeof value === "boolean";
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const pointed = { element: Number.isInteger, selection: optional(isText) };

const forms: Record<Action["type"], Record<string, Test>> = {
  pick: pointed,
  point: { ...pointed, field: isText, row: optional(Number.isInteger) },
  type: { field: isText, row: Number.isInteger, values: (value) => Array.isArray(value) && value.every(isText) },
  retake: { field: isText, kind: (value) => pickKinds.some((kind) => kind === value) },
  count: { field: isText, isList: isFlag },
  rename: { field: isText, name: isText },
  remove: { field: isText },
  reject: { row: Number.isInteger },
  answer: { isRight: isFlag },
  open: { name: isText, text: isText },
  show: { page: Number.isInteger },
  clear: {},
  undo: {},
  redo: {},
};

/** Checks that the body of a request is an action. */
export function asAction(data: unknown): Action {
  const given = Object(data) as Record<string, unknown>;
  const [, form] = Object.entries(forms).find(([type]) => type === given.type) ?? [];
  if (form && Object.entries(form).every(([key, test]) => test(given[key]))) return data as Action;
  throw new PagegramError("bad-usage", "That is no action. Reload the labelling page.");
}
