// Which flights a search offers. Nothing here reads the clock, so the choice is the same tomorrow.
import { addDays, HOUR_MS, type LocalDate, MINUTE_MS } from "../../../travel/dates.js";
import { type Place, placeByCode } from "../../../travel/places/places.js";
import type { FlightQuery } from "../../../travel/offers.js";
import type { Chance } from "../chance.js";
import { rankOf } from "./network.js";
import { changeKm, lastLeg, type Leg, type Route, routesBetween } from "./routes.js";
import { type Flight, flightsOn } from "./timetable.js";
import { memoize } from "../../../travel/memoize.js";

/** The flights of one slice. */
export type Journey = [Flight, ...Flight[]];
export type Itinerary = [Journey, ...Journey[]];

const MAX_ITINERARIES = 16;
const OUTBOUND_ROUTES = 14;
/** On a round trip, an outbound goes with up to this many more returns. */
const OTHER_RETURNS = 2;
const FEW_ROUTES = 5;
const SHORTEST_STAY_MS = 2 * HOUR_MS;
const USEFUL_STAY_MS = 6 * HOUR_MS;
const PATIENCE_MS = 90 * MINUTE_MS;

// Penalties, in the same kilometres as a route's `effort`, that push a choice down the list.
const SMALLER_AIRPORT_KM = 200;
const SAME_ROUTE_AGAIN_KM = 450;
const SAME_AIRLINE_AGAIN_KM = 300;
const HOUR_OF_WAITING_KM = 200;
const OTHER_AIRPORT_KM = 1500;

type Wanted = { routes: Route[]; date: LocalDate };
type JourneysOf = (route: Route, date: LocalDate) => Journey[];

export function lastFlight(journey: Journey): Flight {
  return journey.at(-1) ?? journey[0];
}

/** `main` has each outbound once, most attractive first. `otherReturns` has them again, coming back at other hours. */
export function itinerariesFor(
  chance: Chance,
  query: FlightQuery,
): { main: Itinerary[]; otherReturns: Itinerary[] } {
  const [first, ...later] = query.slices.map(({ origins, destinations, date }) => ({
    routes: routesFor(origins, destinations),
    date,
  }));
  if (!first) return { main: [], otherReturns: [] };

  const journeysOf = journeyPlanner(chance);
  const main: Itinerary[] = [];
  const otherReturns: Itinerary[] = [];
  for (const outbound of outboundChoices(first, journeysOf)) {
    const itinerary: Itinerary = [outbound];
    for (const wanted of later) {
      const [next, ...others] = nextJourneys(itinerary, wanted, journeysOf, main.length);
      if (!next) break;
      itinerary.push(next);
      if (later.length === 1)
        for (const back of others.slice(0, OTHER_RETURNS)) otherReturns.push([outbound, back]);
    }
    if (itinerary.length === query.slices.length) main.push(itinerary);
    if (main.length === MAX_ITINERARIES) break;
  }
  return { main, otherReturns };
}

function airportsOf(codes: string[]): Place[] {
  const airports = new Set(codes.flatMap((code) => placeByCode(code)?.airports ?? []));
  return [...airports].sort().flatMap((code) => placeByCode(code) ?? []);
}

function smallness(airport: Place): number {
  return Math.max(0, 3 - rankOf(airport));
}

function routesFor(origins: string[], destinations: string[]): Route[] {
  return airportsOf(origins)
    .flatMap((from) =>
      airportsOf(destinations).flatMap((to) => {
        const smallnessKm = (smallness(from) + smallness(to)) * SMALLER_AIRPORT_KM;
        return routesBetween(from, to).map(({ legs, effortKm }) => ({
          legs,
          effortKm: effortKm + smallnessKm,
        }));
      }),
    )
    .sort((a, b) => a.effortKm - b.effortKm);
}

/** The best routes come up several times, at different hours, among a spread of airlines. */
function outboundChoices({ routes, date }: Wanted, journeysOf: JourneysOf): Journey[] {
  const seen = new Map<string, number>();
  return routes
    .map((route) => {
      const { code } = route.legs[0].carrier;
      const earlier = seen.get(code) ?? 0;
      seen.set(code, earlier + 1);
      return { route, effortKm: route.effortKm + earlier * SAME_AIRLINE_AGAIN_KM };
    })
    .sort((a, b) => a.effortKm - b.effortKm)
    .slice(0, OUTBOUND_ROUTES)
    .flatMap(({ route, effortKm }, position) =>
      acrossTheDay(
        quickest(journeysOf(route, date), routes.length < FEW_ROUTES ? 5 : 1),
        position,
      ).map((journey, nth) => ({
        journey,
        effortKm: effortKm + nth * SAME_ROUTE_AGAIN_KM + waitHours(journey) * HOUR_OF_WAITING_KM,
      })),
    )
    .sort((a, b) => a.effortKm - b.effortKm)
    .map(({ journey }) => journey);
}

