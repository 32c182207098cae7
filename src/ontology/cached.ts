import { remember } from "../collections.js";

/** Makes a function keep its results, for things such as Intl's objects that take far longer to make than to use. */
export function cached<K, V>(make: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => remember(known, key, () => make(key));
}
