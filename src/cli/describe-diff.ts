import { styleText } from "node:util";
import stringWidth from "string-width";
import { printable, quote } from "../escape.js";
import { most } from "../collections.js";
import type { Change } from "../drift/diff/change.js";
import type { Diff } from "../drift/diff/diff.js";
import { type RecordChange, valueIn } from "../drift/diff/records.js";

/** More would scroll the rules off the screen. JSON lists them all. */
const SHOWN_RECORDS = 20;
const ARROW = "  →  ";

/** Where a text goes: its colours are left out unless that is a terminal which has them. */
export type Screen = NodeJS.WriteStream;

function painted(colour: "red" | "green" | "yellow" | "bold", text: string, stream: Screen): string {
  return styleText(colour, printable(text), { stream });
}

export function describeDiff({ changes, records }: Omit<Diff, "breaking">, screen: Screen): string {
  const room = screen.columns || 120;
  const sides = (one: Change): number => stringWidth(`  ${one.old ?? "(none)"}${ARROW}${one.new ?? "(none)"}`);
  const fitting = changes.filter((one) => sides(one) <= room);
  const left = most(fitting, (one) => stringWidth(one.old ?? "(none)"));
  const lines = changes.flatMap((one, at) => {
    const heading =
      painted("bold", one.summary, screen) + (one.breaking ? painted("yellow", " (breaks the Item type)", screen) : "");
    // Several changes to one rule show it once.
    if (one.old === changes[at + 1]?.old && one.new === changes[at + 1]?.new) return heading;
    const [was, now] = [painted("red", one.old ?? "(none)", screen), painted("green", one.new ?? "(none)", screen)];
    if (sides(one) > room) return [heading, `  - ${was}`, `  + ${now}`];
    return [heading, `  ${was}${" ".repeat(Math.min(left - stringWidth(was), room - sides(one)))}${ARROW}${now}`];
  });
  if (records?.length === 0 && changes.length > 0) lines.push("", "No record differs on the page.");
  const text = lines.map((line) => `${line}\n`).join("");
  return records?.length ? `${text}${text && "\n"}${describeRecords(records, screen)}` : text;
}

export function describeRecords(changes: readonly RecordChange[], screen: Screen): string {
  const lines = changes.slice(0, SHOWN_RECORDS).flatMap(({ kind, number, old, new: now, fields }) => {
    const heading = painted(
      "bold",
      `Record ${number} ${kind === "added" || kind === "removed" ? "was " : ""}${kind}`,
      screen,
    );
    if (kind !== "changed") return [heading, `  ${painted(now ? "green" : "red", quote(now ?? old), screen)}`];
    const values = fields.map((field) => {
      const sides = [
        painted("red", quote(valueIn(old!, field)), screen),
        painted("green", quote(valueIn(now!, field)), screen),
      ];
      return `  ${printable(field)}: ${sides.join(ARROW)}`;
    });
    return [heading, ...values];
  });
  if (changes.length > SHOWN_RECORDS)
    lines.push(`And ${changes.length - SHOWN_RECORDS} more. --format json lists them all.`);
  return lines.map((line) => `${line}\n`).join("");
}
