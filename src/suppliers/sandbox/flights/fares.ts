import { MINUTE_MS } from "../../../travel/dates.js";
import type { Cabin, FlightOffer, Segment, Slice, FlightQuery } from "../../../travel/offers.js";
import { distanceKm, type Place } from "../../../travel/places/places.js";
import type { RefundTerms } from "../../../travel/kinds/offer-kind.js";
import type { Chance } from "../chance.js";
import { dollars, UNQUOTED } from "../listing.js";
import {
  durationMs,
  itinerariesFor,
  type Itinerary,
  type Journey,
  lastFlight,
} from "./itineraries.js";
import type { Flight } from "./timetable.js";
import { wallTimeAt } from "./wall-clock.js";

type Brand = {
  name: string;
  cabin: Cabin;
  /** For one slice, in dollars, given the standard economy fare and the number of flights. */
  price: (standard: number, flights: number) => number;
  refund: "free" | "fee" | "none";
  checkedBags: number;
  /** A seat's share of the aircraft, and so of its CO2, against an economy seat. */
  space: number;
  /** Where there is plenty of choice, it is sold on one itinerary in this many. */
  every: number;
  fullServiceOnly?: true;
};

const ECONOMY = { cabin: "economy", space: 1 } as const;
export const BASIC = "Basic Economy";
const STANDARD = "Standard Economy";

// prettier-ignore
const STANDARD_FARE: Brand = { ...ECONOMY, name: STANDARD, price: (s) => s, refund: "fee", checkedBags: 1, every: 1 };

// prettier-ignore
const BRANDS: Brand[] = [
  { ...ECONOMY, name: BASIC, price: (s) => 0.85 * s - 12, refund: "none", checkedBags: 0, every: 3 },
  STANDARD_FARE,
  { ...ECONOMY, name: "Flexible Economy", price: (s) => 1.4 * s + 45, refund: "free", checkedBags: 1, every: 2 },
  { ...ECONOMY, name: "Full-Fare Economy", price: (s, n) => s + 570 * n, refund: "free", checkedBags: 2, every: 6, fullServiceOnly: true },
  { cabin: "premium_economy", space: 1.5, name: "Premium Economy", price: (s) => s + s ** 2 / 330 + 70, refund: "fee", checkedBags: 2, every: 3, fullServiceOnly: true },
  { cabin: "business", space: 3, name: "Business", price: (s) => s + s ** 2 / 75 + 180, refund: "free", checkedBags: 2, every: 2, fullServiceOnly: true },
  { cabin: "first", space: 4, name: "First", price: (s) => s + s ** 2 / 36 + 420, refund: "free", checkedBags: 3, every: 6, fullServiceOnly: true },
];

/** With no more itineraries than this, each is sold in every brand. */
const FEW_ITINERARIES = 8;
/** Other returns, in the standard fare, fill a search up to this size. */
const MAX_OFFERS = 60;

/** The same fares whatever cabin was asked for, so a search can be repeated for any of them. */
export function listedFares(chance: Chance, query: FlightQuery): FlightOffer[] {
  const { main, otherReturns } = itinerariesFor(chance, query);
  const fares = BRANDS.flatMap((brand) => faresIn(chance, brand, main));
  const room = Math.max(0, MAX_OFFERS - fares.length);
  const more = otherReturns.slice(0, room).map((one) => fareFor(chance, one, STANDARD_FARE));
  return [...fares, ...more];
}

/** For an exchange: every itinerary in the ticket's own brand, and some in each other cabin. */
export function replacementFares(
  chance: Chance,
  query: FlightQuery,
  ownBrand: string | null,
): FlightOffer[] {
  const { main: itineraries } = itinerariesFor(chance, query);
  const own = BRANDS.find(({ name }) => name === ownBrand);
  const others = BRANDS.filter(
    ({ name, cabin }) => cabin !== own?.cabin && (cabin !== "economy" || name === STANDARD),
  );
  return [
    ...(own ? itineraries.map((itinerary) => fareFor(chance, itinerary, own)) : []),
    ...others.flatMap((brand) => faresIn(chance, brand, itineraries)),
  ];
}

