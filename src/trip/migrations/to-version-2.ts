// Version 2 gives parts ids, lets a request hold several hotels, and renames some fields.
// References and attempt numbers are left exactly as they are: with others, a write that was sent
// and not yet answered would look absent at its supplier, and be sent again.
import { z } from "zod";

/** Version 1 had at most one part of each kind. */
const ID_OF = { flight: "F1", hotel: "H1" };
const kind = z.enum(["flight", "hotel"]);

const withPartId = z
  .looseObject({ kind })
  .transform((old) => ({ ...old, partId: ID_OF[old.kind] }));
const byPartId = withPartId.transform(({ kind: _, ...rest }) => rest);
const parts = z.array(
  z.looseObject({ kind }).transform((old) => ({ ...old, id: ID_OF[old.kind] })),
);
const draft = z
  .looseObject({})
  .transform(({ hotel, ...rest }) => ({ ...rest, hotels: hotel ? [hotel] : [] }));
const task = z
  .looseObject({ part: kind.nullable() })
  .transform((old) => ({ ...old, partId: old.part && ID_OF[old.part] }));
const order = withPartId.transform((old) => renamed(old, { wayOut: "cancelTerms" }));

const slot = z
  .looseObject({ kinds: z.array(kind) })
  .transform(({ kinds, ...rest }) => ({ ...rest, partIds: kinds.map((one) => ID_OF[one]) }));
const detour = z.looseObject({}).transform((old) => renamed(old, { seat: "slot" }));
const withSlots = z
  .looseObject({ seats: z.array(slot), detours: z.array(detour) })
  .transform((old) => renamed(old, { seats: "slots" }));

const trip = z.looseObject({
  draft,
  parts,
  kept: z.object({ draft, parts }).nullable(),
  found: z.looseObject({}).transform((old) => renamed(old, ID_OF)),
  list: withPartId.nullable(),
  disruption: withPartId.nullable(),
  failure: withPartId.nullable(),
  call: withPartId.nullable(),
  steps: z.array(byPartId),
  orders: z.array(order),
  tasks: z.array(task),
  route: withSlots.nullable(),
  approvals: z.array(withSlots),
  afterUndo: z.string().transform((old) => (old === "kept" ? "unchanged" : old)),
});

const NEW_NAMES = {
  afterAttention: "resumeAt",
  afterUndo: "ending",
  found: "searchResults",
  gone: "rejectedOffers",
  interrupted: "earlierSetback",
  kept: "bookingBeforeChange",
  misses: "failedReadsInARow",
  watch: "bookingGeneration",
};

const snapshot = z.object({ state: z.string(), trip }).transform(({ state, trip: old }) => {
  // This was a setback, and is now a state.
  const isUnchecked = old.setback === "restored";
  return {
    schemaVersion: 2,
    state: isUnchecked ? "awaitingRestoreCheck" : state,
    trip: { ...renamed(old, NEW_NAMES), setback: isUnchecked ? null : old.setback },
  };
});

const work = z
  .looseObject({
    call: withPartId.optional(),
    asks: z.array(byPartId).optional(),
    query: z.looseObject({ kind }).optional(),
  })
  .transform((old) => (old.query ? { ...old, partId: ID_OF[old.query.kind] } : old));
const version1 = z.object({ snapshot, work: z.array(work) });

export function toVersion2(stored: unknown): z.infer<typeof version1> | undefined {
  return version1.safeParse(stored).data;
}

function renamed(old: object, names: Record<string, string>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(old).map(([key, value]) => [names[key] ?? key, value]));
}
