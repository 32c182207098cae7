import type { Values } from "../../../templates/results.js";
import type { View } from "../protocol.js";
import type { Client } from "./client.js";

const shown = (value: Values[string] | undefined): string => [value ?? []].flat().join(", ") || "nothing";

/** The learner's gravest doubt. */
export function Question({ doubt, act }: { doubt: NonNullable<View["doubt"]>; act: Client["act"] }) {
  const reply = (isRight: boolean, label: string) => (
    <button title={label} onClick={() => void act({ type: "answer", isRight })}>
      {label}
    </button>
  );
  if (doubt.kind === "item") {
    return (
      <div class="question" role="group" aria-label="Question">
        <p>
          <b>Is this an item?</b> {doubt.text}
        </p>
        {reply(doubt.included, "Yes")}
        {reply(!doubt.included, "No")}
      </div>
    );
  }
  const { record, field, rival } = doubt;
  const [, other] = Object.entries(record).find(([name, value]) => name !== field && value?.length) ?? [];
  return (
    <div class="question" role="group" aria-label="Question">
      <p>
        <b>Which is the right {field}?</b> {other}
      </p>
      {reply(true, shown(record[field]))}
      {reply(false, shown(rival))}
    </div>
  );
}
