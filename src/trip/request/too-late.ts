// What a change asks of a room, car or train that has begun, and that therefore stays as it is.
import type { Trip } from "../context.js";
import { KINDS } from "../kinds/kinds.js";
import type { Part } from "../part.js";
import { isAlreadyBooked, newParts } from "../parts-and-orders.js";

/** The request would replace or cancel it, had it not begun. */
function isTooLate(trip: Trip, part: Part): boolean {
  const kind = KINDS[part.kind];
  const stays = (at: Trip): boolean =>
    kind.staysBooked(at, trip.draft, part) && !kind.isOutdated(at, part);
  return part.kind !== "flight" && stays(trip) && !stays({ ...trip, nowMs: 0 });
}

/** What an earlier change left behind counts only if the journey moves again. */
export function tooLateToChange(trip: Trip): Part[] {
  const { bookingBeforeChange: before } = trip;
  if (!before) return [];
  const moves = newParts(trip).some(({ slices, extras }) => slices.length > 0 && !extras?.kept);
  const asBooked = { ...trip, draft: before.draft, parts: before.parts };
  return trip.parts.filter(
    (part) =>
      isAlreadyBooked(trip, part) && isTooLate(trip, part) && (moves || !isTooLate(asBooked, part)),
  );
}
