import type { Grammar } from "../grammar/grammar.js";
import { type Doubt, doubtsOf } from "./generalise/doubts.js";
import { generalise } from "./generalise/generalise.js";
import type { Model } from "./generalise/model.js";
import weights from "./generalise/weights.json" with { type: "json" };
import type { Span } from "./labels/marks.js";
import type { Sighting, Task } from "./labels/task.js";
import { learnNextLink } from "./next-link.js";
import { type WrapperOptions, generateWrapper } from "./strict/wrapper.js";

export interface InduceOptions extends WrapperOptions {
  /** Learns the token-by-token wrapper, which accepts only markup of the kinds that it saw. */
  readonly strict?: boolean | undefined;
  /** The text or the address of the link to the next page. */
  readonly next?: string | undefined;
}

/** From labelled pages to a page grammar. */
export function induce(
  task: Task,
  options: InduceOptions,
  model: Model = weights,
): { grammar: Grammar; doubts: Doubt[] } {
  if (options.strict)
    return { grammar: generateWrapper(...labelledItem(task, model), task.fields, options), doubts: [] };
  const next = options.next === undefined ? [] : [learnNextLink(task.pages, options.next)];
  const generalised = generalise(task, model);
  return { grammar: { ...generalised.grammar, next }, doubts: doubtsOf(generalised) };
}

/** Where the labelled item begins and ends. An example does not say, so there it is inferred. */
function labelledItem(task: Task, model: Model): [Sighting, Span] {
  const [{ marked, sightings }] = task.examples as [Task["examples"][number]];
  if (marked) return [sightings[0]!, marked];
  const { example, sighting } = generalise(task, model).set;
  const { stream, closers } = example.page.outline;
  const hasEndTag =
    example.end === closers[example.start] &&
    stream.isEndTag(example.end) &&
    stream.names[example.end] === stream.names[example.start];
  const to = hasEndTag ? stream.ends[example.end]! : (stream.starts[example.end] ?? stream.html.length);
  return [sighting, { from: stream.starts[example.start]!, to }];
}
