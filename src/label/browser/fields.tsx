import type { FieldView, Row, View } from "../protocol.js";
import type { Client } from "./client.js";
import { colourOf } from "./paint.js";
import type { Select, Selection } from "./selection.js";

interface Props {
  readonly act: Client["act"];
  readonly select: Select;
}

export function Fields({ view, selection, select }: { view: View; selection: Selection | undefined; select: Select }) {
  return (
    <div class="chips" role="group" aria-label="Fields">
      {view.fields.map(({ name }, index) => {
        const isChosen = selection?.field === name && selection.row === undefined;
        return (
          <button
            key={name}
            class={`chip ${colourOf(index)}`}
            aria-pressed={isChosen}
            onClick={() => select(isChosen ? undefined : { field: name })}
          >
            {name} <small>{view.rows.filter(({ cells }) => cells[name]?.length).length}</small>
          </button>
        );
      })}
    </div>
  );
}

export function FieldEditor({ act, select, field, isArmed }: Props & { field: FieldView; isArmed: boolean }) {
  const { name, kind, kinds, isList } = field;
  const rename = async (to: string): Promise<void> => {
    if (await act({ type: "rename", field: name, name: to })) select({ field: to.trim() });
  };
  return (
    <div class="editor" role="group" aria-label={`The field ${name}`}>
      <input
        key={name}
        aria-label="Name"
        size={12}
        defaultValue={name}
        onChange={({ currentTarget }) => void rename(currentTarget.value)}
      />
      <span class="segments">
        {(["text", "link", "image"] as const).map((one) => (
          <button
            aria-pressed={one === kind}
            disabled={!kinds.includes(one)}
            onClick={() => one !== kind && void act({ type: "retake", field: name, kind: one })}
          >
            {one}
          </button>
        ))}
      </span>
      <label class="switch">
        <input
          type="checkbox"
          checked={isList}
          onChange={() => void act({ type: "count", field: name, isList: !isList })}
        />
        Several
      </label>
      <span class="gap" />
      <button aria-pressed={isArmed} onClick={() => select({ field: name, isArmed: !isArmed })}>
        Add a missed one
      </button>
      <button onClick={() => void act({ type: "remove", field: name })}>Remove</button>
    </div>
  );
}

export function CellEditor({ act, select, field, row, index }: Props & { field: FieldView; row: Row; index: number }) {
  const text = (row.cells[field.name] ?? []).map(({ value }) => value).join(" | ");
  const set = async (typed: string): Promise<void> => {
    const values = field.isList ? typed.split("|") : [typed];
    if (await act({ type: "type", field: field.name, row: index, values })) select();
  };
  return (
    <form
      class="editor"
      onSubmit={(event) => {
        event.preventDefault();
        void set(event.currentTarget.querySelector("input")!.value);
      }}
    >
      <input
        key={`${index} ${field.name}`}
        id="cell"
        class="gap"
        aria-label={`The right ${field.name}`}
        defaultValue={text}
        placeholder={field.isList ? "one | another" : "as the page shows it"}
      />
      <button>Set</button>
      <button type="button" onClick={() => void set("")}>
        It has none
      </button>
    </form>
  );
}
