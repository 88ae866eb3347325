// What a trip is called: its booking once it has one, and until then its request.
import { standingOf } from "../../../trip/booking/standing.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import { bookingDates, bookingTitle } from "../booking/heading.js";
import { datesOf, titleOf } from "./request.js";

/** A purchase of it has been completed. What one that failed had ordered does not count. */
export function hasBooking({ state, trip, booking }: TripViewData): boolean {
  const standing = standingOf(booking);
  if (trip.bookingGeneration === 0 || standing === "nothing" || standing === "held") return false;
  return standing !== "cancelled" || state === "cancelled";
}

export function headingOf(data: TripViewData, format: Formatter): { title: string; dates: string } {
  const { trip, booking } = data;
  return hasBooking(data)
    ? { title: bookingTitle(booking, format), dates: bookingDates(booking, format) }
    : { title: titleOf(trip.draft, format), dates: datesOf(trip.draft, format) };
}
