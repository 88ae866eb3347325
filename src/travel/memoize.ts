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
