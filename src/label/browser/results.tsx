import { useState } from "preact/hooks";
import { printGrammar } from "../../grammar/print.js";
import type { Screen } from "../protocol.js";
import { Diagram } from "./diagram.js";
import { Records } from "./records.js";
import type { Selection } from "./selection.js";
import type { Sheet } from "./sheet.js";

interface Props {
  readonly screen: Screen;
  readonly sheet: Sheet;
  readonly selection: Selection | undefined;
  readonly onCell: (column: string, row: number) => void;
  readonly onReject: (row: number) => void;
}

/** The records, and what would be saved. */
export function Results({ screen: { grammar, mapping }, onReject, ...table }: Props) {
  const [wanted, choose] = useState("Records");
  const { records } = table.sheet;
  if (!grammar && records.length === 0) return <p class="nothing">The records and the grammar will show here.</p>;
  const panels = new Map([["Records", <Records {...table} onReject={grammar ? onReject : undefined} />]]);
  if (mapping) panels.set("Source", <pre tabIndex={0}>{mapping.description}</pre>);
  if (grammar) panels.set("Grammar", <pre tabIndex={0}>{printGrammar(grammar)}</pre>);
  if (grammar) panels.set("Diagram", <Diagram grammar={grammar} />);
  const chosen = panels.has(wanted) ? wanted : "Records";
  const invalid = records.filter(({ faults }) => faults.length > 0).length;
  return (
    <>
      <div class="tabs">
        <div role="tablist">
          {[...panels.keys()].map((name) => (
            <button role="tab" aria-selected={name === chosen} onClick={() => choose(name)}>
              {name}
            </button>
          ))}
        </div>
        <span class="gap" />
        {records.length} {records.length === 1 ? "item" : "items"}
        {invalid > 0 && `, ${invalid} invalid`}
      </div>
      <div key={chosen} class="panel" role="tabpanel" aria-label={chosen}>
        {panels.get(chosen)}
      </div>
    </>
  );
}
