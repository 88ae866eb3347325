// The old and the new times of a flight that its airline has moved.
import { dateOf, type LocalTime } from "../../../travel/dates.js";
import { arrivalOf, departureOf } from "../../../travel/offers.js";
import type { Booking } from "../../../trip/booking/booking.js";
import { disruptedItem } from "../../../trip/booking/standing.js";
import type { Formatter } from "../../formatter.js";

/** "BOS → DEN was Mon, Mar 15, 6:00 PM → 8:15 PM, and is now…" */
export function movedLines(booking: Booking, format: Formatter): string[] {
  const { bought, disruption } = disruptedItem(booking) ?? {};
  const at = (time: LocalTime): string => `${format.day(dateOf(time))}, ${format.clock(time)}`;
  const when = (departs: LocalTime, arrives: LocalTime): string =>
    `${at(departs)} → ${dateOf(arrives) === dateOf(departs) ? format.clock(arrives) : at(arrives)}`;
  return (disruption?.oldTimes ?? []).flatMap(({ position, departs, arrives }) => {
    const slice = bought?.kind === "flight" && bought.slices[position];
    if (!slice) return [];
    const [from, to] = [departureOf(slice), arrivalOf(slice)];
    const [was, now] = [when(departs, arrives), when(from.localTime, to.localTime)];
    // Only a connection may have moved.
    return was === now ? [] : format.nights.moved(`${from.airport} → ${to.airport}`, was, now);
  });
}
