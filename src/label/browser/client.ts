import { useEffect, useRef, useState } from "preact/hooks";
import type { Action, Screen } from "../protocol.js";
import { retargeted } from "./retarget.js";

export interface Client {
  readonly screen: Screen | undefined;
  readonly isBusy: boolean;
  readonly fault: string | undefined;
  /** Each gives the next screen, or nothing if the server refused. */
  readonly act: (action: Action) => Promise<Screen | undefined>;
  readonly post: (path: string, body?: Blob | string) => Promise<Screen | undefined>;
  readonly download: (target: string) => Promise<void>;
}

export async function request<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await fetch(path, init).catch(() => undefined);
  if (!response || response.status === 403) throw new Error("pagegram label has stopped. Start it again.");
  const answer: unknown = await response.json();
  if (!response.ok) throw new Error((answer as { message: string }).message);
  return answer as T;
}

/** The server holds all state. Requests go one at a time, so quick clicks count in their order. */
export function useClient(): Client {
  const [screen, setScreen] = useState<Screen>();
  const [pending, setPending] = useState(0);
  const [fault, setFault] = useState<string>();
  const latest = useRef<Screen | undefined>(undefined);
  const last = useRef<Promise<unknown>>(Promise.resolve());

  const queued = <T>(work: () => Promise<T>): Promise<T | undefined> => {
    setPending((count) => count + 1);
    setFault(undefined);
    return (last.current = last.current
      .then(work)
      .catch((error: Error) => setFault(error.message))
      .finally(() => setPending((count) => count - 1))) as Promise<T | undefined>;
  };
  const show = async (path: string, init?: RequestInit): Promise<Screen> => {
    setScreen((latest.current = await request<Screen>(path, init)));
    return latest.current;
  };
  const post: Client["post"] = (path, body) => queued(() => show(path, { method: "POST", body }));
  const download: Client["download"] = (target) =>
    queued(async () => {
      for (const { name, text } of await request<{ name: string; text: string }[]>(`parser/${target}`)) {
        const href = URL.createObjectURL(new Blob([text]));
        Object.assign(document.createElement("a"), { href, download: name }).click();
      }
    });

  const act: Client["act"] = (action) =>
    queued(async () => {
      const meant = retargeted(action, screen!, latest.current!);
      return meant && show("act", { method: "POST", body: JSON.stringify(meant) });
    });

  useEffect(() => void queued(() => show("screen")), []);
  return { screen, isBusy: pending > 0, fault, post, download, act };
}
