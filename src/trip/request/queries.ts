// From a complete draft to what suppliers are asked.
import { addDays, clockOf, dateOf, type LocalDate } from "../../travel/dates.js";
import { placeByCode } from "../../travel/places/places.js";
import type { FlightQuery, HotelQuery } from "../../travel/supply.js";
import { codeOf, dayOf, type Draft, type Leg } from "./draft.js";
import type { Part } from "../part.js";

/** Someone who lands before this needs the room from the evening before. */
const NIGHT_ENDS_AT = "04:00";

/** The legs with the way home added. */
export function journeyOf(draft: Draft): Leg[] {
  const [first] = draft.legs;
  if (!draft.returnDate) return draft.legs;
  const origin = draft.legs.at(-1)?.destination;
  if (origin && codeOf(origin) && codeOf(origin) === codeOf(first.origin)) return draft.legs;
  const home = { origin, destination: first.origin, date: draft.returnDate };
  return [...draft.legs, { ...home, window: draft.returnWindow }];
}

export function flightQueryOf(draft: Draft): FlightQuery {
  const airports = (place: Leg["origin"]): string[] => [
    ...(placeByCode(codeOf(place) ?? "")?.airports ?? []),
  ];
  const slices = journeyOf(draft).map((leg) => ({
    origins: airports(leg.origin),
    destinations: airports(leg.destination),
    date: dayOf(leg.date) ?? "",
  }));
  return { kind: "flight", slices, cabin: draft.cabin ?? null };
}

export function hotelQueryOf(draft: Draft, flight: Part | undefined): HotelQuery {
  const stay = stayOf(draft, flight);
  const place = codeOf(draft.legs[0].destination);
  if (!stay || !place) throw new Error("A hotel search needs a city and its nights.");
  return { kind: "hotel", place, ...stay };
}

/** Null when it is not known which nights are wanted, or when there are none. */
export function stayOf(
  draft: Draft,
  flight: Part | undefined,
): { checkIn: LocalDate; checkOut: LocalDate } | null {
  const [there, onward] = flight?.slices ?? [];
  const landing =
    there && addDays(dateOf(there.arrives), clockOf(there.arrives) < NIGHT_ENDS_AT ? -1 : 0);
  const checkIn = dayOf(draft.hotel?.checkIn) ?? landing ?? dayOf(draft.legs[0].date);
  if (!checkIn) return null;
  const nights = draft.hotel?.nights;
  const checkOut =
    dayOf(draft.hotel?.checkOut) ??
    (nights ? addDays(checkIn, nights) : undefined) ??
    (onward ? dateOf(onward.departs) : dayOf(draft.returnDate));
  return checkOut && checkOut > checkIn ? { checkIn, checkOut } : null;
}
