import { sum } from "../../src/collections.js";
import type { Path, Reading, Step } from "../../src/grammar/grammar.js";
import type { ItemRule } from "../../src/induce/generalise/items/item-sets.js";

// A site's few saved pages leave many candidates right. Merits say which of them a person would rather keep.

/** Of two right rules, the one with a step, filter or cut more has this share of the other's merit. */
const PLAINNESS = 0.94;
/** Where one element holds the item, a run that starts inside it cuts off what other items have before that. */
const RUN_MERIT = 0.3;
/** Tag names alone also fit whatever table or list another page adds. */
const UNNAMED_MERIT = 0.72;
const tellingName = /^(?:address|article|cite|d[dt]|h\d|time)$/;
/** What an item says, or its colour, changes from page to page. */
const FLEETING_MERIT = 0.85;

export function readingMerit({ path, take, cuts }: Reading): number {
  return plainness(path) * PLAINNESS ** (cuts.length + Number(take === "own text" || take === "next text"));
}

export function ruleMerit({ topSkip, item, trash }: ItemRule): number {
  const steps = stepsOf(item.path);
  const isNamed = steps.some(
    ({ landmark }) =>
      landmark.attributes.some(({ attribute, match }) => match !== "present" || !/^(?:href|src)$/.test(attribute)) ||
      tellingName.test(landmark.name),
  );
  const isFleeting = steps.some(
    ({ landmark, filters }) =>
      filters.some((filter) => "label" in filter) ||
      landmark.attributes.some(({ attribute, match }) => match === "equals" && /^(?:bgcolor|style)$/.test(attribute)),
  );
  return (
    plainness(topSkip, item.path, ...trash) *
    (item.run ? RUN_MERIT : 1) *
    (isNamed ? 1 : UNNAMED_MERIT) *
    (isFleeting ? FLEETING_MERIT : 1)
  );
}

function stepsOf(path: Path): Step[] {
  return path.flatMap((step) => [
    step,
    ...step.filters.flatMap((filter) => (filter.kind === "has" ? stepsOf(filter.path) : [])),
  ]);
}

function plainness(...paths: Path[]): number {
  const size = (path: Path): number =>
    sum(path, ({ landmark, filters }) => {
      const oddTests = sum(
        landmark.attributes,
        ({ attribute, match }) => match === "present" || !/^(?:class|id)$/.test(attribute),
      );
      return (
        1 +
        oddTests +
        (landmark.attributes.length === 0 && filters.length === 0 ? 0.3 : 0) +
        sum(filters, (filter) => ("path" in filter ? size(filter.path) : 0.5))
      );
    });
  return PLAINNESS ** sum(paths, size);
}
