// What the stand-in Duffel sells: two flights a day on any route, in Duffel's own shapes.
import { instantMsOf, localTimeAt, MINUTE_MS } from "../../../src/travel/dates.js";
import { placeByCode } from "../../../src/travel/places/places.js";
import type { Json } from "../../support/supplier-server.js";

export type Fare = { brand: string; cabin: string; cents: number; refundFee: string | null };

export const FARES: Fare[] = [
  { brand: "Main", cabin: "economy", cents: 180_10, refundFee: null },
  { brand: "Main Plus", cabin: "economy", cents: 230_20, refundFee: "40.00" },
  { brand: "Main Flexible", cabin: "economy", cents: 290_30, refundFee: "0.00" },
  { brand: "Business", cabin: "business", cents: 940_00, refundFee: "0.00" },
];
export const DEPARTURES = ["08:15", "17:40"];
const FLIGHT_MINUTES = 265;
const CARRIER = { id: "arl_zz", iata_code: "ZZ", name: "Sample Airways" };

export const decimal = (cents: number): string => (cents / 100).toFixed(2);
export const centsOf = (amount: string): number => Math.round(Number(amount) * 100);

/** A city's later flight uses its second airport. */
function airport(code: string, nth: number): Json {
  const { airports } = placeByCode(code)!;
  const place = placeByCode(airports[nth] ?? airports[0]!)!;
  return { type: "airport", iata_code: place.code, name: place.name, time_zone: place.timeZone };
}

export function sliceFor(asked: Json, nth: number, fare: Fare, id: string): Json {
  const [origin, destination] = [airport(asked.origin, nth), airport(asked.destination, nth)];
  const departs = `${asked.departure_date}T${DEPARTURES[nth]}`;
  const landsAtMs = instantMsOf(departs, origin.time_zone) + FLIGHT_MINUTES * MINUTE_MS;
  const baggages = [
    { type: "carry_on", quantity: 1 },
    { type: "checked", quantity: fare.cabin === "economy" ? 0 : 2 },
  ];
  const segment = {
    origin,
    destination,
    departing_at: `${departs}:00`,
    arriving_at: `${localTimeAt(landsAtMs, destination.time_zone)}:00`,
    duration: "PT4H25M",
    marketing_carrier: CARRIER,
    marketing_carrier_flight_number: `0${410 + nth}`,
    operating_carrier: CARRIER,
    passengers: [{ cabin_class: fare.cabin, baggages }],
  };
  const { brand } = fare;
  return {
    id,
    origin,
    destination,
    duration: "PT4H25M",
    fare_brand_name: brand,
    segments: [segment],
  };
}

export function conditionsOf({ refundFee }: Fare): Json {
  const penalty = { penalty_amount: refundFee, penalty_currency: refundFee && "USD" };
  return { refund_before_departure: { allowed: refundFee !== null, ...penalty } };
}
