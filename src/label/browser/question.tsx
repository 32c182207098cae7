import type { Values } from "../../../templates/results.js";
import type { View } from "../protocol.js";
import type { Client } from "./client.js";

const shown = (value: Values[string] | undefined): string => [value ?? []].flat().join(", ") || "nothing";

/** A button has room for about twice this many characters. */
const CONTEXT_LENGTH = 16;

/** A text from shortly before where it parts from another. */
function contrasted(text: string, other: string): string {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  return same > 2 * CONTEXT_LENGTH ? `…${text.slice(same - CONTEXT_LENGTH)}` : text;
}

/** The learner's gravest doubt. */
export function Question({ doubt, act }: { doubt: NonNullable<View["doubt"]>; act: Client["act"] }) {
  const reply = (isRight: boolean, label: string) => (
    <button title={label} onClick={({ detail }) => detail < 2 && void act({ type: "answer", isRight })}>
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
      {reply(true, contrasted(shown(record[field]), shown(rival)))}
      {reply(false, contrasted(shown(rival), shown(record[field])))}
    </div>
  );
}
