// Where one person's bookings put them, and when. In doubt they are in both places: this is read in
// an emergency, when leaving somebody out is the worse mistake.
import { addDays, dateOf, daysBetween, HOUR_MS, type LocalDate } from "../travel/dates.js";
import { groupBy } from "../travel/memoize.js";
import { distanceKm, placeByCode } from "../travel/places/places.js";

/** With no return booked, somebody is listed for this long after their last booking there. */
export const LINGER_DAYS = 30;
/** A journey onward from the same place, within this long, shows that they stayed until then. */
export const LONGEST_STAY_DAYS = 365;

const SAME_AREA_KM = 50;
const DAY_TRIP_KM = 150;
const OVERLAND_KM = 500;

export type Journey = { flights: string[]; airports: string[]; departs: string; arrives: string };

/** One ticket, room or car. */
export type Placing = {
  tripId: string;
  startsOn: LocalDate;
  endsOn: LocalDate;
  place: string | null;
  dropOff?: string | null;
  slices: Journey[];
  /** The towns with no airport that its trip is to. */
  towns: string[];
  /** Where the last return flight that they had bought before it began. */
  usualOrigin: string | null;
  /** The first of its slices that the supplier has cancelled, and the connection at which that left them. */
  lost?: { position: number; strandedAt: string | null };
};

export type Stop = {
  code: string;
  from: LocalDate;
  until: LocalDate;
  /** `expected`: their next journey leaves from there, and no booking says when they get there. */
  how: "staying" | "expected" | "passing";
  tripId: string;
  /** No booking says that they leave on `until`. */
  isOpenEnded?: boolean;
};

type Leg = { order: Placing; from: string; to: string; leavesOn: LocalDate; landsOn: LocalDate };

function isWithin(km: number, a: string | null, b: string | null): boolean {
  if (a === b) return a !== null;
  const [one, other] = [placeByCode(a ?? ""), placeByCode(b ?? "")];
  if (!one || !other) return false;
  const isSameCity = (one.metro ?? one.partOf ?? a) === (other.metro ?? other.partOf ?? b);
  const isOverBorder = km === SAME_AREA_KM && one.country !== other.country;
  return isSameCity || (!isOverBorder && distanceKm(one, other) <= km);
}

function isSameArea(a: string | null, b: string | null): boolean {
  return isWithin(SAME_AREA_KM, a, b);
}

const later = (a: LocalDate, b: LocalDate): LocalDate => (a > b ? a : b);
const earlier = (a: LocalDate, b: LocalDate): LocalDate => (a < b ? a : b);

/** By the sun, which orders journeys across the date line without a time zone's cost. */
function roughMsOf({ departs, airports }: Journey): number {
  const longitude = placeByCode(airports[0] ?? "")?.longitude ?? 0;
  return Date.parse(`${departs}Z`) - (longitude / 15) * HOUR_MS;
}

/** A cancelled way back leaves them where they are. A cancelled way out is usually replaced, so it counts. */
function legsOf(orders: Placing[]): Leg[] {
  const journeys = [];
  for (const order of orders)
    for (const [position, slice] of order.slices.entries())
      journeys.push({ order, slice, position, atMs: roughMsOf(slice) });
  journeys.sort((a, b) => a.atMs - b.atMs);
  const legs: Leg[] = [];
  const halted = new Set<string>();
  for (const { order, slice, position } of journeys) {
    const { tripId, lost } = order;
    if (halted.has(tripId)) continue;
    const [from = "", to = ""] = [slice.airports[0], slice.airports.at(-1)];
    const leg = {
      order,
      from,
      to,
      leavesOn: dateOf(slice.departs),
      landsOn: dateOf(slice.arrives),
    };
    const hasSetOut = lost?.strandedAt || legs.some((one) => one.order.tripId === tripId);
    if (position !== lost?.position || !hasSetOut) {
      legs.push(leg);
      continue;
    }
    halted.add(tripId);
    if (lost.strandedAt) legs.push({ ...leg, to: lost.strandedAt, landsOn: leg.leavesOn });
  }
  return legs;
}

/** What the orders say by themselves: rooms, cars, and every airport or station of a journey. */
function statedStops(orders: Placing[]): Stop[] {
  const stops: Stop[] = [];
  for (const { tripId, startsOn, endsOn, place, dropOff, slices } of orders) {
    for (const code of [place, dropOff])
      if (code) stops.push({ code, from: startsOn, until: endsOn, how: "staying", tripId });
    for (const { airports, departs, arrives } of slices) {
      // Across the date line a flight can land on the day before it left.
      const [leaves, lands] = [dateOf(departs), dateOf(arrives)];
      const [from, until] = [earlier(leaves, lands), later(leaves, lands)];
      for (const code of airports) stops.push({ code, from, until, how: "passing", tripId });
    }
  }
  return stops;
}

