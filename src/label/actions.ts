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
const isKind: Test = (value) => pickKinds.some((kind) => kind === value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const pointed = { element: Number.isInteger, selection: optional(isText) };

const forms: Record<Action["type"], Record<string, Test>> = {
  pick: pointed,
  fill: { ...pointed, name: isText, isList: isFlag, kinds: listOf(isKind) },
  query: { name: isText, text: isText },
  point: { ...pointed, field: isText, row: optional(Number.isInteger) },
  type: { field: isText, row: Number.isInteger, values: listOf(isText) },
  retake: { field: isText, kind: isKind },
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
