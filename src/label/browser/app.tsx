import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { printGrammar } from "../../grammar/print.js";
import type { Pointed, Screen } from "../protocol.js";
import { type Client, useClient } from "./client.js";
import { Diagram } from "./diagram.js";
import { CellEditor, FieldEditor, Fields } from "./fields.js";
import { Question } from "./question.js";
import { Records } from "./records.js";
import type { Select, Selection } from "./selection.js";
import { Stage } from "./stage.js";
import { Tabs } from "./tabs.js";
import { Toolbar } from "./toolbar.js";

function App() {
  const client = useClient();
  return client.screen ? <Workspace client={client} screen={client.screen} /> : <p role="alert">{client.fault}</p>;
}

function Workspace({ client, screen }: { client: Client; screen: Screen }) {
  const { act, post, fault, isBusy } = client;
  const { fields, rows, grammar, doubt, problems } = screen;
  const [isStyled, setStyled] = useState(false);
  const [chosen, setChosen] = useState<Selection>();
  const select: Select = (selection) => setChosen(selection);
  const field = fields.find(({ name }) => name === chosen?.field);
  const row = chosen?.row === undefined ? undefined : rows[chosen.row];
  const selection = field && (row || chosen?.row === undefined) ? chosen : undefined;

  const onPoint = async (pointed: Pointed): Promise<void> => {
    if (selection?.isArmed) {
      if (await act({ type: "point", field: selection.field, row: selection.row, ...pointed })) select();
      return;
    }
    const next = await act({ type: "pick", ...pointed });
    if (next) select({ field: next.fields.at(-1)!.name });
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === "Escape") select();
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const isTyping = (event.target as Element).matches?.("input:not([type=checkbox])");
    if (key === "s") void post("save");
    else if (key === "z" && !isTyping) void act({ type: event.shiftKey ? "redo" : "undo" });
    else return;
    event.preventDefault();
  };
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  useEffect(() => select(), [screen.page]);

  const verb = selection?.isArmed ? `set ${selection.field}` : "new field";
  return (
    <div class="workspace" aria-busy={isBusy}>
      <Toolbar client={client} screen={screen} isStyled={isStyled} setStyled={setStyled} />
      <Stage
        view={screen}
        isStyled={isStyled}
        current={selection && row}
        verb={verb}
        onPoint={(at) => void onPoint(at)}
        onKey={onKey}
      />
      <aside>
        <div class="controls">
          <div class="hint">
            <p role="status">{hintFor(screen, selection)}</p>
            {fields.length > 0 && <button onClick={() => void act({ type: "clear" })}>Start empty</button>}
          </div>
          <Fields view={screen} selection={selection} select={select} />
          {selection && field && row && (
            <CellEditor act={act} select={select} field={field} row={row} index={selection.row!} />
          )}
          {selection && field && !row && (
            <FieldEditor act={act} select={select} field={field} isArmed={selection.isArmed === true} />
          )}
          {fault && (
            <p class="fault" role="alert">
              {fault}
            </p>
          )}
          {problems.map(({ message, code }) => (
            <p class="fault">
              {message} [{code}]
            </p>
          ))}
          {doubt && <Question doubt={doubt} act={act} />}
        </div>
        {grammar ? (
          <Tabs
            note={`${rows.length} ${rows.length === 1 ? "item" : "items"}`}
            panels={{
              Records: <Records view={screen} act={act} selection={selection} select={select} />,
              Grammar: <pre tabIndex={0}>{printGrammar(grammar)}</pre>,
              Diagram: <Diagram grammar={grammar} />,
            }}
          />
        ) : (
          <p class="nothing">The records and the grammar will show here.</p>
        )}
      </aside>
    </div>
  );
}

function hintFor({ fields, origin }: Screen, selection: Selection | undefined): string {
  if (selection?.row !== undefined)
    return `Click the right ${selection.field} of item ${selection.row + 1} in the page, or type it.`;
  if (selection?.isArmed) return `Click the ${selection.field} of an item that was missed.`;
  if (fields.length === 0) return "Click a value of one item, such as its title. Select text to take part of one.";
  return {
    proposed: "This looks like the main list. Click a value to add a field, or a cell to fix it.",
    opened: "This is what the grammar matches. A correction learns its rules again.",
    labelled: "Click a value to add a field, or a cell to fix it.",
  }[origin];
}

render(<App />, document.body);
