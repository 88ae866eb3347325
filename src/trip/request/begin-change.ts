import type { Trip } from "../context.js";
import { liveOrders } from "../parts-and-orders.js";
import type { TripUpdate } from "../setup.js";

/** Saves the booking, which the trip returns to unless the change is bought. */
export function beginChange(trip: Trip): TripUpdate {
  const parts = trip.parts.filter(({ order }) =>
    liveOrders(trip).some(({ reference }) => reference === order),
  );
  const leading = trip.byAdmin?.leading;
  return {
    bookingBeforeChange: { draft: trip.draft, parts },
    byAdmin: leading ? { personIds: [leading], leading } : undefined,
    parts,
    unfit: undefined,
    leftOut: undefined,
    searchResults: {},
    rejectedOffers: [],
    changes: 0,
    searches: 0,
    reason: null,
    agreedAtMs: null,
    failure: null,
    setback: null,
  };
}
