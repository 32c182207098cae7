/** The index of the first number in a sorted list that is at least `least`. */
export function firstAtLeast(sorted: ArrayLike<number>, least: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The numbers of a sorted list from `least` up to `limit`. */
export function sortedBetween(sorted: readonly number[], least: number, limit: number): number[] {
  const from = firstAtLeast(sorted, least);
  if (from === sorted.length || sorted[from]! >= limit) return [];
  // Mostly there is one, which needs no second search.
  if (from + 1 === sorted.length || sorted[from + 1]! >= limit) return [sorted[from]!];
  return sorted.slice(from, firstAtLeast(sorted, limit));
}

export function sortedIncludes(sorted: ArrayLike<number>, wanted: number): boolean {
  return sorted[firstAtLeast(sorted, wanted)] === wanted;
}
