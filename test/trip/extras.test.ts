// Which seats and bags a wish turns into.
import { expect, test } from "vitest";
import {
  extraLabel,
  flightKeyOf,
  type ExtrasOnSale,
  type MapSeat,
} from "../../src/travel/extras.js";
import { money } from "../../src/travel/money.js";
import { segmentsOf, sliceOf, type FlightOffer, type Segment } from "../../src/travel/offers.js";
import { extrasMenu } from "../../src/trip/extras/menu.js";
import { pickAgain, pickExtras, type Shelf } from "../../src/trip/extras/pick.js";

const usd = (amount: number) => money(String(amount), "USD");

function flight(from: string, to: string, date: string): Segment {
  const at = (airport: string, clock: string) => ({
    airport,
    localTime: `${date}T${clock}`,
    timeZone: "UTC",
  });
  const [departs, arrives] = [at(from, "08:00"), at(to, "10:00")];
  return {
    airline: "ZZ",
    airlineName: "Sample",
    flightNumber: "1",
    departs,
    arrives,
    durationMinutes: 120,
    cabin: "economy",
  };
}

const offer = {
  total: usd(300),
  bags: { carryOn: 1, checked: 1 },
  slices: [
    sliceOf([flight("ORD", "SFO", "2027-03-10")]),
    sliceOf([flight("SFO", "ORD", "2027-03-12")]),
  ],
} as FlightOffer;
const [OUT, BACK] = segmentsOf(offer).map(flightKeyOf) as [string, string];

/** A row of six seats at one price, less those that are taken. */
function row(number: number, dollars: number, taken = ""): MapSeat[][] {
  return ["ABC", "DEF"].map((letters) =>
    letters.split("").map((letter) => ({
      number: `${number}${letter}`,
      sale: taken.includes(letter) ? null : { price: usd(dollars) },
    })),
  );
}

const bag = (dollars: number, ...flights: string[]) => ({
  flights,
  price: usd(dollars),
  weightKg: 23,
  most: 2,
});
const outbound = (...rows: MapSeat[][][]) => ({ seatMaps: [{ flight: OUT, rows }] });

function shelf(onSale: Partial<ExtrasOnSale>, more: Partial<Shelf> = {}): Shelf {
  return { offer, onSale: { seatMaps: [], bags: [], ...onSale }, kept: [], nowMs: 0, ...more };
}

test("an aisle is the cheapest one, furthest forward, and a flight with no map is said to sell none", () => {
  const picked = pickExtras(
    { seat: "aisle" },
    shelf(outbound(row(10, 40), row(20, 15, "C"), row(21, 15))),
  );

  expect(picked.items.map(extraLabel)).toEqual(["seat 20D ORD-SFO"]);
  expect(picked.unmet).toEqual({ seat: "not_sold" });
});

test("a number that is taken is not swapped for another seat", () => {
  const picked = pickExtras({ seat: "10A -" }, shelf(outbound(row(10, 40, "A"))));

  expect(picked).toMatchObject({ items: [], unmet: { seat: "none_left" } });
});

test("hours later, an aisle that is gone moves to another that costs no more, or is left out", () => {
  const shown = pickExtras({ seat: "aisle -" }, shelf(outbound(row(20, 15))));

  const moved = pickAgain(shown, shelf(outbound(row(20, 15, "CD"), row(25, 12))));
  const dearer = pickAgain(shown, shelf(outbound(row(20, 16))));

  expect(moved.items).toMatchObject([{ number: "25C", price: usd(12) }]);
  expect(dearer).toMatchObject({ items: [], unmet: { seat: "failed" } });
});

test("bags are only those beyond the fare's, at the lowest price for the whole journey", () => {
  const bags = [bag(35, OUT), bag(35, BACK), bag(60, OUT, BACK)];

  expect(pickExtras({ bags: 1 }, shelf({ bags }))).toMatchObject({ items: [], unmet: {} });
  expect(pickExtras({ bags: 3 }, shelf({ bags })).items).toMatchObject([
    { count: 2, flights: [OUT, BACK], price: usd(120) },
  ]);
});

test("nothing is bought for a flight that has left, or in another currency than the fare's", () => {
  const onTheRoad = { nowMs: Date.parse("2027-03-11T00:00Z") };
  const inPounds = { ...bag(20, BACK), price: money("20", "GBP") };

  const picked = pickExtras(
    { bags: 2 },
    shelf({ bags: [bag(35, OUT), inPounds, bag(35, BACK)] }, onTheRoad),
  );

  expect(picked.items).toMatchObject([{ flights: [BACK], price: usd(35) }]);
  expect(picked.unmet).toEqual({});
});

test("the small map has a row at every price, and the seat that is chosen already", () => {
  const rows = Array.from({ length: 20 }, (_, nth) => row(10 + nth, nth < 2 ? 40 : 15));
  const stocked = shelf(outbound(...rows));
  const chosen = pickExtras({ seat: "29F" }, stocked).items;

  const { flights } = extrasMenu({ ...stocked, chosen, isAllowed: () => true });

  expect(flights[0]!.rows.map((seats) => seats[0]![0]![0]).join()).toBe("10A,11A,12A,13A,14A,29A");
});
