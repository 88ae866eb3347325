// A purchase or a change ends half-made when something that cannot be undone is bought, and the rest
// then fails. What was bought stands, and the rest is missing until it is booked or not needed.
import { HOUR_MS, MINUTE_MS } from "../../travel/dates.js";
import type { MissingPart, Trip } from "../context.js";
import { partIn, withPart } from "../parts-and-orders.js";
import type { PartId } from "../part-id.js";
import type { Part } from "../part.js";
import { withoutAdminsHours } from "../request/by-admin.js";
import type { TripUpdate } from "../setup.js";
import { rejectedAfterFailure } from "./failure.js";
import { withReplacementNoted } from "../savings/rebooking.js";

const LONGEST_WAIT_MS = 4 * HOUR_MS;
const SHORTEST_WAIT_MS = 15 * MINUTE_MS;

export function asMissing({ id, kind, stay, rental, startsAtMs, endsAtMs }: Part): MissingPart {
  return { id, kind, stay, ...(rental && { rental }), startsAtMs, endsAtMs };
}

export function isMissing({ missing }: Pick<Trip, "missing">, id: PartId): boolean {
  return missing?.parts.some((part) => part.id === id) ?? false;
}

/** The traveller has four hours, or a quarter of the time until the part is needed if that is less. */
export function caseDueAtMs(parts: MissingPart[], nowMs: number): number {
  const leftMs = Math.min(...parts.map(({ startsAtMs }) => startsAtMs)) - nowMs;
  return nowMs + Math.round(Math.min(Math.max(leftMs / 4, SHORTEST_WAIT_MS), LONGEST_WAIT_MS));
}

/** A second try that fails too does not put off the admins' case. */
export function leftMissing(trip: Trip, parts: MissingPart[]): TripUpdate {
  if (parts.length === 0) return { missing: null };
  const { isChange, dueAtMs } = trip.missing ?? {
    isChange: trip.bookingBeforeChange !== null,
    dueAtMs: caseDueAtMs(parts, trip.nowMs),
  };
  return {
    missing: { parts, failure: trip.failure, isChange, isOffered: false, dueAtMs },
    rejectedOffers: rejectedAfterFailure(trip),
  };
}

/** From here on, what was bought is the booking. An old part whose replacement failed stays in it. */
export function concluded(trip: Trip): TripUpdate {
  const unbought = trip.parts.filter(({ order }) => order === null);
  const before = trip.bookingBeforeChange;
  const parts = unbought
    .flatMap(({ id }) => (before && partIn(before, id)) ?? [])
    .reduce(
      withPart,
      trip.parts.filter(({ order }) => order !== null),
    );
  return {
    ...leftMissing(trip, unbought.map(asMissing)),
    draft: withoutAdminsHours(trip),
    orders: withReplacementNoted(trip),
    parts,
    bookingBeforeChange: null,
    ending: before ? "changed" : "bought",
  };
}
