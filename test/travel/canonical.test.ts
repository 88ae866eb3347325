import fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalJson } from "../../src/travel/canonical.js";

// Stored hashes depend on every byte, so this slow and plain definition must always agree.
const defined = (value: unknown) =>
  JSON.stringify(value, (_, inner) =>
    inner && typeof inner === "object" && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );

test("keys are sorted, with whole numbers first, and none is left out", () => {
  const parsed = JSON.parse('{"b":[{"z":1,"toJSON":2}],"10":0,"__proto__":{"x":1},"9":0,"B":0}');

  expect(canonicalJson({ ...parsed, at: new Date(0), gone: undefined })).toBe(
    '{"9":0,"10":0,"B":0,"__proto__":{"x":1},"at":"1970-01-01T00:00:00.000Z","b":[{"toJSON":2,"z":1}]}',
  );
});

test("any value is written as the definition writes it", () => {
  const key = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.nat().map(String),
    fc.constant("__proto__"),
  );
  fc.assert(
    fc.property(fc.anything({ key, withDate: true, withSparseArray: true }), (value) => {
      expect(canonicalJson(value)).toBe(defined(value));
    }),
    { seed: 1, numRuns: 500 },
  );
});
