import { createInterface } from "node:readline/promises";
import type { Values } from "../../templates/results.js";
import { quote } from "../escape.js";
import type { Doubt } from "../induce/generalise/doubts.js";
import { say } from "./status.js";

export interface Correction {
  readonly examples: Values[];
  readonly rejects: Values[];
}

const SHOWN_LENGTH = 100;

function shown(value: Values[string] | undefined): string {
  const text = [value ?? []].flat().join(", ");
  return text === "" ? "nothing" : quote(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text);
}

export function describeDoubt(doubt: Doubt): string {
  if (doubt.kind === "item") {
    return `Unsure whether this is an item of ${doubt.page}. It is ${doubt.included ? "taken" : "left out"} for now:\n  ${shown(doubt.text)}`;
  }
  const { record, field, rival, page } = doubt;
  const [, other] = Object.entries(record).find(([name, value]) => name !== field && value?.length) ?? [];
  return `Unsure of ${quote(field)} in ${page}, in the record with ${shown(other ?? record[field])}:\n  1  ${shown(record[field])} (taken for now)\n  2  ${shown(rival)}`;
}

/** Asks on the terminal. Gives nothing if the user passes. */
export async function askAbout(doubt: Doubt): Promise<Correction | undefined> {
  say(describeDoubt(doubt));
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  const closed = new Promise<string>((resolve) => terminal.on("close", () => resolve("")));
  const prompt =
    doubt.kind === "item" ? "Is it an item? (y or n; Enter to pass) " : "Which is right? (1 or 2; Enter to pass) ";
  const answer = await Promise.race([terminal.question(prompt).catch(() => ""), closed]);
  terminal.close();
  return correctionFor(doubt, answer.trim().toLowerCase());
}

export function correctionFor(doubt: Doubt, answer: string): Correction | undefined {
  // Only what the user was shown is vouched for: the field in doubt, and one more to find the item by.
  const filled = Object.entries(doubt.record).filter(([, value]) => value?.length);
  if (doubt.kind === "item") {
    if (filled.length === 0) return undefined;
    if (answer.startsWith("y")) return { examples: [Object.fromEntries(filled.slice(0, 2))], rejects: [] };
    return answer.startsWith("n") ? { examples: [], rejects: [doubt.record] } : undefined;
  }
  if (answer !== "1" && answer !== "2") return undefined;
  const others = filled.filter(([name]) => name !== doubt.field).slice(0, 1);
  const value = answer === "1" ? doubt.record[doubt.field]! : doubt.rival;
  return others.length > 0 || value?.length
    ? { examples: [Object.fromEntries([...others, [doubt.field, value]])], rejects: [] }
    : undefined;
}
