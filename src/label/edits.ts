import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import { sortBy } from "../collections.js";
import { precedingCaption } from "../induce/generalise/captions.js";
import type { Doubt } from "../induce/generalise/doubts.js";
import type { SamplePage } from "../induce/sample-page.js";
import { isHeading, nameField } from "../induce/unlabelled/names.js";
import { type Labels, type Mark, isMarkOf, showsAValue, withCell, withValuesMoved } from "./labels.js";
import { holds, kindOf, pick, picksLike, rowsNear } from "./picks.js";
import { type Found, type PickKind, type Pointed, type Row, type WantedField, pickKinds } from "./protocol.js";

/** What the user is looking at. Each edit gives the labels that it may mean, the likeliest first. */
export interface Scene {
  readonly labels: Labels;
  readonly page: SamplePage;
  readonly rows: readonly Row[];
}

/** Makes a field of the first of text, image and link that is no field yet. */
export function addField(scene: Scene, pointed: Pointed): Labels[] {
  const { labels, page, rows } = scene;
  const taken = rowsNear(page, rows, pointed.element).flatMap(({ cells }) => Object.values(cells).flat());
  const within = (outer: Found, inner: Found): boolean => holds(page.scopeOf(outer.element), inner.element);
  const found = offered(page, pointed, ["text", "image", "link"]).find(
    (one) => !taken.some((other) => one.value === other.value && (within(one, other) || within(other, one))),
  );
  if (!found) throw new PagegramError("bad-labels", "That is a field already. Click another value.");
  return withField(scene, nameOf(page, found, labels), found);
}

export function fillField(scene: Scene, wanted: WantedField & Pointed): Labels[] {
  const { name, kinds } = wanted;
  const labels = {
    ...withValuesMoved(scene.labels, name),
    fields: scene.labels.fields.filter((one) => one.name !== name),
  };
  return withField({ ...scene, labels }, name, offered(scene.page, wanted, kinds)[0]!);
}

function offered(page: SamplePage, pointed: Pointed, kinds: readonly PickKind[]): Found[] {
  const found = kinds.flatMap((kind) => pick(page, pointed, kind) ?? []);
  if (found.length > 0) return found;
  throw new PagegramError("bad-labels", `There is no ${kinds.join(" or ")} there. Click another value.`);
}

function withField({ labels, page, rows }: Scene, name: string, found: Found): Labels[] {
  const grown = { ...labels, fields: [...labels.fields, { name, list: false }] };
  const near = rowsNear(page, rows, found.element);
  if (near.length === 0) return [{ ...grown, marks: [...labels.marks, markOf(page, name, found)] }];
  return near.map((row) => withCell(grown, page, row, name, [found]));
}

function nameOf(page: SamplePage, found: Found, { fields }: Labels): string {
  const { element: holder, value } = found;
  const taken = fields.map(({ name }) => name);
  const caption = precedingCaption(page, holder, holder - 2);
  const isTitle = !taken.includes("title") && (taken.length === 0 || isHeading(page, holder));
  const field = { kind: kindOf(page, found), holder, values: [value], isTitle };
  return nameField(page, { ...field, caption: caption?.endsWith(":") ? caption : undefined }, taken);
}

function markOf(page: SamplePage, field: string, found: Found): Mark {
  return { page, anchor: found.element, values: new Map([[field, [found]]]) };
}

/** A value of a field on this page: one that the user gave, if there is one. */
export function specimenOf({ labels, page, rows }: Scene, field: string): { row: Row; found: Found } | undefined {
  const filled = rows.filter(({ cells }) => cells[field]?.length);
  const given = labels.marks.filter(({ values }) => values.get(field)?.length);
  const row = filled.find((one) => given.some(isMarkOf(page, one))) ?? filled[0];
  return row && { row, found: row.cells[field]![0]! };
}

function specimenOrFault(scene: Scene, field: string): { row: Row; found: Found } {
  const specimen = specimenOf(scene, field);
  if (specimen) return specimen;
  throw new PagegramError("bad-labels", `${scene.page.name} has no ${quote(field)}. Go to a page that has one.`);
}

/** Corrects a cell. With no row, the value is that of the item around it, or of an item that was missed. */
export function pointAt(scene: Scene, field: string, pointed: Pointed, row?: Row): Labels[] {
  const { labels, page, rows } = scene;
  const specimen = specimenOf(scene, field);
  const kinds = specimen ? [kindOf(page, specimen.found)] : pickKinds;
  const found = offered(page, pointed, kinds)[0]!;
  const own = row ?? rows.find((one) => holds(one, found.element));
  if (!own) return [{ ...labels, marks: [...labels.marks, markOf(page, field, found)] }];
  const alike = labels.fields.some(({ name, list }) => name === field && list) ? picksLike(page, found, own) : [];
  return [withCell(labels, page, own, field, alike.length > 1 ? alike : [found])];
}

export function retake(scene: Scene, field: string, kind: PickKind): Labels[] {
  const { page } = scene;
  const { row } = specimenOrFault(scene, field);
  const values = row.cells[field]!.flatMap(({ element }) => pick(page, { element }, kind) ?? []);
  if (values.length === 0) throw new PagegramError("bad-labels", `${quote(field)} has no ${kind}. Click on one.`);
  return [withCell(withValuesMoved(scene.labels, field), page, row, field, values)];
}

/** A list is shown by the item with the most values like the field's. */
export function recount(scene: Scene, field: string, list: boolean): Labels[] {
  const { page, rows } = scene;
  const specimen = specimenOrFault(scene, field);
  const fields = scene.labels.fields.map((one) => (one.name === field ? { name: field, list } : one));
  const labels = { ...withValuesMoved(scene.labels, field), fields };
  const single = withCell(labels, page, specimen.row, field, [specimen.found]);
  if (!list) return [single];
  const [fullest] = sortBy(rows, (row) => -picksLike(page, specimen.found, row).length);
  const values = picksLike(page, specimen.found, fullest!);
  return values.length > 1 ? [withCell(labels, page, fullest!, field, values), single] : [single];
}

export function reject({ labels, page }: Scene, row: Row): Labels[] {
  const record = { page, anchor: row.start, values: new Map(Object.entries(row.cells)) };
  const marks = labels.marks.filter((mark) => !isMarkOf(page, row)(mark));
  return [{ ...labels, marks, rejects: [...labels.rejects, record] }];
}

/** Settles a doubt about the page of the scene. */
export function answer(scene: Scene, doubt: Doubt, isRight: boolean): Labels[] {
  const { labels, page, rows } = scene;
  const pins = (value: Doubt["record"][string] | undefined) => [value ?? []].flat().map((one) => ({ value: one }));
  const values = new Map(Object.entries(doubt.record).map(([field, value]) => [field, pins(value)]));
  const row = rows.find(({ cells }) =>
    [...values].every(([field, some]) => cells[field]?.[0]?.value === some[0]?.value),
  );
  if (doubt.kind === "value" && row)
    return [withCell(labels, page, row, doubt.field, pins(isRight ? doubt.record[doubt.field] : doubt.rival))];
  const mark = { page, anchor: row?.start ?? 0, values };
  if (doubt.kind === "value" || !showsAValue(mark)) return [labels];
  if (doubt.included !== isRight) return row ? reject(scene, row) : [{ ...labels, rejects: [...labels.rejects, mark] }];
  const [first] = [...values].filter(([, some]) => some.length > 0);
  if (row) return [withCell(labels, page, row, first![0], row.cells[first![0]]!)];
  return [{ ...labels, marks: [...labels.marks, { ...mark, values: new Map([first!]) }] }];
}
