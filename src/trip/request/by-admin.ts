// An admin can change a booking for its traveller. They take the traveller's steps, in their own name.
import type { Trip } from "../context.js";
import type { TravellerEvent } from "../events.js";

/** What the trip knows of the admins on its change, once it has this event. */
export function withActor(trip: Trip, { type, admin }: TravellerEvent): Pick<Trip, "byAdmin"> {
  const { byAdmin, bookingBeforeChange } = trip;
  const isShared = bookingBeforeChange && (!admin || !byAdmin || byAdmin.isShared);
  const shared = isShared && ({ isShared: true } as const);
  if (admin) {
    const personIds = [...new Set([...(byAdmin?.personIds ?? []), admin])];
    const dropped = isShared && type === "cancel" && { droppedBy: admin };
    return { byAdmin: { ...byAdmin, ...shared, ...dropped, personIds, leading: admin } };
  }
  if (!byAdmin) return {};
  // Whatever comes of cancelling the booking itself is not the admin's doing.
  const isOver = type === "cancel" && !bookingBeforeChange;
  return { byAdmin: isOver ? undefined : { ...byAdmin, ...shared, leading: undefined } };
}

/** All that the choice of approvers needs to know of a trip. */
export type Parties = Pick<Trip, "travellerId" | "requesterId" | "byAdmin">;

/** They travel on it, arranged it or worked on its change, so they may not approve it. */
export function isParty(trip: Parties, personId: string): boolean {
  return [trip.travellerId, trip.requesterId, ...(trip.byAdmin?.personIds ?? [])].includes(
    personId,
  );
}
