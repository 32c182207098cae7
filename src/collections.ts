interface Store<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The value stored under a key, made and stored first if there is none. */
export function remember<K, V>(store: Store<K, V>, key: K, make: () => NoInfer<V>): V {
  let value = store.get(key);
  if (value === undefined) store.set(key, (value = make()));
  return value;
}

export function groupBy<T, K>(things: Iterable<T>, keyOf: (thing: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const thing of things) remember(groups, keyOf(thing), () => []).push(thing);
  return groups;
}

/** The first thing for each key. */
export function uniqueBy<T>(things: Iterable<T>, keyOf: (thing: T) => unknown): T[] {
  return [...groupBy(things, keyOf).values()].map((group) => group[0]!);
}

/** Lowest first; ties keep their order. */
export function sortBy<T>(things: Iterable<T>, rankOf: (thing: T) => number): T[] {
  return [...things]
    .map((thing) => ({ thing, rank: rankOf(thing) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ thing }) => thing);
}

/** At most `count` things, evenly spread, with the first and the last among them. */
export function spread<T>(things: readonly T[], count: number): T[] {
  if (things.length <= count) return [...things];
  return Array.from({ length: count }, (_, index) => things[Math.round((index * (things.length - 1)) / (count - 1))]!);
}

export function sum<T>(things: readonly T[], valueOf: (thing: T, index: number) => number | boolean): number {
  let total = 0;
  for (let index = 0; index < things.length; index++) total += Number(valueOf(things[index]!, index));
  return total;
}

export function mean<T>(
  things: readonly T[],
  valueOf: (thing: T, index: number) => number | boolean,
  ifNone = 0,
): number {
  return things.length === 0 ? ifNone : sum(things, valueOf) / things.length;
}

export function least<T>(things: readonly T[], valueOf: (thing: T, index: number) => number, ifNone = 0): number {
  let low = things.length === 0 ? ifNone : Infinity;
  for (let index = 0; index < things.length; index++) low = Math.min(low, valueOf(things[index]!, index));
  return low;
}

export function most<T>(things: readonly T[], valueOf: (thing: T, index: number) => number, ifNone = 0): number {
  return -least(things, (thing, index) => -valueOf(thing, index), -ifNone);
}
