import { addCutValues } from "../../../templates/cuts.js";
import type { Cut } from "../../../templates/rules.js";
import type { Scalar } from "../model/model.js";
import type { Transform } from "./description.js";

/** What becomes of one value: none, one or several. */
export type Transformer = (value: Scalar) => Scalar[];

export function transformer(transforms: readonly Transform[]): Transformer {
  const steps = transforms.map(stepOf);
  return (value) =>
    steps.reduce((values, step) => values.flatMap((one) => step(String(one))).filter((one) => one !== ""), [value]);
}

function stepOf(transform: Transform): (text: string) => Scalar[] {
  if (transform === "lower") return (text) => [text.toLowerCase()];
  if (transform === "upper") return (text) => [text.toUpperCase()];
  if (transform === "decoded") return cutting({ kind: "decoded" });
  if ("map" in transform) {
    const values = new Map(Object.entries(transform.map));
    return (text) => (values.has(text) ? [values.get(text) ?? ""] : [text]);
  }
  if ("replace" in transform) {
    const pairs = Object.entries(transform.replace);
    return (text) => [pairs.reduce((result, [old, fresh]) => result.split(old).join(fresh), text).trim()];
  }
  const [kind, pattern] = Object.entries(transform)[0]!;
  return cutting({ kind, pattern } as Cut);
}

/** The cuts are those of a grammar. */
function cutting(cut: Cut): (text: string) => string[] {
  return (text) => {
    const values: string[] = [];
    addCutValues(text, [cut], values);
    return values;
  };
}
