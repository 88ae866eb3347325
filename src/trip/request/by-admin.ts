// An admin can change a booking for its traveller. They take the traveller's steps, in their own name.
import { canonicalJson } from "../../travel/canonical.js";
import type { TimeWindow } from "../../travel/proposal.js";
import type { Trip } from "../context.js";
import type { TravellerEvent } from "../events.js";
import type { Draft } from "./draft.js";
import { askedJourneyOf } from "./queries.js";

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

/** Hours that were asked for in an admin's change end with it, so that they narrow no later search. */
export function withoutAdminsHours({ draft, byAdmin, bookingBeforeChange }: Trip): Draft {
  if (!byAdmin || !bookingBeforeChange) return draft;
  const { legs, rail, returnWindow } = draft;
  const [old, oldLink] = [
    askedJourneyOf(bookingBeforeChange.draft),
    bookingBeforeChange.draft.rail?.link,
  ];
  const kept = (window?: TimeWindow, was?: TimeWindow): TimeWindow | undefined =>
    canonicalJson([window]) === canonicalJson([was]) ? window : undefined;
  const [first = {}, ...onward] = legs.map((leg, at) => ({
    ...leg,
    window: kept(leg.window, old[at]?.window),
  }));
  const link = rail?.link && {
    ...rail.link,
    window: kept(rail.link.window, oldLink?.window),
    returnWindow: kept(rail.link.returnWindow, oldLink?.returnWindow),
  };
  return {
    ...draft,
    legs: [first, ...onward],
    returnWindow: kept(returnWindow, old.at(-1)?.window),
    ...(link && { rail: { ...rail, link } }),
  };
}

/** All that the choice of approvers needs to know of a trip. */
export type Parties = Pick<Trip, "travellerId" | "requesterId" | "byAdmin">;

/** They travel on it, arranged it or worked on its change, so they may not approve it. */
export function isParty(trip: Parties, personId: string): boolean {
  return [trip.travellerId, trip.requesterId, ...(trip.byAdmin?.personIds ?? [])].includes(
    personId,
  );
}
