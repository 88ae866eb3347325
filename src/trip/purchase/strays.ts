// Orders that a supplier has for a trip which the trip did not know of, and taking one as its own.
import { partIn, withPart, type Order, type Stray, type Trip } from "../context.js";
import type { Draft } from "../request/draft.js";
import { record } from "../effects.js";
import { needsApproval, type Part } from "../part.js";
import type { Change } from "../setup.js";

/** Money has moved for it and no admin has decided on it, so buying more could be buying twice. */
export function isUnsettled({ state: { status }, kept }: Stray): boolean {
  return !kept && status !== "cancelled" && status !== "held";
}

export function hasUnsettledStray({ strays = [] }: Trip): boolean {
  return strays.some(isUnsettled);
}

export function withStray(trip: Trip, stray: Stray, by: string | null): Change {
  const others = (trip.strays ?? []).filter(({ state }) => state.id !== stray.state.id);
  return { strays: [...others, stray], effects: [record({ step: "stray", ...stray, by })] };
}

/** The chosen part that such an order could be for. During a change, the booking has its own. */
export function unboughtPart(
  trip: Trip,
  { kind, supplier }: Omit<Stray, "kept">,
): Part | undefined {
  const part = partIn(trip, kind);
  return part?.supplier === supplier && !isBought(trip, part) && !trip.kept ? part : undefined;
}

export function isBought({ orders }: Trip, { order }: Part): boolean {
  return orders.some(
    ({ reference, state: { status } }) =>
      reference === order && (status === "confirmed" || status === "reserved"),
  );
}

/** The trip with this order as its own, for that part. */
export function withOrderFor(
  trip: Trip,
  part: Part,
  { reference, state }: Pick<Order, "reference" | "state">,
): Trip {
  const { kind, entry, supplier } = part;
  const order: Order = {
    kind,
    entry,
    supplier,
    reference,
    state,
    recordedBy: null,
    wasConfirmed: state.status !== "held",
    wayOut: null,
    undoAttempts: 0,
    undoFailed: false,
    edition: 0,
  };
  return {
    ...trip,
    orders: [...trip.orders.filter((old) => old.reference !== reference), order],
    strays: trip.strays?.filter((stray) => stray.state.id !== state.id),
    parts: withPart(trip.parts, { ...part, order: reference }),
  };
}

/** The trip becomes a booking of just what has been bought. The traveller can add the rest. */
export function bookedAsBought(trip: Trip): Change {
  const parts = trip.parts
    .filter((part) => isBought(trip, part))
    .map((part) => (needsApproval(part) ? { ...part, approved: part.total } : part));
  return {
    orders: trip.orders,
    strays: trip.strays,
    parts,
    draft: draftOf(trip.draft, parts),
    list: null,
    failure: null,
    setback: null,
    interrupted: null,
    away: true,
    afterUndo: "bought",
  };
}

/** The request, without whatever these parts leave out. */
export function draftOf(draft: Draft, parts: Part[]): Draft {
  const stay = partIn({ parts }, "hotel")?.stay;
  if (!stay) return draft.hotel?.wanted ? { ...draft, hotel: { wanted: false } } : draft;
  if (partIn({ parts }, "flight") || !draft.flight) return draft;
  const [{ destination }] = draft.legs;
  return {
    ...draft,
    flight: false,
    legs: [{ destination, date: { kind: "known", date: stay.checkIn } }],
    returnDate: { kind: "known", date: stay.checkOut },
  };
}
