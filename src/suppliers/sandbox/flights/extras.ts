// The seats and bags that each fare sells. They depend on the flight alone, so nothing is stored.
import { worthAbout } from "../../../travel/approximate-rates.js";
import {
  flightKeyOf,
  type Extra,
  type ExtrasOnSale,
  type MapSeat,
} from "../../../travel/extras.js";
import { isWithin, times } from "../../../travel/money.js";
import { segmentsOf, type Cabin, type FlightOffer } from "../../../travel/offers.js";
import type { Chance } from "../chance.js";

const CABINS: Record<Cabin, { firstRow: number; lastRow: number; blocks: string[] }> = {
  first: { firstRow: 1, lastRow: 2, blocks: ["AC", "DF"] },
  business: { firstRow: 3, lastRow: 5, blocks: ["AC", "DF"] },
  premium_economy: { firstRow: 6, lastRow: 8, blocks: ["ABC", "DEF"] },
  economy: { firstRow: 9, lastRow: 32, blocks: ["ABC", "DEF"] },
};
const MIDDLE = "BE";
const BAG_DOLLARS = 35;
const MOST_BAGS = 3;

/** Only economy fares that are not fully refundable charge for a seat. */
function seatDollars({ refund }: FlightOffer, cabin: Cabin, row: number, letter: string): number {
  if (cabin !== "economy" || refund.kind === "free") return 0;
  if (row < 12) return 39;
  if (MIDDLE.includes(letter)) return 0;
  return row < 20 ? 24 : 15;
}

export function extrasFor(chance: Chance, offer: FlightOffer): ExtrasOnSale {
  const { currency } = offer.total;
  const seatMaps = segmentsOf(offer).map((segment) => {
    const [flight, cabin] = [flightKeyOf(segment), segment.cabin ?? "economy"];
    const { firstRow, lastRow, blocks } = CABINS[cabin];
    const seatAt = (row: number, letter: string): MapSeat => {
      // Only middle seats are ever taken, so that a script can count on any other.
      const isTaken = MIDDLE.includes(letter) && chance.about(flight, row, letter).index(2) === 0;
      const price = worthAbout(seatDollars(offer, cabin, row, letter), currency);
      return { number: `${row}${letter}`, sale: isTaken ? null : { price } };
    };
    const rows = Array.from({ length: lastRow - firstRow + 1 }, (_, nth) =>
      blocks.map((letters) => letters.split("").map((letter) => seatAt(firstRow + nth, letter))),
    );
    return { flight, rows };
  });
  const bags = offer.slices.map(({ segments }) => ({
    flights: segments.map(flightKeyOf),
    price: worthAbout(BAG_DOLLARS, currency),
    weightKg: 23,
    most: MOST_BAGS,
  }));
  return { seatMaps, bags };
}

/** It is on sale, and its price is no less than the listed one. */
export function isOnSale(extra: Extra, { seatMaps, bags }: ExtrasOnSale): boolean {
  const flights = extra.flights.join();
  if (extra.kind === "bags") {
    const bag = bags.find((it) => it.flights.join() === flights && extra.count <= it.most);
    return bag !== undefined && isWithin(times(bag.price, extra.count), extra.price);
  }
  const seats = seatMaps.find(({ flight }) => flight === flights)?.rows.flat(2);
  const sale = seats?.find(({ number }) => number === extra.number)?.sale;
  return sale ? isWithin(sale.price, extra.price) : false;
}
