import { Ajv, type SomeJTDSchemaType } from "ajv/dist/jtd.js";
import { PagegramError } from "../errors.js";
import { type Action, pickKinds } from "./protocol.js";

const [text, flag, index] = [{ type: "string" }, { type: "boolean" }, { type: "uint32" }] as const;
const kind = { enum: [...pickKinds] };

const mapping = {
  pick: { properties: { element: index }, optionalProperties: { selection: text } },
  fill: {
    properties: { element: index, name: text, isList: flag, kinds: { elements: kind } },
    optionalProperties: { selection: text },
  },
  query: { properties: { name: text, text } },
  point: { properties: { element: index, field: text }, optionalProperties: { selection: text, row: index } },
  type: { properties: { field: text, row: index, values: { elements: text } } },
  retake: { properties: { field: text, kind } },
  count: { properties: { field: text, isList: flag } },
  rename: { properties: { field: text, name: text } },
  remove: { properties: { field: text } },
  reject: { properties: { row: index } },
  answer: { properties: { isRight: flag } },
  open: { properties: { name: text, text } },
  show: { properties: { page: index } },
  clear: { properties: {} },
  undo: { properties: {} },
  redo: { properties: {} },
} satisfies Record<Action["type"], SomeJTDSchemaType>;

const isAction = new Ajv().compile<Action>({ discriminator: "type", mapping });

/** Checks that the body of a request is an action. */
export function asAction(data: unknown): Action {
  if (isAction(data)) return data;
  throw new PagegramError("bad-usage", "That is no action. Reload the labelling page.");
}
