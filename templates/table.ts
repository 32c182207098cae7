import type { Knowledge } from "./baseline.js";
import type { Field, ItemRule, Path, Reading } from "./rules.js";

/** The rules that say how tags relate. */
export interface Table<L> extends Knowledge {
  readonly topSkip: Path<L>;
  readonly item: ItemRule<L>;
  readonly fields: readonly Field<L>[];
  readonly trash: readonly Path<L>[];
  readonly next: readonly Reading<L>[];
}
