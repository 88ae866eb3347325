// Version 3 remembers what a half-made purchase or change has left unbought.
import { z } from "zod";

const part = z.looseObject({
  id: z.string(),
  kind: z.string(),
  foundIn: z.string(),
  netCost: z.unknown(),
  order: z.string().nullable(),
  stay: z.unknown(),
  startsAtMs: z.number(),
  endsAtMs: z.number(),
});

const trip = z.looseObject({
  nowMs: z.number(),
  parts: z.array(part),
  bookingBeforeChange: z.looseObject({}).nullable(),
  searchResults: z.record(z.string(), z.looseObject({ listingId: z.string() })),
  failure: z.looseObject({ partId: z.string(), kind: z.string() }).nullable(),
  ending: z.string(),
});

function withMissing(state: string, old: z.infer<typeof trip>): object {
  const { parts, bookingBeforeChange: before, failure } = old;
  // The ticket that was chosen in the latest change has been exchanged.
  const isExchanged = parts.some(
    ({ id, netCost, order, foundIn }) =>
      netCost !== null && order !== null && foundIn === old.searchResults[id]?.listingId,
  );
  if (before && isExchanged) {
    const unfinished = parts
      .filter(({ order }) => order === null)
      .map(({ id, kind, stay, startsAtMs, endsAtMs }) => ({
        id,
        kind,
        stay,
        startsAtMs,
        endsAtMs,
      }));
    return { ...old, bookingBeforeChange: { ...before, unfinished }, missing: null };
  }

  // Version 2 called a change "unchanged" when its room failed after the exchange.
  const ending = failure && isExchanged ? "changed" : old.ending;
  if (state !== "booked" || failure?.kind !== "hotel" || ending === "unchanged" || !parts[0])
    return { ...old, missing: null };
  // It did not keep the room that failed, so its nights are not known.
  const { startsAtMs, endsAtMs } = parts[0];
  const missing = {
    parts: [{ id: failure.partId, kind: "hotel", stay: null, startsAtMs, endsAtMs }],
    failure,
    isChange: ending === "changed",
    isOffered: true,
    dueAtMs: old.nowMs,
  };
  return { ...old, ending, missing };
}

const snapshot = z.object({ state: z.string(), trip }).transform(({ state, trip: old }) => ({
  schemaVersion: 3,
  state,
  trip: withMissing(state, old),
}));
const version2 = z.object({ snapshot, work: z.array(z.unknown()) });

export function toVersion3(stored: unknown): z.infer<typeof version2> | undefined {
  return version2.safeParse(stored).data;
}
