import { useState } from "preact/hooks";
import type { View } from "../protocol.js";
import type { Client } from "./client.js";
import { colourOf } from "./paint.js";
import type { Select, Selection } from "./selection.js";

/** More rows at once would slow every click. */
const ROWS_AT_ONCE = 200;

interface Props {
  readonly view: View;
  readonly act: Client["act"];
  readonly selection: Selection | undefined;
  readonly select: Select;
}

/** The table is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  const move = { ArrowDown: [1, 0], ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowLeft: [0, -1] }[event.key];
  const cell = (event.target as Element).closest("td");
  if (!move || !cell) return;
  event.preventDefault();
  const row = cell.closest("table")!.rows[cell.closest("tr")!.rowIndex + move[0]!];
  row?.cells[cell.cellIndex + move[1]!]?.querySelector("button")?.focus();
}

export function Records({ view: { fields, rows }, act, selection, select }: Props) {
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  return (
    <>
      <table onKeyDown={moveFocus}>
        <thead>
          <tr>
            <th aria-label="Item" />
            {fields.map(({ name }, index) => (
              <th class={colourOf(index)}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit).map(({ cells }, row) => (
            <tr>
              <td>
                <button
                  class="reject"
                  tabIndex={row === 0 ? 0 : -1}
                  title="This is no item"
                  aria-label={`Reject item ${row + 1}`}
                  onClick={() => void act({ type: "reject", row }).then(() => select())}
                >
                  {row + 1}
                </button>
              </td>
              {fields.map(({ name }) => {
                const text = (cells[name] ?? []).map(({ value }) => value).join(" | ");
                const isChosen = selection?.row === row && selection.field === name;
                const choose = ({ detail }: MouseEvent): void => {
                  select(isChosen ? undefined : { field: name, row, isArmed: true });
                  const isByKey = detail === 0;
                  if (isByKey) requestAnimationFrame(() => document.getElementById("cell")?.focus());
                };
                return (
                  <td>
                    <button
                      class={text ? "" : "none"}
                      tabIndex={-1}
                      title={text}
                      aria-pressed={isChosen}
                      onClick={choose}
                    >
                      {text || "none"}
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > limit && (
        <button class="more" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more of the {rows.length}
        </button>
      )}
    </>
  );
}
