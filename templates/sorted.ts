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

export function sortedIncludes(sorted: ArrayLike<number>, wanted: number): boolean {
  return sorted[firstAtLeast(sorted, wanted)] === wanted;
}