function faresIn(chance: Chance, brand: Brand, itineraries: Itinerary[]): FlightOffer[] {
  const fullService = itineraries.filter((itinerary) => !isLowCost(itinerary));
  const sellers = brand.fullServiceOnly && fullService.length > 0 ? fullService : itineraries;
  return sellers
    .filter((_, nth) => itineraries.length <= FEW_ITINERARIES || nth % brand.every === 0)
    .map((itinerary) => fareFor(chance, itinerary, brand));
}

function isLowCost(itinerary: Itinerary): boolean {
  return itinerary.flat().some(({ carrier }) => carrier.lowCost);
}

function fareFor(chance: Chance, itinerary: Itinerary, brand: Brand): FlightOffer {
  const [outbound, ...later] = itinerary;
  const total = sum(
    itinerary.map((journey) => brand.price(standardFare(chance, journey), journey.length)),
  );
  const lowCost = isLowCost(itinerary);
  return {
    kind: "flight",
    ...UNQUOTED,
    total: dollars(Math.round(total * 5) / 5),
    refund: refundOf(brand, total, lowCost),
    slices: [sliceOf(outbound, brand), ...later.map((journey) => sliceOf(journey, brand))],
    fareBrand: brand.name,
    bags: { carryOn: 1, checked: brand.checkedBags },
    holdable: !lowCost && brand.name !== BASIC,
    voidable: !lowCost,
    co2Kg: Math.round(brand.space * sum(itinerary.flat().map((flight) => co2Kg(chance, flight)))),
  };
}

/** About 115 dollars for 300 km, 250 for 3,000 km and 480 for 12,000 km. */
function standardFare(chance: Chance, journey: Journey): number {
  const [{ from, carrier, flightNumber, departsAtMs }] = journey;
  const { to } = lastFlight(journey);
  const airline = chance.about("fare", carrier.code, ...[from.code, to.code].sort());
  const demand = chance.about("demand", carrier.code, flightNumber, departsAtMs);
  return (
    (70 + 1.35 * distanceKm(from, to) ** 0.61) *
    airline.between(0.92, 1.08) *
    demand.between(0.82, 1.2) *
    (journey.length > 1 ? 0.86 : 1) *
    (carrier.lowCost ? 0.8 : 1)
  );
}

function refundOf({ refund, cabin }: Brand, totalDollars: number, lowCost: boolean): RefundTerms {
  if (refund === "free") return { kind: "free", untilMs: null };
  if (refund === "none" || (lowCost && cabin === "economy")) return { kind: "none" };
  return { kind: "fee", fee: dollars(Math.min(300, 25 * Math.ceil(totalDollars / 100))) };
}

/** Taking off costs as much as several hundred kilometres, and some aircraft are newer. */
function co2Kg(chance: Chance, { from, to, carrier, flightNumber }: Flight): number {
  const aircraft = chance.about("aircraft", carrier.code, flightNumber).between(0.88, 1.12);
  return (35 + 0.068 * distanceKm(from, to)) * aircraft;
}

function sliceOf(journey: Journey, { cabin }: Brand): Slice {
  const [first, ...later] = journey;
  return {
    segments: [segmentOf(first, cabin), ...later.map((flight) => segmentOf(flight, cabin))],
    durationMinutes: durationMs(journey) / MINUTE_MS,
  };
}

function segmentOf(flight: Flight, cabin: Cabin): Segment {
  const at = ({ code, timeZone }: Place, instantMs: number): Segment["departs"] => ({
    airport: code,
    localTime: wallTimeAt(instantMs, timeZone),
    timeZone,
  });
  return {
    airline: flight.carrier.code,
    airlineName: flight.carrier.name,
    flightNumber: flight.flightNumber,
    departs: at(flight.from, flight.departsAtMs),
    arrives: at(flight.to, flight.arrivesAtMs),
    durationMinutes: durationMs([flight]) / MINUTE_MS,
    cabin,
  };
}

function sum(numbers: number[]): number {
  return numbers.reduce((a, b) => a + b, 0);
}
