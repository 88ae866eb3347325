// The airline and the hotel that every contender books with. They answer at once, in process.
import type { Money } from "../../src/travel/money.js";
import type {
  FlightOffer,
  HotelOffer,
  Offer,
  Property,
  HotelQuery,
} from "../../src/travel/offers.js";
import type { SupplierOrder } from "../../src/travel/supply.js";
import { ledger } from "./ledger.js";

export type Option = { index: number; overBy: number };

const DAY_MS = 86_400_000;
const OFFERS = 50;
const ROOMS = 5;
const usd = (dollars: number): Money => ({ amountMinorUnits: dollars * 100, currency: "USD" });

export const FARE_CAP_USD = 600;

/** No two trips in flight share a day, so none is served from another's search. */
export function dateOf(number: number, plusDays = 0): string {
  return new Date(Date.now() + (20 + (number % 300) + plusDays) * DAY_MS)
    .toISOString()
    .slice(0, 10);
}

/** 50 offers, 25 KB. All are over the cap, so every trip needs an approval. */
export function searchFlights(date: string): FlightOffer[] {
  ledger.searches++;
  const at = (minutes: number) =>
    new Date(Date.parse(date) + minutes * 60_000).toISOString().slice(0, 16);
  return Array.from({ length: OFFERS }, (_, index) => {
    const leaves = 360 + 15 * index;
    const segment = {
      airline: "UA",
      airlineName: "United",
      flightNumber: String(100 + index),
      departs: { airport: "ORD", localTime: at(leaves), timeZone: "America/Chicago" },
      arrives: { airport: "SFO", localTime: at(leaves + 160), timeZone: "America/Los_Angeles" },
      durationMinutes: 280,
      cabin: "economy" as const,
    };
    return {
      kind: "flight",
      supplier: "sandbox",
      token: `${date}/${index}`,
      total: usd(FARE_CAP_USD + 50 + 7 * index),
      refund: { kind: "none" },
      expiresAtMs: Date.now() + DAY_MS,
      slices: [{ segments: [segment], durationMinutes: 280 }],
      fareBrand: null,
      bags: null,
      holdable: true,
      voidable: true,
      co2Kg: null,
    };
  });
}

export function hotelsIn(place: string): Property[] {
  return Array.from({ length: ROOMS }, (_, index) => ({
    id: `hotel-${index}`,
    name: `Sample Hotel ${index + 1}`,
    area: null,
    place,
    timeZone: "America/Los_Angeles",
    stars: 3,
    distanceKm: 1 + index,
  }));
}

export function searchRooms({ place, checkIn, checkOut }: HotelQuery): HotelOffer[] {
  return hotelsIn(place).map((property, index) => ({
    kind: "hotel",
    supplier: "sandbox",
    token: `${checkIn}/${property.id}`,
    total: usd(300 + 10 * index),
    refund: { kind: "free", untilMs: null },
    expiresAtMs: Date.now() + DAY_MS,
    property,
    room: "King",
    checkIn,
    checkOut,
    breakfast: false,
    taxes: null,
    dueAtHotel: null,
  }));
}

function order(
  id: string,
  status: SupplierOrder["status"],
  total: Money,
  tickets: string[] = [],
): SupplierOrder {
  const untilMs = Date.now() + 2 * DAY_MS;
  return {
    id,
    status,
    confirmation: "ABC123",
    tickets,
    total,
    charged: status === "held" ? usd(0) : total,
    freeUndoUntilMs: untilMs,
    deadlineMs: status === "held" ? untilMs : null,
    record: {},
  };
}

export const reprice = <Priced extends Offer>(offer: Priced): Priced => offer;
export const hold = (reference: string, offer: Offer): SupplierOrder =>
  order(reference, "held", offer.total);
export const bookRoom = (reference: string, total = usd(300)): SupplierOrder =>
  order(reference, "confirmed", total);

/** It has no idempotency key: asked twice, it issues two. */
export function ticket(holdId: string, total: Money): SupplierOrder {
  return order(holdId, "confirmed", total, [String(1_600_000_000_000 + ++ledger.tickets)]);
}

/** The bare peers' whole policy: the five cheapest, each with what it breaks. */
export function judge(offers: Offer[]): Option[] {
  return offers
    .map((offer, index) => ({ index, overBy: offer.total.amountMinorUnits - FARE_CAP_USD * 100 }))
    .toSorted((a, b) => a.overBy - b.overBy)
    .slice(0, 5);
}
