import type { Scope } from "../../../templates/page.js";
import { firstAtLeast } from "../../../templates/sorted.js";
import { PagegramError } from "../../errors.js";
import { quote } from "../../escape.js";
import type { NamedPage } from "../../html/named-page.js";
import { groupBy, most } from "../../collections.js";
import { SamplePage } from "../sample-page.js";
import { type Example, type Wanted, wantedOf } from "./examples.js";
import { type MarkedItem, type Span, hasMarks, takeMarks } from "./marks.js";
import { valueNotFound } from "./not-found.js";
import { type Spot, findSpots, isWithin } from "./spots.js";

/** An example, and where its values stand on each page that shows them all. */
export interface Label {
  readonly wanted: Wanted;
  readonly sightings: readonly Sighting[];
  /** The stretch between `^BEGIN^` and `^END^`, if the page carried the label. */
  readonly marked?: MarkedItem;
}

export interface Sighting {
  readonly page: SamplePage;
  /** For each field that has a value: the spots of each of its values. */
  readonly spots: ReadonlyMap<string, readonly (readonly Spot[])[]>;
}

/** All that the learner is given. */
export interface Task {
  readonly pages: readonly SamplePage[];
  readonly fields: readonly { readonly name: string; readonly list: boolean }[];
  readonly examples: readonly Label[];
  readonly rejects: readonly Label[];
}

export function taskOf(sources: readonly NamedPage[], examples: readonly Example[], rejects: readonly Example[]): Task {
  const unmarked = sources.map(({ name, html }) => (hasMarks(html) ? takeMarks(html, name) : { html, items: [] }));
  const pages = unmarked.map(({ html }, index) => new SamplePage(html, sources[index]!.name));
  const labels = [
    ...unmarked.flatMap(({ items }, index) => items.map((item) => locateMarks(pages[index]!, item))),
    ...examples.map((example) => locateExample(pages, wantedOf(example))),
  ];
  if (labels.length === 0) {
    throw new PagegramError(
      "bad-usage",
      "There is no example to learn from. Give --example FILE or --field name=value, or mark an item in the page with ^BEGIN^ and ^END^.",
    );
  }
  const names = [...new Set(labels.flatMap(({ wanted }) => [...wanted.keys()]))];
  const fields = names.map((name) => {
    const longest = most(labels, ({ wanted }) => wanted.get(name)?.length ?? 0);
    if (longest === 0) {
      throw new PagegramError(
        "bad-example",
        `No example has a value for ${quote(name)}. Add an example that shows one.`,
      );
    }
    return { name, list: longest > 1 || examples.some((example) => Array.isArray(example[name])) };
  });
  const strange = rejects.flatMap(Object.keys).find((name) => !names.includes(name));
  if (strange !== undefined) {
    throw new PagegramError(
      "bad-example",
      `A rejected record has ${quote(strange)}, which no example has. Check its spelling.`,
    );
  }
  return { pages, fields, examples: labels, rejects: rejects.map((reject) => locate(pages, wantedOf(reject))) };
}

function sight(page: SamplePage, wanted: Wanted): Sighting {
  const given = [...wanted].filter(([, values]) => values.length > 0);
  return {
    page,
    spots: new Map(given.map(([field, values]) => [field, values.map((value) => findSpots(page, value))])),
  };
}

function missingFrom({ spots }: Sighting): [field: string, index: number][] {
  return [...spots].flatMap(([field, values]) =>
    values.flatMap((found, index) => (found.length > 0 ? [] : [[field, index] as [string, number]])),
  );
}

function locate(pages: readonly SamplePage[], wanted: Wanted): Label {
  return {
    wanted,
    sightings: pages.map((page) => sight(page, wanted)).filter((sighting) => missingFrom(sighting).length === 0),
  };
}

function locateExample(pages: readonly SamplePage[], wanted: Wanted): Label {
  const label = locate(pages, wanted);
  if (label.sightings.length > 0) return label;
  const nearest = pages
    .map((page) => sight(page, wanted))
    .reduce((a, b) => (missingFrom(b).length < missingFrom(a).length ? b : a));
  const [field, index] = missingFrom(nearest)[0]!;
  throw valueNotFound([nearest.page], field, wanted.get(field)![index]!);
}

/** The tags that a span touches, counting the one whose text it starts in. */
function scopeOfSpan({ outline }: SamplePage, { from, to }: Span): Scope {
  return { start: firstAtLeast(outline.stream.ends, from + 1) - 1, end: firstAtLeast(outline.stream.starts, to) };
}

/** A label around text takes the text; one around tags alone takes the first `href` or `src`. */
function markedValue(page: SamplePage, span: Span & { name: string }): string {
  const inner = new SamplePage(page.outline.stream.html.slice(span.from, span.to), page.name);
  const links = Array.from(
    inner.outline.parents,
    (_, tag) => inner.take(tag, "@href", tag) || inner.take(tag, "@src", tag),
  );
  const value = inner.text(0) || links.find(Boolean);
  if (value) return value;
  throw new PagegramError(
    "bad-labels",
    `${page.name}: the label ^${span.name.toUpperCase()}^ holds no text, href or src. Put it around the value.`,
  );
}

function locateMarks(page: SamplePage, marked: MarkedItem): Label {
  const wanted = new Map<string, string[]>();
  const spots = new Map<string, Spot[][]>();
  for (const [name, spans] of groupBy(marked.fields, (field) => field.name)) {
    const values = spans.map((span) => markedValue(page, span));
    const found = spans.map((span, at) =>
      findSpots(page, values[at]!).filter((spot) => isWithin(spot, scopeOfSpan(page, span))),
    );
    const lost = found.findIndex((some) => some.length === 0);
    if (lost >= 0) throw valueNotFound([page], name, values[lost]!);
    wanted.set(name, values);
    spots.set(name, found);
  }
  return { wanted, sightings: [{ page, spots }], marked };
}
