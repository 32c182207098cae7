import { type AttributeView, type FieldView, type Row, pickKinds } from "../protocol.js";
import type { Client } from "./client.js";
import { colourOf } from "./paint.js";
import type { Select, Selection } from "./selection.js";
import type { Sheet } from "./sheet.js";

interface Props {
  readonly act: Client["act"];
  readonly select: Select;
  readonly selection: Selection;
}

interface ChipsProps {
  readonly sheet: Sheet;
  readonly chosen: string | undefined;
  readonly choose: (name: string | undefined) => void;
}

export function Chips({ sheet: { columns, records }, chosen, choose }: ChipsProps) {
  return (
    <div class="chips" role="group" aria-label="Fields">
      {columns.map(({ name, found, isWanted }, index) => {
        const count = records.filter(({ values }) => values[name]?.length).length;
        return (
          <button
            key={name}
            class={`chip ${colourOf(index)} ${count + found.length === 0 ? "unfilled" : ""}`}
            aria-pressed={name === chosen}
            onClick={() => choose(name === chosen ? undefined : name)}
          >
            {name} <small>{isWanted ? "needed" : count}</small>
          </button>
        );
      })}
    </div>
  );
}

function Kinds({ act, field: { name, kind, kinds } }: { act: Client["act"]; field: FieldView }) {
  return (
    <span class="segments">
      {pickKinds.map((one) => (
        <button
          aria-pressed={one === kind}
          disabled={!kinds.includes(one)}
          onClick={() => one !== kind && void act({ type: "retake", field: name, kind: one })}
        >
          {one}
        </button>
      ))}
    </span>
  );
}

function AimButton({ select, selection, aim, label }: Omit<Props, "act"> & { aim: Selection["aim"]; label: string }) {
  const isOn = selection.aim === aim;
  return (
    <button aria-pressed={isOn} onClick={() => select({ field: selection.field, aim: isOn ? undefined : aim })}>
      {label}
    </button>
  );
}

export function FieldEditor({ act, field, ...aiming }: Props & { field: FieldView }) {
  const { name, isList } = field;
  const rename = async (to: string): Promise<void> => {
    if (await act({ type: "rename", field: name, name: to })) aiming.select({ field: to.trim() });
  };
  return (
    <div class="editor" role="group" aria-label={`The field ${name}`}>
      <input
        key={name}
        aria-label="Name"
        size={10}
        defaultValue={name}
        onChange={({ currentTarget }) => void rename(currentTarget.value)}
      />
      <Kinds act={act} field={field} />
      <label class="switch">
        <input
          type="checkbox"
          checked={isList}
          onChange={() => void act({ type: "count", field: name, isList: !isList })}
        />
        Several
      </label>
      <span class="gap" />
      <AimButton {...aiming} aim="correct" label="Add missed" />
      <button onClick={() => void act({ type: "remove", field: name })}>Remove</button>
    </div>
  );
}

export function AttributeEditor({
  act,
  attribute,
  field,
  ...aiming
}: Props & { attribute: AttributeView; field?: FieldView }) {
  const { name, type, isList, query } = attribute;
  const remove = () => act(field ? { type: "remove", field: field.name } : { type: "query", name, text: "" });
  return (
    <div class="editor" role="group" aria-label={`The attribute ${name}`}>
      <code>{isList ? `${type}[]` : type}</code>
      <span class="segments">
        <AimButton {...aiming} aim="fill" label="By click" />
        <AimButton {...aiming} aim="query" label="By query" />
      </span>
      {field && <Kinds act={act} field={field} />}
      <span class="gap" />
      {field && <AimButton {...aiming} aim="correct" label="Add missed" />}
      <button disabled={!field && query === null} onClick={() => void remove()}>
        Remove
      </button>
    </div>
  );
}

export function CellEditor({ act, select, selection, field, row }: Props & { field: FieldView; row: Row }) {
  const text = row.cells[field.name]!.map(({ value }) => value).join(" | ");
  const set = async (typed: string): Promise<void> => {
    const values = field.isList ? typed.split("|") : [typed];
    if (await act({ type: "type", field: field.name, row: selection.row!, values })) select();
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
        key={`${selection.row} ${field.name}`}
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
