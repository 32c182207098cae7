import type { Screen } from "../protocol.js";
import type { Client } from "./client.js";

interface Props {
  readonly client: Client;
  readonly screen: Screen;
  readonly isStyled: boolean;
  readonly setStyled: (isStyled: boolean) => void;
}

const lastPart = (path: string): string =>
  /^https?:/.test(path) ? path.replace(/^\w+:\/\//, "") : path.split(/[\\/]/).at(-1)!;

export function Toolbar({ client: { act, post, download }, screen, isStyled, setStyled }: Props) {
  const upload = (path: string) => (file: File) => void post(`${path}?name=${encodeURIComponent(file.name)}`, file);
  const fetchPage = (): void => {
    const address = prompt("The address of another page of the site", `${screen.origins[0]}/`);
    if (address) void post(`fetch?url=${encodeURIComponent(address)}`);
  };
  return (
    <header class="toolbar">
      <h1>pagegram</h1>
      <select
        aria-label="Page"
        value={screen.page}
        onChange={({ currentTarget }) => void act({ type: "show", page: currentTarget.selectedIndex })}
      >
        {screen.pages.map((name, index) => (
          <option value={index}>{lastPart(name)}</option>
        ))}
      </select>
      <FileButton label="Try a page…" accept=".html,.htm,.xhtml" onFile={upload("upload")} />
      {screen.origins.length > 0 && <button onClick={fetchPage}>Try an address…</button>}
      <label class="switch" title="Loads them from the web">
        <input type="checkbox" checked={isStyled} onChange={({ currentTarget }) => setStyled(currentTarget.checked)} />
        Styles and images
      </label>
      <span class="gap" />
      <button disabled={!screen.canUndo} title="Ctrl+Z" onClick={() => void act({ type: "undo" })}>
        Undo
      </button>
      <button disabled={!screen.canRedo} title="Ctrl+Shift+Z" onClick={() => void act({ type: "redo" })}>
        Redo
      </button>
      <FileButton label="Open grammar…" accept=".pgram" onFile={upload("grammar")} />
      <button disabled={!screen.grammar} popovertarget="targets">
        Download
      </button>
      <div id="targets" popover="auto">
        {screen.targets.map((target) => (
          <button popovertarget="targets" popovertargetaction="hide" onClick={() => void download(target)}>
            {target}
          </button>
        ))}
      </div>
      <button
        class="primary"
        disabled={!screen.grammar && !screen.mapping}
        title={`${screen.out} (Ctrl+S)`}
        onClick={() => void post("save")}
      >
        {screen.isSaved ? "Saved" : "Save"} {lastPart(screen.out)}
      </button>
    </header>
  );
}

function FileButton({ label, accept, onFile }: { label: string; accept: string; onFile: (file: File) => void }) {
  const choose = (): void => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept });
    input.addEventListener("change", () => onFile(input.files![0]!));
    input.click();
  };
  return <button onClick={choose}>{label}</button>;
}
