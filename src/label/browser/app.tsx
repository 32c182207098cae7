import { render } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Found, Pointed, Screen } from "../protocol.js";
import { type Client, useClient } from "./client.js";
import { AttributeEditor, CellEditor, Chips, FieldEditor } from "./fields.js";
import { QueryEditor } from "./query.js";
import { Question } from "./question.js";
import { Results } from "./results.js";
import { type Select, type Selection, hintFor, resolve } from "./selection.js";
import { sheetOf } from "./sheet.js";
import { Stage } from "./stage.js";
import { Toolbar } from "./toolbar.js";

function App() {
  const client = useClient();
  return client.screen ? <Workspace client={client} screen={client.screen} /> : <p role="alert">{client.fault}</p>;
}

function Workspace({ client, screen }: { client: Client; screen: Screen }) {
  const { act, post, fault, isBusy } = client;
  const { mapping, doubt, problems } = screen;
  const [isStyled, setStyled] = useState(false);
  const [chosen, setChosen] = useState<Selection>();
  const [pointed, setPointed] = useState<number>();
  const [previewed, setPreviewed] = useState<readonly Found[]>([]);
  const { selection, field, attribute, row } = resolve(screen, chosen);
  const isQuerying = selection?.aim === "query";
  const sheet = useMemo(() => sheetOf(screen), [screen]);
  const lit = useMemo(
    () => sheet.columns.map(({ name, found }) => (isQuerying && name === selection.field ? previewed : found)),
    [sheet, previewed],
  );

  const select: Select = (next) => {
    setChosen(next);
    setPointed(undefined);
  };
  const choose = (name: string | undefined, inRow?: number): void => {
    const wanted = mapping?.attributes.find((one) => one.name === name);
    if (name === undefined) select();
    else if (wanted && wanted.field === null) select({ field: name, aim: wanted.query === null ? "fill" : "query" });
    else select(inRow === undefined ? { field: name } : { field: name, row: inRow, aim: "correct" });
  };
  const onPoint = async (at: Pointed): Promise<void> => {
    if (isQuerying) setPointed(at.element);
    else if (selection?.aim === "correct") {
      if (await act({ type: "point", field: field!.name, row: selection.row, ...at })) select();
    } else if (selection?.aim === "fill") {
      const { name, isList, kinds } = attribute!;
      if (await act({ type: "fill", name, isList, kinds, ...at })) select({ field: name });
    } else if (!mapping) {
      const next = await act({ type: "pick", ...at });
      if (next) select({ field: next.fields.at(-1)!.name });
    }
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

  const editing = selection && { act, select, selection };
  const faults = [fault, mapping?.fault, ...problems.map(({ message, code }) => `${message} [${code}]`)];
  return (
    <div class="workspace" aria-busy={isBusy}>
      <Toolbar client={client} screen={screen} isStyled={isStyled} setStyled={setStyled} />
      <Stage
        view={screen}
        lit={lit}
        isStyled={isStyled}
        current={row}
        verb={selection?.aim ? `set ${selection.field}` : mapping ? "choose an attribute first" : "new field"}
        onPoint={(at) => void onPoint(at)}
        onKey={onKey}
      />
      <aside>
        <div class="controls">
          <div class="hint">
            <p role="status">{hintFor(screen, selection)}</p>
            {sheet.records.length + screen.fields.length > 0 && (
              <button onClick={() => void act({ type: "clear" })}>Start empty</button>
            )}
          </div>
          <Chips sheet={sheet} chosen={row ? undefined : selection?.field} choose={choose} />
          {editing &&
            (row ? (
              <CellEditor {...editing} field={field!} row={row} />
            ) : attribute ? (
              <AttributeEditor {...editing} attribute={attribute} field={field} />
            ) : (
              <FieldEditor {...editing} field={field!} />
            ))}
          {faults.map(
            (message) =>
              message && (
                <p class="fault" role="alert">
                  {message}
                </p>
              ),
          )}
          {doubt && !isQuerying && <Question doubt={doubt} act={act} />}
        </div>
        {isQuerying ? (
          <QueryEditor
            key={selection.field}
            attribute={attribute!}
            page={screen.page}
            pointed={pointed}
            act={act}
            select={select}
            onFound={setPreviewed}
          />
        ) : (
          <Results
            screen={screen}
            sheet={sheet}
            selection={selection}
            onCell={choose}
            onReject={(at) => void act({ type: "reject", row: at }).then(() => select())}
          />
        )}
      </aside>
    </div>
  );
}

render(<App />, document.body);
