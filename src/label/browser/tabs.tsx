import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

export function Tabs({ panels, note }: { panels: Record<string, ComponentChildren>; note: ComponentChildren }) {
  const names = Object.keys(panels);
  const [chosen, choose] = useState(names[0]!);
  return (
    <>
      <div class="tabs">
        <div role="tablist">
          {names.map((name) => (
            <button role="tab" aria-selected={name === chosen} onClick={() => choose(name)}>
              {name}
            </button>
          ))}
        </div>
        <span class="gap" />
        {note}
      </div>
      <div key={chosen} class="panel" role="tabpanel" aria-label={chosen}>
        {panels[chosen]}
      </div>
    </>
  );
}
