/** The database reorders keys, so whatever is hashed or compared as text has them sorted. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(sorted(value));
}

// Sorts a copy, because passing a replacer makes JSON.stringify much slower.
function sorted(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if ("toJSON" in value && typeof value.toJSON === "function")
    return sorted(Reflect.apply(value.toJSON, value, []));
  if (Array.isArray(value)) return value.map(sorted);
  // An ordinary object would take this key as its prototype, and so leave it out of the hash.
  const copy: Record<string, unknown> = Object.hasOwn(value, "__proto__")
    ? { __proto__: null }
    : {};
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- any object can be read by its keys
  const fields = value as Record<string, unknown>;
  for (const key of Object.keys(fields).sort()) copy[key] = sorted(fields[key]);
  return copy;
}
