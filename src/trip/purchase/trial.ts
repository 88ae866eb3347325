// What becomes of a trip when the installation goes from a trial (the sandbox, or suppliers' test
// modes) to real bookings, or back. `isLive` is whether it now books for real.
import type { Order, Trip } from "../context.js";
import { KINDS } from "../kinds/kinds.js";
import { SELF_REPORTED, type Part } from "../part.js";

/** Leaves out what was booked elsewhere, which is real in either mode. */
function partsFromUs({ parts, bookingBeforeChange }: Trip): Part[] {
  const all = [...parts, ...(bookingBeforeChange?.parts ?? [])];
  return all.filter(({ supplier }) => supplier !== SELF_REPORTED);
}

/** The trip holds a part that was chosen in the other mode. */
export function isFromOtherMode(trip: Trip, isLive: boolean): boolean {
  const booked = trip.bookingBeforeChange?.parts ?? [];
  // A real ticket must stay changeable, even if it was once sold beside a sandbox room.
  const hasRealTicket = isLive && booked.some(({ kind, real }) => real && KINDS[kind].isEssential);
  const isExcused = ({ terms }: Part): boolean =>
    hasRealTicket && booked.some((part) => part.terms === terms);
  return partsFromUs(trip).some((part) => part.real !== isLive && !isExcused(part));
}

/** The order was for a part that was chosen in a trial. */
export function wasOrderedInTrial(trip: Trip, { partId, supplier }: Order): boolean {
  const parts = partsFromUs(trip).filter(
    (part) => part.id === partId && part.supplier === supplier,
  );
  return parts.length > 0 && parts.every(({ real }) => !real);
}
