// How a booking stands, in one word, and which of its orders it is known by.
import { compareIds } from "../part-id.js";
import { SELF_REPORTED } from "../part.js";
import type { BookedItem, Booking } from "./booking.js";

export type Standing =
  | "nothing"
  | "held"
  | "reserved"
  | "booked"
  | "self_reported"
  | "partly_booked"
  | "moved_by_supplier"
  | "cancelled_by_supplier"
  | "cancelled";

/** It says what exists now. Whether more is on its way is for the trip's status to say. */
export function standingOf(booking: Booking): Standing {
  const { items, holds, cancelled, missing } = booking;
  const disruption = disruptedItem(booking)?.disruption;
  if (disruption?.what === "cancelled") return "cancelled_by_supplier";
  if (items.length === 0)
    return holds.length > 0 ? "held" : cancelled.length > 0 ? "cancelled" : "nothing";
  if (items.some(({ status }) => status === "reserved")) return "reserved";
  if (missing.length > 0) return "partly_booked";
  if (disruption) return "moved_by_supplier";
  return items.some(({ supplier }) => supplier === SELF_REPORTED) ? "self_reported" : "booked";
}

/** What the airline or the hotel has cancelled or moved, unless the traveller has since cancelled it. */
export function disruptedItem({ items, cancelled }: Booking): BookedItem | undefined {
  return (
    items.find(({ disruption }) => disruption) ??
    cancelled.find(({ disruption }) => disruption?.what === "cancelled")
  );
}

/** For each part that was ever bought, the order that stands, or else its last. In the trip's order. */
export function latestItems({ items, cancelled }: Booking): BookedItem[] {
  const byPart = new Map([...cancelled, ...items].map((item) => [item.partId, item]));
  return [...byPart.values()].toSorted((a, b) => compareIds(a.partId, b.partId));
}
