// Queries on a data set. They see it as the XML that it prints.
import { type Element, type Node, parseXmlDocument } from "slimdom";
import { type TypedValues, type Value, isEntityValue, isList } from "../model/model.js";
import { badQuery } from "../query/query-fault.js";
import { Query, type QueryLanguage } from "../query/query.js";
import { isElement, parentOf } from "../query/tree.js";
import type { Source } from "../source/source.js";
import type { CollectedRecord } from "./records.js";
import { resultsXml } from "./results-xml.js";

/** Compiles a query, and refuses one with a name that no record can have, since it would quietly select nothing. */
export function recordQuery(text: string, language: QueryLanguage | undefined, sources: readonly Source[]): Query {
  const query = Query.compile(text, language);
  const entities = sources.flatMap(({ ontology }) => ontology.entities);
  const names = new Set([
    "RESULTS",
    ...entities.flatMap(({ name, members }) => [name, ...members.map((member) => member.name)]),
  ]);
  const unknown = query.names.find((name) => !names.has(name));
  if (unknown) throw badQuery(text, `names ${unknown}, which no record has. Use these: ${[...names].join(", ")}.`);
  return query;
}

const resultsOf = (records: readonly CollectedRecord[]): Element =>
  parseXmlDocument(resultsXml(records)).documentElement!;

/** Whether a condition holds, with the record as its context. */
export function satisfies(record: CollectedRecord, condition: Query): boolean {
  return condition.holds(resultsOf([record]).firstElementChild!);
}

/** A selected record stays whole. Members that are selected from one entity make one record, and a value makes its own. */
export function selected(records: readonly CollectedRecord[], query: Query): CollectedRecord[] {
  const results = resultsOf(records);
  const recordOf = new Map(results.children.map((element, index) => [element as Node, records[index]!]));
  const holderOf = (node: Node | null): CollectedRecord | undefined =>
    node ? (recordOf.get(node) ?? holderOf(parentOf(node))) : undefined;
  const valueOf = (element: Element): Value => {
    const record = recordOf.get(element);
    if (record) return record.values;
    const member = memberOf(element);
    const namesakes = (): Element[] =>
      element.parentElement!.children.filter(({ localName }) => localName === element.localName);
    return isList(member) ? member[namesakes().indexOf(element)]! : member;
  };
  const memberOf = (element: Element): Value => (valueOf(element.parentElement!) as TypedValues)[element.localName]!;

  // A path may start at RESULTS or inside it.
  const inside = query.run(results);
  const matches = inside.length > 0 ? inside : query.run(results.ownerDocument!);
  const parts = new Map<Node, Record<string, Value>>();
  return matches.flatMap((match): CollectedRecord | readonly CollectedRecord[] => {
    const { node, computed } = match;
    const holder = holderOf(node ?? null);
    if (!computed && !holder && (node === results || node === results.ownerDocument)) return records;
    const source = holder?.source ?? "";
    if (computed || !isElement(node!)) return { source, entity: "RESULT", values: { value: match.value } };
    if (recordOf.has(node)) return holder!;
    const value = valueOf(node);
    if (isEntityValue(value)) return { source, entity: node.localName, values: value };
    const parent = node.parentElement!;
    const isFirst = !parts.has(parent);
    if (isFirst) parts.set(parent, {});
    const values = parts.get(parent)!;
    const earlier = values[node.localName];
    values[node.localName] = isList(memberOf(node)) ? [...(isList(earlier) ? earlier : []), value] : value;
    return isFirst ? { source, entity: parent.localName, values } : [];
  });
}