const GOLDEN_SECTION = 0.618;

/** Reorders journeys so that the first few, however few, are far apart in the day. */
function acrossTheDay(journeys: Journey[], start: number): Journey[] {
  const left = [...journeys];
  return journeys.flatMap((_, nth) => {
    const share = ((3 * start + nth) * GOLDEN_SECTION) % 1;
    return left.splice(Math.floor(share * left.length), 1);
  });
}

/** People carry on with the same airline, from the airport where they landed, back to their own. */
function nextJourneys(
  soFar: Itinerary,
  { routes, date }: Wanted,
  journeysOf: JourneysOf,
  variety: number,
): Journey[] {
  const home = soFar[0][0];
  const landed = lastFlight(soFar.at(-1) ?? soFar[0]);
  const fitting = routes
    .map((route) => {
      const { from, carrier } = route.legs[0];
      const { to, carrier: lastCarrier } = lastLeg(route);
      const otherAirports = Number(from !== landed.to) + Number(to !== home.from);
      const changesKm = changeKm(landed.carrier, carrier) + changeKm(lastCarrier, home.carrier);
      return { route, effortKm: route.effortKm + otherAirports * OTHER_AIRPORT_KM + 2 * changesKm };
    })
    .sort((a, b) => a.effortKm - b.effortKm);

  for (const { route } of fitting.slice(0, OUTBOUND_ROUTES)) {
    const after = (stayMs: number): Journey[] =>
      quickest(
        journeysOf(route, date).filter(([next]) => next.departsAtMs >= landed.arrivesAtMs + stayMs),
        1,
      );
    const useful = acrossTheDay(after(USEFUL_STAY_MS), variety);
    const journeys = useful.length > 0 ? useful : after(SHORTEST_STAY_MS).slice(-1);
    if (journeys.length > 0) return journeys;
  }
  return [];
}

function journeyPlanner(chance: Chance): JourneysOf {
  const flightsOf = memoize(
    (leg: Leg, date: LocalDate) => flightsOn(chance, leg, date),
    (leg, date) => leg.carrier.code + leg.from.code + leg.to.code + date,
  );

  function connection(inbound: Flight, leg: Leg, date: LocalDate): Flight | undefined {
    const crossesBorder = new Set([inbound.from, leg.from, leg.to].map((a) => a.country)).size > 1;
    const readyAtMs = inbound.arrivesAtMs + (crossesBorder ? 80 : 45) * MINUTE_MS;
    // Across the date line, the next flight may leave on the day before.
    for (let days = -1; days <= 9; days++) {
      const next = flightsOf(leg, addDays(date, days)).find((f) => f.departsAtMs >= readyAtMs);
      if (next) return next;
    }
    return undefined;
  }

  return ({ legs: [firstLeg, ...laterLegs] }, date) =>
    flightsOf(firstLeg, date).flatMap((first): Journey[] => {
      const journey: Journey = [first];
      for (const leg of laterLegs) {
        const next = connection(lastFlight(journey), leg, date);
        if (!next) return [];
        journey.push(next);
      }
      return [journey];
    });
}

/** Leaves out the journeys with needlessly long waits, as long as so many remain. */
function quickest(journeys: Journey[], atLeast: number): Journey[] {
  const durationsMs = journeys.map(durationMs).sort((a, b) => a - b);
  const limitMs = Math.max(
    (durationsMs[0] ?? 0) + PATIENCE_MS,
    durationsMs[atLeast - 1] ?? Infinity,
  );
  return journeys.filter((journey) => durationMs(journey) <= limitMs);
}

function waitHours(journey: Journey): number {
  const flyingMs = journey.reduce((sum, flight) => sum + durationMs([flight]), 0);
  return (durationMs(journey) - flyingMs) / HOUR_MS;
}

export function durationMs(journey: Journey): number {
  return lastFlight(journey).arrivesAtMs - journey[0].departsAtMs;
}