/** Where it lands, and the town that they flew there for. */
function destinationsOf({ to, order }: Leg): string[] {
  const isServed = (town: string): boolean =>
    isWithin(DAY_TRIP_KM, town, to) || !!placeByCode(town)?.airports.includes(to);
  return [...new Set([...order.towns.filter(isServed), to])];
}

/** After the last journey. A room or car far away moves them there, and one nearby adds to their time. */
function lingering(leg: Leg, orders: Placing[], home: string | null, next?: Leg): Stop[] {
  const { tripId, lost, endsOn } = leg.order;
  const stay = (code: string, from: LocalDate, until: LocalDate): Stop => {
    return { code, from, until: later(from, until), how: "staying", tripId };
  };
  const left: Stop[] = [];
  let here = destinationsOf(leg).map((code) => ({ code, from: leg.landsOn }));
  let seenOn = lost ? endsOn : leg.landsOn;
  const lastDay = (): LocalDate => earlier(addDays(seenOn, LINGER_DAYS), next?.leavesOn ?? "9");
  for (const room of orders.toSorted((a, b) => (a.startsOn < b.startsOn ? -1 : 1))) {
    const code = room.dropOff ?? room.place;
    if (!code || room.endsOn <= leg.landsOn || room.startsOn >= lastDay()) continue;
    const from = later(room.startsOn, leg.landsOn);
    if (!here.some((spot) => isWithin(DAY_TRIP_KM, spot.code, code))) {
      left.push(...here.map((spot) => stay(spot.code, spot.from, from)));
      if (isSameArea(code, home)) return left;
      here = [];
    }
    here.push({ code, from });
    seenOn = later(seenOn, room.endsOn);
  }
  const open = here.map(({ code, from }) => ({
    ...stay(code, from, lastDay()),
    isOpenEnded: true,
  }));
  return [...left, ...open];
}

/** `orders` are all one person's. `noReturn` has the trips after which nothing brings them back. */
export function whereaboutsOf(
  orders: Placing[],
  homeAirport: string | null,
): { stops: Stop[]; noReturn: Set<string> } {
  const stops = statedStops(orders);
  const noReturn = new Set<string>();
  const legs = legsOf(orders);
  const byTrip = groupBy(legs, ({ order }) => order.tripId);
  const tripOf = ({ order }: Leg): Leg[] => byTrip.get(order.tripId) ?? [];
  const isRoundTrip = (leg: Leg): boolean => {
    const own = tripOf(leg);
    return own.length > 1 && isSameArea(own[0]?.from ?? null, own.at(-1)?.to ?? null);
  };
  /** The journeys since they were last back, and those of them that were taken from a stay. */
  let away: Leg[] = [];
  const fromStay = new Set<Leg | undefined>();

  for (const [at, leg] of legs.entries()) {
    away.push(leg);
    const { tripId, usualOrigin } = leg.order;
    const own = tripOf(leg);
    const home = homeAirport ?? usualOrigin;
    const base = homeAirport || isSameArea(leg.from, home) ? null : (away[0]?.from ?? null);
    // A round trip from where they are staying brings them back to that stay.
    const endsAbsence = isRoundTrip(leg)
      ? !fromStay.has(own[0])
      : away.length > 1 && isSameArea(leg.to, base);
    if (leg === own.at(-1) && (endsAbsence || isSameArea(leg.to, home))) {
      away = [];
      continue;
    }

    const next = legs[at + 1];
    const ticketed = legs.slice(at + 1).find((one) => legs.indexOf(tripOf(one)[0] ?? one) <= at);
    const follows = next && leadsOn(leg, next, { home: home ?? base, isRound: isRoundTrip(next) });
    const leaving = follows ? next : ticketed;
    if (!leaving) {
      stops.push(...lingering(leg, orders, home, next));
      for (const { order } of away) noReturn.add(order.tripId);
      away = [];
      continue;
    }
    fromStay.add(leaving);
    const [from, until] = [leg.landsOn, later(leg.landsOn, leaving.leavesOn)];
    for (const code of destinationsOf(leg))
      stops.push({ code, from, until, how: "staying", tripId });
    if (!isSameArea(leaving.from, leg.to))
      stops.push({ code: leaving.from, from, until, how: "expected", tripId });
  }
  return { stops, noReturn };
}

/** Whether they go on from this journey to the next without having been home. */
function leadsOn(
  leg: Leg,
  next: Leg,
  { home, isRound }: { home: string | null; isRound: boolean },
): boolean {
  const days = daysBetween(leg.landsOn, next.leavesOn);
  if (days > LONGEST_STAY_DAYS) return false;
  if (isSameArea(next.from, leg.to)) return true;
  if (isRound || isSameArea(next.from, home)) return false;
  return days <= LINGER_DAYS || isWithin(OVERLAND_KM, next.from, leg.to);
}
