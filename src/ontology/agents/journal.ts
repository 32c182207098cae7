// What a watch remembers, as a file of JSON lines that only grows until it is written afresh. One line holds both
// an update and the changes that it calls for, so a crash keeps both or neither. Another marks each as delivered.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { writeFileSync } from "atomically";
import { PagegramError } from "../../errors.js";
import { causeOf } from "../../io/system-errors.js";
import type { TypedValues } from "../model/model.js";
import type { Difference, Known, Update } from "./changes.js";
import { lock } from "./lock.js";

/** `id` counts up from 1, across restarts. */
export type WatchEvent = { readonly id: number; readonly time: string } & Difference;

type Entry = { readonly update?: Update; readonly events?: readonly WatchEvent[]; readonly delivered?: number };

const FORMAT_VERSION = 1;
/** In characters. The file is written afresh when it has grown by this much and to twice its size. */
const LEAST_GROWTH = 1_000_000;

export class Journal {
  readonly close: () => void;
  readonly #file: string;
  readonly #header: string;
  readonly #sources = new Map<string, { records: Map<string, TypedValues>; health: string }>();
  #events: WatchEvent[] = [];
  #delivered = 0;
  #sizeWhenWritten = 0;
  #growth = 0;

  /** `scope` is what must stay the same for the records to be comparable. */
  constructor(file: string, scope: unknown) {
    this.#file = file;
    this.#header = JSON.stringify({ "pagegram-watch": FORMAT_VERSION, scope });
    this.close = this.#writing(() => {
      mkdirSync(dirname(file), { recursive: true });
      return lock(file);
    });
    try {
      this.#replay(this.#writing(() => (existsSync(file) ? readFileSync(file, "utf8") : "")));
      this.#writeAfresh();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  known(source: string): Known {
    return this.#sources.get(source) ?? { records: new Map(), health: "" };
  }

  /** The events that were recorded and are not yet delivered. */
  pending(): WatchEvent[] {
    return (this.#events = this.#events.filter(({ id }) => id > this.#delivered));
  }

  record(update: Update, differences: readonly Difference[]): void {
    if (update.records.length === 0 && update.health === this.known(update.source).health) return;
    if (this.#growth > Math.max(LEAST_GROWTH, this.#sizeWhenWritten)) this.#writeAfresh();
    const last = this.pending().at(-1)?.id ?? this.#delivered;
    const time = new Date().toISOString();
    this.#append({
      update,
      events: differences.map((difference, index) => ({ id: last + index + 1, time, ...difference })),
    });
  }

  delivered({ id }: WatchEvent): void {
    this.#append({ delivered: id });
  }

  #append(entry: Entry): void {
    const line = `${JSON.stringify(entry)}\n`;
    this.#writing(() => appendFileSync(this.#file, line, { flush: entry.update !== undefined }));
    this.#growth += line.length;
    this.#apply(entry);
  }

  #apply({ update, events = [], delivered }: Entry): void {
    for (const event of events) this.#events.push(event);
    this.#delivered = delivered ?? this.#delivered;
    if (!update) return;
    const records = this.#sources.get(update.source)?.records ?? new Map<string, TypedValues>();
    for (const [key, values] of update.records) {
      if (values) records.set(key, values);
      else records.delete(key);
    }
    this.#sources.set(update.source, { records, health: update.health });
  }

  #replay(text: string): void {
    if (text === "") return;
    const refuse = (why: string) => new PagegramError("bad-state", `${this.#file} ${why} Choose another --state.`);
    const [header = "", ...lines] = text.split(/\r?\n/);
    const version = /^\{"pagegram-watch":(\d+),/.exec(header)?.[1];
    if (!version) throw refuse("is not the state of a watch.");
    if (Number(version) > FORMAT_VERSION) throw refuse("was written by a later pagegram.");
    if (header !== this.#header) throw refuse("is the state of a watch with another --param or --key.");
    // What follows the last line break was cut short by a crash.
    for (const [index, line] of lines.slice(0, -1).entries()) {
      try {
        this.#apply(JSON.parse(line) as Entry);
      } catch {
        throw refuse(`is damaged in line ${index + 2}.`);
      }
    }
  }

  #writeAfresh(): void {
    const entries: Entry[] = [...this.#sources].map(([source, { records, health }]) => ({
      update: { source, records: [...records], health },
    }));
    entries.push({ events: this.pending(), delivered: this.#delivered });
    const text = `${this.#header}\n${entries.map((entry) => `${JSON.stringify(entry)}\n`).join("")}`;
    this.#writing(() => writeFileSync(this.#file, text));
    [this.#sizeWhenWritten, this.#growth] = [text.length, 0];
  }

  #writing<T>(write: () => T): T {
    try {
      return write();
    } catch (error) {
      if (error instanceof PagegramError) throw error;
      throw new PagegramError(
        "cannot-write",
        `${this.#file} cannot be written: ${causeOf(error)}. Choose another --state.`,
      );
    }
  }
}
