// Meta search: the records that several sources have in common become one, and their ranks are fused.
import { type Scalar, type TypedValues, type Value, entityOf, isBlank, isEntityValue } from "../model/model.js";
import type { Source } from "../source/source.js";
import type { SourceReading } from "./read-source.js";
import { type CollectedRecord, keyOf } from "./records.js";

/** The usual constant of reciprocal rank fusion. It lets the agreement of sources outweigh one first place. */
const RANK_OFFSET = 60;
const TRACKING = /^(?:utm_\w+|gclid|fbclid|msclkid)$/;

interface Hit {
  readonly source: Source;
  readonly values: TypedValues;
  readonly rank: number;
}

/** The best first. Of two that score the same, the one that was found first. */
export function merged(readings: readonly SourceReading[]): CollectedRecord[] {
  const groups = new Map<string | Hit, Hit[]>();
  for (const { source, rows } of readings) {
    const identityOf = identifier(source);
    for (const [index, { values, faults }] of rows.entries()) {
      if (faults.length > 0) continue;
      const hit = { source, values, rank: index + 1 };
      const identity = identityOf(values) ?? hit;
      const group = groups.get(identity);
      if (group) group.push(hit);
      else groups.set(identity, [hit]);
    }
  }
  return [...groups.values()].map(fused).sort((one, other) => other.score - one.score);
}

/** Gives what a record has in common with its duplicates, and with no others. */
function identifier({ key, attributes, ontology, entity }: Source): (values: TypedValues) => string | undefined {
  // Two kinds of one entity can be the same thing.
  const family = entity.isA.findLast((name) => entityOf(ontology, name).key.length > 0) ?? entity.name;
  const isUrl = key.map((path) => attributes.find((attribute) => attribute.path === path)!.type.name === "url");
  /** For each identity, the fragments of the first addresses that this source gave for it. */
  const fragments = new Map<string, string>();
  return (values) => {
    const parts = key.length > 0 ? keyOf(values, key) : undefined;
    if (!parts) return undefined;
    const identity = JSON.stringify([family, key, parts.map((part, at) => (isUrl[at] ? comparable(part) : part))]);
    // A source that lists two places on one page means two things.
    const fragment = parts.map((part, at) => (isUrl[at] ? new URL(String(part)).hash : "")).join();
    if (!fragments.has(identity)) fragments.set(identity, fragment);
    return fragments.get(identity) === fragment ? identity : identity + fragment;
  };
}

/** An address without what sites write differently for the same page. */
function comparable(address: Scalar): string {
  const { protocol, host, pathname, searchParams, hash } = new URL(String(address));
  const query = new URLSearchParams([...searchParams].filter(([name]) => !TRACKING.test(name)));
  query.sort();
  const route = /^#[/!]/.test(hash) ? hash : "";
  return `${protocol.replace("https", "http")}${host.replace(/^www\./, "")}${pathname.replace(/\/$/, "")}?${query.toString()}${route}`;
}

function fused(hits: Hit[]): CollectedRecord & { score: number } {
  const [best, ...others] = hits.sort((one, other) => one.rank - other.rank) as [Hit, ...Hit[]];
  const ranks = new Map<string, number>();
  for (const { source, rank } of hits) if (!ranks.has(source.name)) ranks.set(source.name, rank);
  let { values } = best;
  for (const other of others) {
    const fuller = filledIn(values, other.values);
    // The gaps that a choice leaves must stay.
    if (fuller !== values && !best.source.check(fuller)) values = fuller;
  }
  const score = [...ranks.values()].reduce((sum, rank) => sum + 1 / (RANK_OFFSET + rank), 0);
  return { source: best.source.name, entity: best.source.entity.name, values, ranks: Object.fromEntries(ranks), score };
}

/** `values`, with what it lacks taken from `other`. It is the same object if that adds nothing. */
function filledIn(values: TypedValues, other: TypedValues): TypedValues {
  let result = values;
  for (const [name, own] of Object.entries(values)) {
    const offered: Value = Object.hasOwn(other, name) ? other[name]! : null;
    const value =
      isEntityValue(own) && isEntityValue(offered)
        ? filledIn(own, offered)
        : isBlank(own) && !isBlank(offered)
          ? offered
          : own;
    if (value !== own) result = { ...result, [name]: value };
  }
  return result;
}
