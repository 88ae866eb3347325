// Reads the flights that people type into a quote.
import { airlineName } from "./airlines.js";
import { addDays, dateOf, type LocalDate } from "./dates.js";
import {
  arrivalOf,
  minutesBetween,
  sliceOf,
  type AirportTime,
  type Cabin,
  type Segment,
  type Slice,
} from "./offers.js";
import { distanceKm, placeByCode } from "./places/places.js";

export type TypedLeg = {
  origin: string;
  destination: string;
  date: LocalDate;
  cabin: Cabin | null;
};

const FLIGHT = /^([A-Z]\d|\d[A-Z]|[A-Z]{2}) ?(\d{1,4})(?![\d:])(.*)$/;
// The dash in "09:30-1:10PM" joins two times, and the one in "17:50-1" takes off a day.
const END =
  /([A-Z]{3})? *(\d{1,2})[:H](\d\d) *([AP]M)? *(?:\(?([-–−+]) ?(\d)(?![\d:H])(?:D\b| ?DAYS?| ?DIAS?)?\)?)?/g;
const KM_A_MINUTE = 13;

/**
 * "UA21 ORD 09:30 DEN 11:10, UA87 12:30 SFO 14:26". The airports at the two ends may be left out.
 * So may the times of a nonstop flight. Its duration is then 0, and rules on times cannot verify it.
 */
export function readSlice(typed: string, leg: TypedLeg): Slice | null {
  const pieces = typed
    .toUpperCase()
    .split(/[,;\n]/)
    .map((piece) => piece.trim())
    .filter(Boolean);
  const segments: Segment[] = [];
  for (const [index, piece] of pieces.entries()) {
    const segment = readSegment(piece, leg, segments.at(-1)?.arrives, index === pieces.length - 1);
    if (!segment) return null;
    segments.push(segment);
  }
  const [first, ...rest] = segments;
  if (!first) return null;
  const slice = sliceOf([first, ...rest]);
  if (!serves(leg.origin, first.departs) || !serves(leg.destination, arrivalOf(slice))) return null;
  return first.durationMinutes === 0 ? { ...slice, durationMinutes: 0 } : slice;
}

function readSegment(
  piece: string,
  leg: TypedLeg,
  landed: AirportTime | undefined,
  isLast: boolean,
): Segment | null {
  const [, airline, flightNumber, rest = ""] = FLIGHT.exec(piece) ?? [];
  const ends = [...rest.matchAll(END)];
  const leftOver = rest.replace(END, "").replace(/[-–→>\s]|TO/g, "");
  const untimed = ends.length === 0 && !landed && isLast;
  if (!airline || !flightNumber || leftOver || (ends.length !== 2 && !untimed)) return null;

  const departs = airportTime(
    ends[0],
    landed?.airport ?? mainAirport(leg.origin),
    leg.date,
    landed,
  );
  const arrives =
    departs &&
    airportTime(
      ends[1],
      isLast ? mainAirport(leg.destination) : undefined,
      leg.date,
      untimed ? undefined : departs,
    );
  if (!departs || !arrives) return null;
  const durationMinutes = untimed ? 0 : minutesBetween(departs, arrives);
  return {
    airline,
    airlineName: airlineName(airline),
    flightNumber,
    departs,
    arrives,
    durationMinutes,
    cabin: leg.cabin,
  };
}

/**
 * A time that follows `after` is on whichever day comes closest to the usual time from there. Across
 * the date line that can be the day before. A typed "+1" counts from `after`, or from `firstDay`.
 */
function airportTime(
  typed: RegExpMatchArray | undefined,
  assumed: string | undefined,
  firstDay: LocalDate,
  after: AirportTime | undefined,
): AirportTime | null {
  const [, code = assumed, hours = "0", minutes = "00", half, sign, days] = typed ?? [];
  const airport = placeByCode(code ?? "");
  const hour = half ? (Number(hours) % 12) + (half === "PM" ? 12 : 0) : Number(hours);
  if (airport?.kind !== "airport" || hour > 23 || Number(minutes) > 59) return null;
  const on = (date: LocalDate): AirportTime => ({
    airport: airport.code,
    timeZone: airport.timeZone,
    localTime: `${date}T${String(hour).padStart(2, "0")}:${minutes}`,
  });
  const stated = Number(days ?? 0) * (sign === "+" ? 1 : -1);
  if (!after) return on(addDays(firstDay, stated));

  const from = dateOf(after.localTime);
  const dates = days
    ? [firstDay, from].map((date) => addDays(date, stated))
    : [-1, 0, 1, 2].map((ahead) => addDays(from, ahead));
  const usualMinutes = distanceKm(placeByCode(after.airport) ?? airport, airport) / KM_A_MINUTE;
  const unlikeness = (time: AirportTime): number =>
    Math.abs(minutesBetween(after, time) - usualMinutes);
  const possible = dates.map(on).filter((time) => minutesBetween(after, time) > 0);
  return possible.toSorted((a, b) => unlikeness(a) - unlikeness(b))[0] ?? null;
}

function mainAirport(code: string): string | undefined {
  return placeByCode(code)?.airports[0];
}

/** Another airport of the same city will do. */
function serves(code: string, { airport }: AirportTime): boolean {
  const wanted = placeByCode(code);
  return (
    wanted !== undefined &&
    (wanted.airports.includes(airport) ||
      (wanted.metro !== null && placeByCode(airport)?.metro === wanted.metro))
  );
}
