export type ChangeKind =
  | "kind-changed"
  | "top-skip-changed"
  | "item-changed"
  | "field-added"
  | "field-removed"
  | "field-renamed"
  | "type-changed"
  | "landmark-changed"
  | "take-changed"
  | "cut-changed"
  | "fallback-changed"
  | "order-changed"
  | "trash-changed"
  | "next-changed"
  | "empty-changed"
  | "baseline-changed";

/** One difference in what two grammars mean. */
export interface Change {
  readonly kind: ChangeKind;
  /** The field's name in the newer grammar, or in the older if it is gone. */
  readonly field?: string;
  /** Its name in the older grammar, if it was renamed. */
  readonly renamedFrom?: string;
  readonly summary: string;
  /** The rule in each grammar, if it has one. */
  readonly old: string | null;
  readonly new: string | null;
  /** Whether code that reads the older `Item` type may no longer compile. */
  readonly breaking: boolean;
}

export function change(kind: ChangeKind, summary: string, older: string, newer: string): Change {
  return { kind, summary, old: older || null, new: newer || null, breaking: false };
}
