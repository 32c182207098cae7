import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Found, Pointed, Row, View } from "../protocol.js";
import { Painter } from "./paint.js";
import { type Target, allTargets, numberOf, pointedOf, selectedTarget, targetAt } from "./targets.js";

interface Props {
  readonly view: Pick<View, "rows" | "page">;
  /** The values to light up, for each colour. */
  readonly lit: readonly (readonly Found[])[];
  readonly isStyled: boolean;
  readonly current: Row | undefined;
  /** What a click would do. */
  readonly verb: string;
  readonly onPoint: (pointed: Pointed) => void;
  /** Keys that are pressed in the frame do not reach the window around it. */
  readonly onKey: (event: KeyboardEvent) => void;
}

/** The site's page. No script may run in its frame, so all that happens there is done from outside. */
export function Stage({ view, lit, isStyled, current, verb, onPoint, onKey }: Props) {
  const address = `page?number=${view.page}&styled=${isStyled}`;
  const [loaded, setLoaded] = useState<{ address: string; painter: Painter }>();
  const painter = loaded?.address === address && loaded.painter.document.defaultView ? loaded.painter : undefined;
  const [target, setTarget] = useState<Target>();
  const [spoken, setSpoken] = useState("");
  const [, setScrolled] = useState(0);
  const stage = useRef<HTMLDivElement>(null);
  const targets = useMemo(() => once(() => (painter ? allTargets(painter.document) : [])), [painter]);
  const cursor = useRef(-1);

  const moveTo = (next: Target | undefined): void => {
    if (!next) return;
    next.element.scrollIntoView({ block: "nearest" });
    setTarget(next);
    setSpoken((next.range?.toString() ?? next.element.textContent).trim().slice(0, 200) || "image");
  };
  const step = (by: number): void => {
    const all = targets();
    const from = (current ?? view.rows[0])?.start ?? 0;
    const isAtCursor = target && all[cursor.current] && target.element.contains(all[cursor.current]!.element);
    const first = all.findIndex(({ element }) => numberOf(element) >= (target ? numberOf(target.element) : from));
    cursor.current = Math.max(0, Math.min(all.length - 1, isAtCursor ? cursor.current + by : first));
    moveTo(all[cursor.current]);
  };
  const keys: Record<string, () => void> = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    PageDown: () => step(PAGE_STEP),
    PageUp: () => step(-PAGE_STEP),
    ArrowLeft() {
      const element = target?.range ? target.element : target?.element.parentElement?.closest("[data-pg]");
      if (element) moveTo({ element });
    },
    ArrowRight: () => step(0),
    Enter: () => target && onPoint(pointedOf(target)),
  };
  const press = (event: KeyboardEvent): void => {
    if (!Object.hasOwn(keys, event.key) || event.shiftKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]!();
  };

  useLayoutEffect(() => {
    if (!painter) return undefined;
    const listening = new AbortController();
    const on = <K extends keyof DocumentEventMap>(type: K, listener: (event: DocumentEventMap[K]) => void): void =>
      painter.document.addEventListener(type, listener, { capture: true, signal: listening.signal });
    on("mousemove", (event) => setTarget(event.buttons === 0 ? targetAt(event) : undefined));
    on("mouseout", ({ relatedTarget }) => relatedTarget ?? setTarget(undefined));
    on("scroll", ({ timeStamp }) => setScrolled(timeStamp));
    on("keydown", (event) => [press, onKey].forEach((handle) => handle(event)));
    on("click", (event) => {
      event.preventDefault();
      const chosen = selectedTarget(painter.document) ?? targetAt(event);
      painter.document.getSelection()?.removeAllRanges();
      if (chosen && event.detail < 2) onPoint(pointedOf(chosen));
    });
    return () => listening.abort();
  });
  useLayoutEffect(() => {
    // Items get room around them, which must not move what the user is pointing at.
    const top = (): number => target?.element.getBoundingClientRect().top ?? 0;
    const before = top();
    painter?.paint(view.rows, lit, current);
    painter?.document.defaultView!.scrollBy(0, top() - before);
  }, [painter, view, lit, current]);
  useEffect(() => {
    const row = current ?? view.rows[0];
    const element = row && painter?.element(row.start);
    const { top = 0, bottom = 0 } = element?.getBoundingClientRect() ?? {};
    const height = stage.current!.clientHeight;
    if (bottom < 0 || top > height * 0.6) painter!.document.defaultView!.scrollBy(0, top - height * 0.15);
  }, [painter, current?.start]);

  const box = target && (target.range ?? target.element).getBoundingClientRect();
  return (
    <div
      class="stage"
      ref={stage}
      role="application"
      tabIndex={0}
      aria-busy={!painter}
      aria-label="The site's page. Up and Down go through its values, Left widens, and Enter picks."
      onKeyDown={press}
    >
      <iframe
        key={address}
        src={address}
        sandbox="allow-same-origin"
        title="The site's page"
        tabIndex={-1}
        onLoad={({ currentTarget }) => {
          setTarget(undefined);
          setLoaded({ address, painter: new Painter(currentTarget.contentDocument!) });
        }}
      />
      {box && (
        <div
          class="cursor"
          style={{ translate: `${box.x}px ${box.y}px`, width: `${box.width}px`, height: `${box.height}px` }}
        >
          <span>{verb}</span>
        </div>
      )}
      <p class="unseen" aria-live="polite">
        {spoken}
      </p>
    </div>
  );
}

/** How many values Page Up and Page Down pass. */
const PAGE_STEP = 20;

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
