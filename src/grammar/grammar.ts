import type * as runtime from "../../templates/baseline.js";
import type * as rules from "../../templates/rules.js";
import type { Table } from "../../templates/table.js";
import type { TagTest } from "../html/tag-test.js";

/** The latest format. Format 2 added `empty when` and the drift baseline. */
export const FORMAT_VERSION = 2;

/** A page grammar: what a `.pgram` file holds. */
export type Grammar = GeneralGrammar | StrictGrammar;

/** Finds items and fields by a few landmarks, and passes over the rest. */
export interface GeneralGrammar extends Omit<Table<TagTest>, keyof Knowledge>, Knowledge, Commented {
  readonly kind: "general";
}

export type Field = rules.Field<TagTest>;
export type Reading = rules.Reading<TagTest>;
export type Path = rules.Path<TagTest>;
export type Step = rules.Step<TagTest>;
export type Filter = rules.Filter<TagTest>;
export type FieldType = Pick<Field, "name" | "count">;

/** Spells out every token of the items and of what lies between them. */
export interface StrictGrammar extends Knowledge, Commented {
  readonly kind: "strict";
  readonly topSkip: readonly Token[];
  readonly item: readonly Part[];
  readonly fields: readonly FieldType[];
  readonly trash: readonly Part[];
}

interface Commented {
  readonly comments?: readonly Comment[];
}

export interface Comment {
  /** What follows the `#`. */
  readonly text: string;
  /** The rule that it is about, and which of that rule's lines, from 0. One at the end of the file has none. */
  readonly rule?: string;
  readonly line?: number;
  /** Whether it stands at the end of that line, and not above it. */
  readonly isBeside: boolean;
}

export type Knowledge = runtime.Knowledge<Baseline>;

/** What a parser checks pages against, and what only `check` and `repair` need. */
export interface Baseline extends runtime.Baseline {
  /** A usual item: the name of each start tag, and `TEXT` for each text. */
  readonly item: readonly string[];
  /** Hashes of what most items showed around their first element. */
  readonly cues: readonly string[];
  /** A hash of what the link to the next page said. */
  readonly next?: string;
  readonly fields: readonly FieldBaseline[];
}

export const TEXT = "";

export interface FieldBaseline extends runtime.FieldBaseline {
  /** A hash of the rule that was measured, by which an edited or a renamed field is known. */
  readonly rule: string;
  /** The token of the usual item that the value came from, counted from 1. */
  readonly at?: number;
  /** The signs that most values had, with `9` for a number and `a` for words. */
  readonly form?: string;
  /** Hashes of what most items showed around the value, and in it. */
  readonly cues: readonly string[];
}

export type Token =
  | { readonly kind: "start"; readonly name: string; readonly captures: readonly Capture[] }
  | { readonly kind: "end"; readonly name: string }
  | { readonly kind: "text"; readonly field?: string };

/** A field that takes an attribute of a tag. */
export interface Capture {
  readonly field: string;
  readonly attribute: string;
}

/** A group holds at least one token and no group, so a repetition can never match empty input. */
export interface Group {
  readonly kind: "optional" | "repeated";
  readonly tokens: readonly [Token, ...Token[]];
}

export type Part = Token | Group;

export function isGroup(part: Part): part is Group {
  return part.kind === "optional" || part.kind === "repeated";
}

export function tokensOf(part: Part): readonly [Token, ...Token[]] {
  return isGroup(part) ? part.tokens : [part];
}

/** Tokens with the same symbol match the same markup. */
export function symbolOf(token: Token): string {
  return token.kind === "text" ? "text" : token.kind === "start" ? `<${token.name}>` : `</${token.name}>`;
}

export function fieldsOf(token: Token): string[] {
  if (token.kind === "start") return token.captures.map(({ field }) => field);
  return token.kind === "text" && token.field !== undefined ? [token.field] : [];
}
