import { NEARLY_ALWAYS } from "../../../templates/field-drift.js";
import { figuresOf } from "../../grammar/baseline.js";
import type { Grammar } from "../../grammar/grammar.js";
import { sortBy, sum } from "../../collections.js";
import type { SamplePage } from "../../induce/sample-page.js";
import type { Report } from "../check/check.js";
import { type Draft, type Placing, draftsOf } from "./drafts.js";
import { nearness } from "./lists.js";
import { chancesOf, fitted } from "./model.js";

/** A column with less chance than this is not even offered as a guess. */
const PLAUSIBLE = 0.1;
/** On a page that passes the drift check, an old rule gives way only to a rival with this chance. */
const CERTAIN = 0.8;

export interface ChosenDraft extends Draft {
  /** How likely it is that its items are the right ones. */
  readonly chance: number;
}

/** The likeliest draft, or nothing if it places no field. */
export function chooseDraft(
  grammar: Grammar,
  page: SamplePage,
  { verdict, problems }: Report,
): ChosenDraft | undefined {
  // In a new frame the old rules may have read something other than the items, which says nothing of a field.
  const isSameFrame = verdict !== "page-redesigned";
  const misread = problems.flatMap(({ code, field }) => (code === "field-changed" && isSameFrame ? field! : []));
  const drafts = draftsOf(grammar, page, fitted, misread);
  const chances = chancesOf(
    drafts.map(({ features }) => features),
    fitted.list,
  );
  // An item and the wrapper around it are two lists, and one answer.
  const answers = drafts.map(
    ({ list, placings }) => `${list.items.length} ${placings.map(({ column }) => column?.key).join()}`,
  );
  const ranked = drafts.map((draft, at) => ({
    ...draft,
    chance: sum(chances, (chance, other) => (answers[other] === answers[at] ? chance : 0)),
  }));
  const [best] = sortBy(
    sortBy(ranked, ({ list }) => nearness[list.origin]),
    ({ chance }) => -chance,
  );
  const kept = ranked.find(({ list }) => list.origin === "kept");
  if (verdict === "fine" && kept && (best === kept || best!.chance < CERTAIN))
    return { ...kept, chance: 1, placings: kept.placings.map((one) => keptUnlessCertain(one, grammar)) };
  const placings = best?.placings.map(ifPlausible);
  return best && placings?.some(({ column }) => column) ? { ...best, placings } : undefined;
}

/** An old rule stands if its values are plausible, or if it finds none and often did not. */
function keptUnlessCertain(placing: Placing, grammar: Grammar): Placing {
  const isOptional = (figuresOf(grammar, placing.field.name)?.filled ?? 0) < NEARLY_ALWAYS;
  if (placing.chance >= CERTAIN) return placing;
  const { kept } = placing;
  if (!kept) return isOptional ? { ...placing, column: undefined, chance: 1 } : ifPlausible(placing);
  if (kept.chance >= PLAUSIBLE) return { ...placing, column: kept.column, chance: 1 };
  return placing.chance > 1 / 2 ? placing : { ...placing, ...kept };
}

function ifPlausible(placing: Placing): Placing {
  return placing.chance < PLAUSIBLE ? { ...placing, column: undefined } : placing;
}
