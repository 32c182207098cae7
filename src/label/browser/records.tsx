import { useState } from "preact/hooks";
import { colourOf } from "./paint.js";
import type { Selection } from "./selection.js";
import type { Sheet } from "./sheet.js";

/** More rows at once would slow every click. */
const ROWS_AT_ONCE = 200;

interface Props {
  readonly sheet: Sheet;
  readonly selection: Selection | undefined;
  readonly onCell: (column: string, row: number) => void;
  /** Records that queries alone give cannot be rejected. */
  readonly onReject: ((row: number) => void) | undefined;
}

/** The table is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  const move = { ArrowDown: [1, 0], ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowLeft: [0, -1] }[event.key];
  const cell = (event.target as Element).closest("td");
  if (!move || !cell) return;
  event.preventDefault();
  const rows = [...cell.closest("table")!.querySelectorAll<HTMLTableRowElement>("tr.record")];
  const row = rows[rows.indexOf(cell.closest("tr")!) + move[0]!];
  row?.cells[cell.cellIndex + move[1]!]?.querySelector("button")?.focus();
}

export function Records({ sheet: { columns, records }, selection, onCell, onReject }: Props) {
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const choose = (column: string, row: number, { detail }: MouseEvent): void => {
    onCell(column, row);
    const isByKey = detail === 0;
    if (isByKey) requestAnimationFrame(() => document.getElementById("cell")?.focus());
  };
  return (
    <>
      <table onKeyDown={moveFocus}>
        <thead>
          <tr>
            <th aria-label="Item" />
            {columns.map(({ name }, index) => (
              <th class={colourOf(index)}>{name}</th>
            ))}
          </tr>
        </thead>
        {records.slice(0, limit).map(({ values, faults }, row) => (
          <tbody class={faults.length > 0 ? "invalid" : ""}>
            <tr class="record">
              <td>
                <button
                  class="reject"
                  tabIndex={row === 0 ? 0 : -1}
                  title="This is no item"
                  aria-label={`Reject item ${row + 1}`}
                  aria-disabled={!onReject}
                  // The second click of a double click would hit the next item.
                  onClick={({ detail }) => detail < 2 && onReject?.(row)}
                >
                  {row + 1}
                </button>
              </td>
              {columns.map(({ name }) => {
                const text = values[name]!.join(" | ");
                const isInvalid = faults.some(({ attribute }) => attribute === name);
                return (
                  <td>
                    <button
                      class={isInvalid ? "wrong" : text ? "" : "none"}
                      tabIndex={-1}
                      title={text}
                      aria-pressed={selection?.row === row && selection.field === name}
                      onClick={(event) => choose(name, row, event)}
                    >
                      {text || (isInvalid ? "invalid" : "none")}
                    </button>
                  </td>
                );
              })}
            </tr>
            {faults.map(({ message }) => (
              <tr>
                <td />
                <td class="why" colSpan={columns.length}>
                  {message}
                </td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
      {records.length > limit && (
        <button class="more" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more of the {records.length}
        </button>
      )}
    </>
  );
}
