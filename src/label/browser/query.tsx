import { useEffect, useState } from "preact/hooks";
import type { AttributeView, Found, Matches } from "../protocol.js";
import { type Client, request } from "./client.js";
import type { Select } from "./selection.js";
import { Tree } from "./tree.js";

interface Props {
  readonly attribute: AttributeView;
  readonly page: number;
  readonly pointed: number | undefined;
  readonly act: Client["act"];
  readonly select: Select;
  /** Is told what to light up in the page. */
  readonly onFound: (found: readonly Found[]) => void;
}

/** In milliseconds: about the gap between two keys. */
const TYPING_PAUSE = 150;
const SHOWN_MATCHES = 100;

/** Writes an attribute's query, beside the page's tree and what the query finds as it is typed. */
export function QueryEditor({ attribute: { name, query }, page, pointed, act, select, onFound }: Props) {
  const [text, setText] = useState(query ?? "");
  const [result, setResult] = useState<Matches | Error>();
  const found = result && "found" in result ? result.found : [];

  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const next = text.trim()
        ? await request<Matches>("query", { method: "POST", body: text }).catch((error: Error) => error)
        : undefined;
      if (!isCurrent) return;
      setResult(next);
      onFound(next && "found" in next ? next.found : []);
    }, TYPING_PAUSE);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text, page]);
  useEffect(() => () => onFound([]), []);

  return (
    <div class="query">
      <form
        class="editor"
        onSubmit={(event) => {
          event.preventDefault();
          void act({ type: "query", name, text }).then((next) => next && select({ field: name }));
        }}
      >
        <input
          class="gap"
          aria-label="Query"
          placeholder='XPath, XQL, or a constant such as "EUR"'
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <button class="primary" disabled={result instanceof Error}>
          Use
        </button>
      </form>
      <Tree page={page} pointed={pointed} found={found} onQuery={setText} />
      <div class="matches">
        <p aria-live="polite">
          {result instanceof Error
            ? result.message
            : result && `${found.length} found by ${result.language === "xql" ? "XQL" : "XPath"}`}
        </p>
        <ol>
          {found.slice(0, SHOWN_MATCHES).map(({ value }) => (
            <li>{value}</li>
          ))}
        </ol>
      </div>
    </div>
  );
}
