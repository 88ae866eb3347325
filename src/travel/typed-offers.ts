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
import { placeByCode } from "./places/places.js";

export type TypedLeg = {
  origin: string;
  destination: string;
  date: LocalDate;
  cabin: Cabin | null;
};

const FLIGHT = /^([A-Z]\d|\d[A-Z]|[A-Z]{2}) ?(\d{1,4})(?![\d:])(.*)$/;
const END = /([A-Z]{3})? *(\d{1,2})[:H](\d\d) *([AP]M)? *(?:\(?\+(\d)\)?)?/g;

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
    landed ? dateOf(landed.localTime) : leg.date,
    landed,
  );
  const arrives =
    departs &&
    airportTime(
      ends[1],
      isLast ? mainAirport(leg.destination) : undefined,
      dateOf(departs.localTime),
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

/** With no "+1" given, a time that would come before `after` is on the next day. */
function airportTime(
  typed: RegExpMatchArray | undefined,
  assumed: string | undefined,
  date: LocalDate,
  after: AirportTime | undefined,
): AirportTime | null {
  const [, code = assumed, hours = "0", minutes = "00", half, days = "0"] = typed ?? [];
  const airport = placeByCode(code ?? "");
  const hour = half ? (Number(hours) % 12) + (half === "PM" ? 12 : 0) : Number(hours);
  if (airport?.kind !== "airport" || hour > 23 || Number(minutes) > 59) return null;
  const on = (ahead: number): AirportTime => ({
    airport: airport.code,
    timeZone: airport.timeZone,
    localTime: `${addDays(date, Number(days) + ahead)}T${String(hour).padStart(2, "0")}:${minutes}`,
  });
  return [0, 1, 2].map(on).find((time) => !after || minutesBetween(after, time) > 0) ?? null;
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
