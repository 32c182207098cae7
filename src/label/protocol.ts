// What the labelling page and its server say to each other.
import type { Problem } from "../../templates/result-types.js";
import type { Grammar } from "../grammar/grammar.js";
import type { Doubt } from "../induce/generalise/doubts.js";

export const pickKinds = ["text", "link", "image"] as const;
export type PickKind = (typeof pickKinds)[number];

/** Where the user pointed. An element goes by the number of its start tag in the page. */
export interface Pointed {
  readonly element: number;
  /** The part of its text that was meant, if not all. */
  readonly selection?: string | undefined;
}

export interface WantedField {
  readonly name: string;
  readonly isList: boolean;
  /** What to take, the likeliest first. */
  readonly kinds: readonly PickKind[];
}

/** A row is an index into the rows of the last view. */
export type Action =
  /** Makes a field. */
  | ({ readonly type: "pick" } & Pointed)
  /** Makes the field of this name, in place of any field or query that has it. */
  | ({ readonly type: "fill" } & WantedField & Pointed)
  /** Gives an attribute a query, in place of its field. An empty one takes the query away. */
  | { readonly type: "query"; readonly name: string; readonly text: string }
  /** Says that this is a field's value: in that row, or else in the item around it, which may have been missed. */
  | ({ readonly type: "point"; readonly field: string; readonly row?: number | undefined } & Pointed)
  | { readonly type: "type"; readonly field: string; readonly row: number; readonly values: readonly string[] }
  | { readonly type: "retake"; readonly field: string; readonly kind: PickKind }
  | { readonly type: "count"; readonly field: string; readonly isList: boolean }
  | { readonly type: "rename"; readonly field: string; readonly name: string }
  | { readonly type: "remove"; readonly field: string }
  | { readonly type: "reject"; readonly row: number }
  /** Answers the doubt: whether the grammar is right as it is. */
  | { readonly type: "answer"; readonly isRight: boolean }
  | { readonly type: "open"; readonly name: string; readonly text: string }
  | { readonly type: "show"; readonly page: number }
  | { readonly type: "clear" | "undo" | "redo" };

/** A value, and the element that it was taken from. */
export interface Found {
  readonly value: string;
  readonly element: number;
}

/** An item: from the element `start` up to the tag `end`. */
export interface Row {
  readonly start: number;
  readonly end: number;
  /** The values of each field. */
  readonly cells: Readonly<Record<string, readonly Found[]>>;
}

export interface FieldView {
  readonly name: string;
  readonly isList: boolean;
  readonly kind: PickKind;
  /** What else could be taken from the same place. */
  readonly kinds: readonly PickKind[];
}

export interface View {
  readonly pages: readonly string[];
  /** The index of the page that is shown. */
  readonly page: number;
  /** Where the grammar came from. */
  readonly origin: "proposed" | "opened" | "labelled";
  readonly fields: readonly FieldView[];
  readonly rows: readonly Row[];
  readonly problems: readonly Problem[];
  readonly doubt: Doubt | null;
  readonly grammar: Grammar | null;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
}

/** What the server adds to a view. */
export interface Screen extends View {
  /** The file that Save writes. */
  readonly out: string;
  readonly isSaved: boolean;
  readonly targets: readonly string[];
  /** The sites from which further pages may be fetched. */
  readonly origins: readonly string[];
  readonly mapping: MappingView | null;
}

/** What an ontology adds. */
export interface MappingView {
  readonly attributes: readonly AttributeView[];
  /** Where there is a grammar, one for each of its rows. */
  readonly records: readonly TypedRecord[];
  /** The source description, as YAML. */
  readonly description: string;
  /** Why the description cannot read the page, if it cannot. */
  readonly fault: string | null;
}

/** It is filled by a field of the grammar, or by a query, or not yet. */
export interface AttributeView extends WantedField {
  readonly type: string;
  readonly isRequired: boolean;
  readonly field: string | null;
  readonly query: string | null;
  /** What the query finds. */
  readonly found: readonly Found[];
}

export interface TypedRecord {
  readonly values: Readonly<Record<string, readonly string[]>>;
  readonly faults: readonly { readonly attribute?: string | undefined; readonly message: string }[];
}

export interface Matches {
  readonly language: "xpath" | "xql";
  readonly found: readonly Found[];
}

export interface TreeNode {
  /** An index into the nodes, or -1. */
  readonly parent: number;
  readonly name: string;
  readonly class: string;
  /** The start of its own text. */
  readonly text: string;
  readonly element: number;
}
