// Flights as a GDS states them: local times with no zone, and airports by code alone.
import { airlineName } from "../../travel/airlines.js";
import { dateOf, instantMsOf, localTimeSchema, MINUTE_MS } from "../../travel/dates.js";
import {
  arrivalOf,
  departureOf,
  type AirportTime,
  type Cabin,
  type FlightOffer,
  type Segment,
  type Slice,
  type FlightQuery,
} from "../../travel/offers.js";
import { iataCode, placeByCode } from "../../travel/places/places.js";
import { cheapestOfEach } from "../cheapest.js";

/** `departs` and `arrives` start with YYYY-MM-DDTHH:MM. */
export type StatedFlight = {
  airline: string;
  number: string | number;
  from: string;
  departs: string;
  to: string;
  arrives: string;
  cabin: Cabin | null;
};

/** A place code, and other airports that will do as well. */
export type End = { code: string; others: string[] };

/** Amadeus takes no more. */
const MAX_OTHER_AIRPORTS = 2;

/** Throws for an airport with no known time zone: its times could only be guessed at. */
function airportTime(airport: string, time: string): AirportTime {
  const timeZone = placeByCode(airport)?.timeZone;
  if (!timeZone) throw new RangeError(`The time zone of ${airport} is not known.`);
  return { airport, localTime: localTimeSchema.parse(time.slice(0, 16)), timeZone };
}

export function momentMsOf({ localTime, timeZone }: AirportTime): number {
  return instantMsOf(localTime, timeZone);
}

function minutesBetween(departs: AirportTime, arrives: AirportTime): number {
  return Math.round((momentMsOf(arrives) - momentMsOf(departs)) / MINUTE_MS);
}

export function segmentOf(flight: StatedFlight): Segment {
  const departs = airportTime(flight.from, flight.departs);
  const arrives = airportTime(flight.to, flight.arrives);
  return {
    airline: flight.airline,
    airlineName: airlineName(flight.airline),
    flightNumber: String(flight.number).replace(/^0+(?=\d)/, ""),
    departs,
    arrives,
    durationMinutes: minutesBetween(departs, arrives),
    cabin: flight.cabin,
  };
}

/** Leaves out a direction that has no flights. */
export function slicesOf(directions: Segment[][]): Slice[] {
  return directions.flatMap(([first, ...rest]): Slice[] => {
    if (!first) return [];
    const durationMinutes = minutesBetween(first.departs, (rest.at(-1) ?? first).arrives);
    return [{ segments: [first, ...rest], durationMinutes }];
  });
}

/** Throws unless there is a flight in every direction. */
export function journeyOf(directions: Segment[][]): FlightOffer["slices"] {
  const [first, ...rest] = slicesOf(directions);
  if (!first || rest.length + 1 < directions.length) throw new RangeError("A flight is missing.");
  return [first, ...rest];
}

/** The same flights at the same times. A cabin counts only where both sides state it. */
export function isSameJourney(one: readonly Slice[], other: readonly Slice[]): boolean {
  const key = ({ airline, flightNumber, departs, arrives }: Segment): string =>
    [airline, flightNumber, departs.airport, departs.localTime, arrives.airport].join();
  const ours = one.flatMap(({ segments }) => segments);
  const theirs = other.flatMap(({ segments }) => segments);
  return (
    ours.map(key).join("|") === theirs.map(key).join("|") &&
    ours.every(({ cabin }, nth) => {
      const stated = theirs[nth]?.cabin;
      return !cabin || !stated || cabin === stated;
    })
  );
}

export function brandOf(names: (string | null | undefined)[]): string | null {
  return [...new Set(names.filter(Boolean))].join(" / ") || null;
}

export function endOf(airports: string[]): End {
  const [code = "", ...others] = airports;
  const metro = placeByCode(code)?.metro;
  // A code with a suffix is our own grouping, which a GDS does not know.
  if (others.length > MAX_OTHER_AIRPORTS && metro && metro === iataCode(metro)) {
    return { code: metro, others: [] };
  }
  return { code, others: others.slice(0, MAX_OTHER_AIRPORTS) };
}

/** A GDS reads an airport's code as its city's, and repeats a fare for each airline that sells it. */
export function answering(query: FlightQuery, offers: FlightOffer[]): FlightOffer[] {
  const fits = ({ slices }: FlightOffer): boolean =>
    slices.length === query.slices.length &&
    query.slices.every(({ origins, destinations, date }, nth) => {
      const slice = slices[nth];
      return (
        slice !== undefined &&
        origins.includes(departureOf(slice).airport) &&
        destinations.includes(arrivalOf(slice).airport) &&
        dateOf(departureOf(slice).localTime) === date
      );
    });
  return cheapestOfEach(offers.filter(fits));
}
