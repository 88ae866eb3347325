// A purchase or a change that ended half-made: what was done, what was not, and the ways on.
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import type { Button } from "../../view.js";
import { button, present } from "../blocks.js";
import { missingNights, nightsOf } from "../booking/heading.js";
import { isOneOfSeveral, partName } from "../part-names.js";

/** Null unless a part is missing. */
export function halfMadeLead({ trip }: TripViewData, format: Formatter): string | null {
  const [first] = trip.missing?.parts ?? [];
  if (!trip.missing || !first) return null;
  const words = format.booking.halfMade[trip.missing.isChange ? "change" : "purchase"];
  return isOneOfSeveral(trip, first.id)
    ? words.several(partName(trip, first.id, format))
    : words.flightOnly;
}

/** Why, which nights, and any room that the missing one was to replace. */
export function halfMadeDetails({ trip, booking }: TripViewData, format: Formatter): string[] {
  const words = format.booking.halfMade;
  const failure = trip.missing?.failure;
  const nights = missingNights(booking, format);
  return present(
    failure && format.progress.failures[failure.why](partName(trip, failure.partId, format)),
    nights && words.notBooked(nights),
    ...booking.items.map(
      ({ partId, bought, confirmation }) =>
        bought.kind === "hotel" &&
        booking.missing.some(({ id }) => id === partId) &&
        words.oldRoom(bought.property.name, nightsOf(bought, format), confirmation),
    ),
  );
}

export function forgoButton({ trip, booking }: TripViewData, format: Formatter): Button {
  const { keepOldRoom, notNeeded } = format.booking.halfMade;
  const hasOldRoom = booking.items.some(({ partId }) =>
    booking.missing.some(({ id }) => id === partId),
  );
  return button(hasOldRoom ? keepOldRoom : notNeeded, {
    do: "forgo",
    trip: trip.id,
    round: trip.round,
  });
}
