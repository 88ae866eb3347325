import { LRUCache } from "lru-cache";

const MAX_RESULTS = 2000;

/** Keeps a pure function's recent results. Arguments that are objects need a `keyOf`. */
export function memoize<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
  keyOf: (...args: NoInfer<Args>) => string = (...args) => args.join(" "),
): (...args: Args) => Result {
  const results = new LRUCache<string, { value: Result }>({ max: MAX_RESULTS });
  return (...args) => {
    const key = keyOf(...args);
    let result = results.get(key);
    if (!result) results.set(key, (result = { value: compute(...args) }));
    return result.value;
  };
}

/** What the cache holds for the key, which is worked out and kept if it holds nothing. */
export function remember<Key, Value>(
  cache: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  work: () => Value,
): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = work()));
  return value;
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) remember(groups, keyOf(item), (): Item[] => []).push(item);
  return groups;
}
