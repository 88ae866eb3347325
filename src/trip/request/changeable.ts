// Whether a traveller may still rewrite what a trip asks for.
import { openTaskOf } from "../agency/tasks.js";
import { isSelfReported, liveOrders } from "../context.js";
import { hasTag, type Snapshot } from "../machine.js";

/** Its request can be rewritten without asking anything of an approver or a supplier. */
export function isRevisable({ state }: Pick<Snapshot, "state">): boolean {
  return hasTag(state, "revisable");
}

/** Nothing is booked or held for it, and nobody has been asked about it, so dropping it loses nothing. */
export function isOnlyASearch({ state, trip }: Pick<Snapshot, "state" | "trip">): boolean {
  const isWithOthers = liveOrders(trip).length > 0 || openTaskOf(trip, "quote") !== undefined;
  return isRevisable({ state }) && !trip.bookingBeforeChange && !isWithOthers;
}

/** It can also be a booking, which a new wish then starts to change. */
export function isChangeable({ state, trip }: Pick<Snapshot, "state" | "trip">): boolean {
  return !isSelfReported(trip) && (isRevisable({ state }) || state === "booked");
}
