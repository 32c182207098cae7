// Changes to a page that leave its records as they are.
import { NONE } from "../../templates/outline.js";
import { shortHash } from "../../templates/survey.js";
import { SamplePage } from "../../src/induce/sample-page.js";

type Edit = [from: number, to: number, text: string];

function edited(html: string, editsOf: (page: SamplePage, element: number) => Edit[]): string {
  const page = new SamplePage(html, "page");
  const elements = Array.from({ length: page.whole.end }, (_, tag) => tag).filter(
    (tag) => tag > 0 && page.isElement(tag),
  );
  const edits = elements.flatMap((element) => editsOf(page, element)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  let done = 0;
  const parts = edits.map(([from, to, text]) => html.slice(done, ((done = to), from)) + text);
  return parts.join("") + html.slice(done);
}

/** Gives every class a name that says nothing, as a new build of a site's style sheet does. */
export function withClassesRenamed(html: string, seed: string): string {
  return edited(html, (page, element) => {
    if (page.classes(element).length === 0) return [];
    const { starts, ends } = page.outline.stream;
    const names = page.classes(element).map((name) => `c${shortHash(seed + name)}${shortHash(name + seed)}`);
    const tag = html.slice(starts[element], ends[element]);
    return [
      [
        starts[element]!,
        ends[element]!,
        tag.replace(/(?<=[\s"'])class\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*)/i, `class="${names.join(" ")}"`),
      ],
    ];
  });
}

const BLOCKS = /^(?:div|li|td|article|section|dd|main)$/;
const PHRASES = /^(?:p|h\d|a|span)$/;

/** Wraps the content of every other kind of element in a new `div`, or a `span` where no `div` may stand. */
export function withWrappers(html: string, seed: string): string {
  return edited(html, (page, element) => {
    const name = page.nameOf(element);
    const { stream, closers } = page.outline;
    const closer = closers[element]!;
    const isClosed = closer < page.whole.end && stream.isEndTag(closer) && page.nameOf(closer) === name;
    const isChosen =
      parseInt(shortHash(`${seed} ${name} ${page.classes(element)[0]?.replace(/\d/g, "")} .`), 36) % 16 < 8;
    const wrapper = BLOCKS.test(name) ? "div" : PHRASES.test(name) ? "span" : undefined;
    if (!wrapper || !isClosed || !isChosen || page.outline.firstChild(element) === NONE) return [];
    const [open, close] = [stream.ends[element]!, stream.starts[closer]!];
    return [
      [open, open, `<${wrapper} class="wrap">`],
      [close, close, `</${wrapper}>`],
    ];
  });
}
