// What a booking is called, its dates, and how it stands.
import { dateOf } from "../../../travel/dates.js";
import { arrivalOf, departureOf, type Offer } from "../../../travel/offers.js";
import { cityName, placeLabel } from "../../../travel/places/places.js";
import type { Booking } from "../../../trip/booking/booking.js";
import { disruptedItem, latestItems, standingOf } from "../../../trip/booking/standing.js";
import type { Formatter } from "../../formatter.js";

/** The flights, or else the rooms. A part that the traveller dropped counts only if nothing is left. */
function mainOffers(booking: Booking): Offer[] {
  const all = latestItems(booking);
  const wanted = all.filter(({ status, disruption }) => status !== "cancelled" || disruption);
  const shown = [wanted, all, booking.holds].find((items) => items.length > 0) ?? [];
  return shown.filter(({ kind }) => kind === shown[0]?.kind).map(({ bought }) => bought);
}

/** "Boston (BOS) → Denver (DEN)", or "Hotel in Denver". Empty if nothing was ever ordered. */
export function bookingTitle(booking: Booking, format: Formatter): string {
  const [offer] = mainOffers(booking);
  if (!offer) return "";
  if (offer.kind === "hotel")
    return format.request.hotelIn(cityName(offer.property.place, format.language));
  const stops = offer.slices
    .flatMap((slice) => [departureOf(slice).airport, arrivalOf(slice).airport])
    .filter((stop, index, all) => stop !== all[index - 1]);
  const city = (code = ""): string => cityName(code, format.language);
  const endsAtHome = stops.length > 2 && city(stops[0]) === city(stops.at(-1));
  return stops
    .slice(0, endsAtHome ? -1 : undefined)
    .map((code) => placeLabel(code, format.language))
    .join(" → ");
}

/** "Wed, Mar 10 – Fri, Mar 12, 2027". Empty if nothing was ever ordered. */
export function bookingDates(booking: Booking, format: Formatter): string {
  const days = mainOffers(booking).flatMap((offer) =>
    offer.kind === "hotel"
      ? [offer.checkIn, offer.checkOut]
      : offer.slices.map((slice) => dateOf(departureOf(slice).localTime)),
  );
  return [...new Set(days)]
    .map((day, index, all) => format.day(day, index === all.length - 1))
    .join(" – ");
}

/** "Booked", "Flight cancelled by the airline". It has no full stop. */
export function standingLine(booking: Booking, format: Formatter): string {
  const standing = standingOf(booking);
  const kind = format.kinds[disruptedItem(booking)?.kind ?? "flight"];
  if (standing === "cancelled_by_supplier") return kind.cancelledLabel;
  if (standing === "moved_by_supplier") return kind.movedLabel;
  if (standing === "partly_booked")
    return format.booking.partlyBooked(missingNights(booking, format));
  return format.booking.standings[standing];
}

/** The stays that a half-made purchase or change left without a room. */
export function missingNights({ missing }: Booking, format: Formatter): string {
  return missing
    .flatMap(({ stay }) => (stay ? nightsOf(stay, format) : []))
    .join(format.offers.and);
}

export function nightsOf(stay: { checkIn: string; checkOut: string }, format: Formatter): string {
  return `${format.day(stay.checkIn)} → ${format.day(stay.checkOut)}`;
}
