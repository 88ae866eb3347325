import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CARRIERS } from "../../../src/suppliers/sandbox/flights/carriers.js";
import { airlineByCode } from "../../../src/travel/airlines.js";
import { addDays, DAY_MS, instantMsOf, MINUTE_MS } from "../../../src/travel/dates.js";
import {
  arrivalOf,
  CABINS,
  departureOf,
  flightOfferSchema,
  hotelOfferSchema,
  segmentsOf,
  termsOf,
  type AirportTime,
  type FlightOffer,
  type Offer,
  type FlightQuery,
} from "../../../src/travel/offers.js";
import {
  allPlaces,
  distanceKm,
  type Place,
  placeByCode,
} from "../../../src/travel/places/places.js";
import { answerOf } from "../shopping.js";
import {
  CHICAGO_RETURN,
  FIRST_OF_MARCH_MS,
  flightQuery,
  sandboxOn,
  TWO_NIGHTS,
  useSandbox,
} from "./setup.js";
import { standingsOf } from "./standings.js";

const open = useSandbox();

const AIRPORTS = allPlaces().filter(({ kind }) => kind === "airport");
const cityOf = (airport: Place): string => airport.metro ?? airport.code;
const anyDate = fc.integer({ min: 3, max: 370 }).map((days) => addDays("2027-03-01", days));
const runs = (numRuns: number) => ({ numRuns, seed: 2027 });

function pairsOf(airports: Place[]): fc.Arbitrary<[Place, Place]> {
  const airport = fc.noBias(fc.nat(airports.length - 1)).map((nth) => airports[nth]!);
  return fc.tuple(airport, airport).filter(([a, b]) => cityOf(a) !== cityOf(b));
}

const instantOf = ({ localTime, timeZone }: AirportTime): number =>
  instantMsOf(localTime, timeZone);
const minutesBetween = (a: AirportTime, b: AirportTime): number =>
  (instantOf(b) - instantOf(a)) / MINUTE_MS;
const flightsOf = (offer: FlightOffer): string =>
  segmentsOf(offer)
    .map(({ airline, flightNumber }) => airline + flightNumber)
    .join(" ");
const pricesOf = (offers: Offer[]) => offers.map((offer) => [termsOf(offer), offer.total]);

async function search(query: FlightQuery): Promise<FlightOffer[]> {
  return answerOf(await (await open()).flights.search(query));
}

function expectFlyable(offers: FlightOffer[], query: FlightQuery): void {
  expect(new Set(offers.map(termsOf)).size).toBe(offers.length);
  for (const offer of offers) flightOfferSchema.parse(offer);

  for (const { slices } of new Map(offers.map((offer) => [flightsOf(offer), offer])).values()) {
    expect(slices).toHaveLength(query.slices.length);
    slices.forEach((slice, nth) => {
      const asked = query.slices[nth]!;
      expect(asked.origins).toContain(departureOf(slice).airport);
      expect(asked.destinations).toContain(arrivalOf(slice).airport);
      expect(departureOf(slice).localTime.slice(0, 10)).toBe(asked.date);
      expect(slice.durationMinutes).toBe(minutesBetween(departureOf(slice), arrivalOf(slice)));
      if (nth > 0) {
        const stayMinutes = minutesBetween(arrivalOf(slices[nth - 1]!), departureOf(slice));
        expect(stayMinutes).toBeGreaterThanOrEqual(120);
      }

      slice.segments.forEach(({ departs, arrives, durationMinutes }, leg) => {
        const [from, to] = [placeByCode(departs.airport)!, placeByCode(arrives.airport)!];
        expect([departs.timeZone, arrives.timeZone]).toEqual([from.timeZone, to.timeZone]);
        expect(durationMinutes).toBe(minutesBetween(departs, arrives));
        expect(distanceKm(from, to) / (durationMinutes / 60)).toBeLessThan(900);
        const inbound = slice.segments[leg - 1]?.arrives;
        if (!inbound) return;
        expect(departs.airport).toBe(inbound.airport);
        expect(minutesBetween(inbound, departs)).toBeGreaterThanOrEqual(45);
      });
    });
  }
}

describe("flights", () => {
  test("any two airports have a return trip that can really be flown", async () => {
    const property = fc.asyncProperty(pairsOf(AIRPORTS), anyDate, async ([a, b], date) => {
      const query = flightQuery(
        `${a.code} ${b.code} ${date}`,
        `${b.code} ${a.code} ${addDays(date, 9)}`,
      );
      const offers = await search(query);

      expect(offers.length).toBeGreaterThanOrEqual(14);
      expect(offers.length).toBeLessThanOrEqual(60);
      expectFlyable(offers, query);
    });
    await fc.assert(property, runs(50));
  });

  test("between large airports, the starter policy has plenty to allow, to query and to forbid", async () => {
    const large = AIRPORTS.filter(({ size, population }) => size === "large" && population > 5e5);
    const property = fc.asyncProperty(pairsOf(large), anyDate, async ([a, b], date) => {
      const standings = standingsOf(await search(flightQuery(`${a.code} ${b.code} ${date}`)));

      expect(standings.in_policy.length).toBeGreaterThanOrEqual(6);
      expect(standings.approvable.length).toBeGreaterThan(0);
      expect(standings.forbidden.length).toBeGreaterThan(0);
    });
    await fc.assert(property, runs(80));
  });

  // prettier-ignore
  test.each([
    "ORD SFO", "BOS DCA", "JFK,EWR,LGA LHR,LGW", "GRU,CGH GIG,SDU", "GRU JFK", "MAD BER", "SFO SIN",
    "LAX SYD", "AUS BOS", "MDW DAL",
  ])("%s and back has six different trips in policy, and every kind of exception", async (ends) => {
    const [from, to] = ends.split(" ");
    const offers = await search(flightQuery(`${ends} 2027-03-10`, `${to} ${from} 2027-03-16`));
    const { in_policy, approvable, forbidden } = standingsOf(offers);
    const cabinsOf = (some: FlightOffer[]) => new Set(some.map((o) => segmentsOf(o)[0]!.cabin));

    expect(offers.length).toBeGreaterThanOrEqual(30);
    expect(new Set(in_policy.map(flightsOf)).size).toBeGreaterThanOrEqual(6);
    expect(in_policy.some(({ refund }) => refund.kind === "free")).toBe(true);
    expect(cabinsOf(approvable)).toEqual(new Set(["economy", "premium_economy", "business"]));
    expect(cabinsOf(forbidden)).toEqual(new Set(["first"]));
    expect(offers.filter(({ holdable }) => holdable).length).toBeGreaterThan(offers.length / 2);
  });

  test("a multi-city trip and a day trip keep their order", async () => {
    for (const query of [
      flightQuery("GRU LIS 2027-03-10", "OPO LHR,LGW 2027-03-11", "LHR GRU 2027-03-15"),
      flightQuery("BOS ORD 2027-03-10", "ORD BOS 2027-03-10"),
    ]) {
      const offers = await search(query);
      expect(offers.length).toBeGreaterThanOrEqual(30);
      expectFlyable(offers, query);
    }
  });

  test("durations stay true on the nights when the clocks change", async () => {
    for (const leg of ["SFO JFK 2027-03-13", "JFK LHR 2027-03-27", "MIA SCL 2027-04-03"]) {
      const offers = await search(flightQuery(leg));
      expect(offers.length).toBeGreaterThanOrEqual(30);
      expectFlyable(offers, flightQuery(leg));
    }
  });

  test.each([
    ["JFK LHR", "2027-03-11"],
    ["LHR JFK", "2027-03-10"],
    ["LAX SYD", "2027-03-12"],
    ["SYD LAX", "2027-03-10"],
  ])("nonstops %s on 10 March land on %s", async (ends, date) => {
    const offers = await search(flightQuery(`${ends} 2027-03-10`));
    const nonstops = offers.filter((offer) => segmentsOf(offer).length === 1);
    const dates = nonstops.map(({ slices }) => arrivalOf(slices[0]).localTime.slice(0, 10));

    expect(new Set(dates)).toEqual(new Set([date]));
  });

  test("a domestic trip stays in the country, on its own airlines", async () => {
    const segments = (await search(flightQuery("BTV SEA 2027-03-10"))).flatMap(segmentsOf);
    const countries = segments.flatMap(({ airline, arrives }) => [
      airlineByCode(airline)?.country,
      placeByCode(arrives.airport)?.country,
    ]);

    expect(new Set(countries)).toEqual(new Set(["US"]));
  });

  test("every airline and hub in its tables is a real one", () => {
    const unknown = CARRIERS.flatMap(({ code, mainHubs, otherHubs }) => [
      ...(airlineByCode(code) ? [] : [code]),
      ...[...mainHubs, ...otherHubs].filter((hub) => placeByCode(hub)?.kind !== "airport"),
    ]);
    expect(unknown).toEqual([]);
  });

  test("on the day, flights that are leaving drop out and the rest are unchanged", async () => {
    const { flights, waitUntil } = await open();
    const early = answerOf(await flights.search(CHICAGO_RETURN));
    const noonMs = instantMsOf("2027-03-10T12:00", "America/Chicago");

    waitUntil(noonMs);
    const late = answerOf(await flights.search(CHICAGO_RETURN));

    const afterOne = early.filter((o) => departureOf(o.slices[0]).localTime > "2027-03-10T13:00");
    expect(afterOne.length).toBeGreaterThan(0);
    expect(afterOne.length).toBeLessThan(early.length);
    expect(pricesOf(late)).toEqual(pricesOf(afterOne));
  });

  test("a live offer for a flight that is now closing prices as sold out", async () => {
    const { flights, waitUntil } = await open();
    const first = answerOf(await flights.search(CHICAGO_RETURN))[0]!;
    const departsAtMs = instantOf(departureOf(first.slices[0]));
    waitUntil(departsAtMs - 61 * MINUTE_MS);
    const offers = answerOf(await flights.search(CHICAGO_RETURN));
    const offer = offers.find((each) => termsOf(each) === termsOf(first))!;

    waitUntil(departsAtMs - 59 * MINUTE_MS);

    expect(answerOf(await flights.price(offer))).toEqual({ kind: "sold_out" });
  });

  test.each([
    ["a date in the past", ["ORD SFO 2027-02-20"]],
    ["a return before the outbound lands", ["JFK LHR 2027-03-10", "LHR JFK 2027-03-10"]],
    ["an airport that does not exist", ["ORD ZZZ 2027-03-10"]],
    ["the same airport twice", ["ORD ORD 2027-03-10"]],
    ["two airports of one city", ["JFK LGA 2027-03-10"]],
  ])("%s has no flights", async (_, legs) => {
    expect(await search(flightQuery(...legs))).toEqual([]);
  });

  test("neither the cabin asked for nor the order of the airports changes the fares", async () => {
    const usual = await search(flightQuery("ORD,MDW SFO,OAK 2027-03-10"));
    for (const cabin of CABINS) {
      const query = { ...flightQuery("MDW,ORD OAK,SFO 2027-03-10"), cabin };
      expect(await search(query)).toEqual(usual);
    }
  });
});

describe("hotels", () => {
  test("every city has a dozen or more, most in policy, at flexible and prepaid rates", async () => {
    const { hotels } = await open();
    const places = allPlaces();
    const anyPlace = fc.noBias(fc.nat(places.length - 1)).map((nth) => places[nth]!.code);
    const property = fc.asyncProperty(anyPlace, anyDate, async (place, checkIn) => {
      const catalogue = answerOf(await hotels.properties(place));
      const query = { ...TWO_NIGHTS, place, checkIn, checkOut: addDays(checkIn, 3) };
      const offers = answerOf(await hotels.search(query)).map((o) => hotelOfferSchema.parse(o));
      const { in_policy, approvable } = standingsOf(offers);

      expect(catalogue.length).toBeGreaterThanOrEqual(12);
      expect(catalogue.length).toBeLessThanOrEqual(16);
      expect(new Set(catalogue.map(({ name }) => name)).size).toBe(catalogue.length);
      expect(new Set(offers.map((offer) => offer.property.id)).size).toBe(catalogue.length);
      expect(in_policy.length).toBeGreaterThan(offers.length * 0.6);
      expect(approvable.length).toBeGreaterThan(0);
      expect(new Set(in_policy.map(({ refund }) => refund.kind))).toEqual(
        new Set(["free", "none"]),
      );
    });
    await fc.assert(property, runs(40));
  });

  test.each([
    ["CHI", "MDW"],
    ["HOU+", "IAH"],
  ])("%s and its airport %s have the same hotels at the same rates", async (city, airport) => {
    const { hotels } = await open();
    const at = async (place: string) => answerOf(await hotels.search({ ...TWO_NIGHTS, place }));

    expect(await at(city)).not.toEqual([]);
    expect(pricesOf(await at(airport))).toEqual(pricesOf(await at(city)));
  });

  test.each([
    { place: "ZZZ" },
    { checkOut: "2027-03-10" },
    { checkOut: "2027-03-09" },
    { checkOut: "2099-01-01" },
    { checkIn: "2027-02-27" },
  ])("a stay with %o has no rooms", async (change) => {
    const { hotels } = await open();
    expect(answerOf(await hotels.search({ ...TWO_NIGHTS, ...change }))).toEqual([]);
  });

  test("on the evening of arrival, no rate claims that it can still be cancelled", async () => {
    const { hotels, waitUntil } = await open();
    waitUntil(instantMsOf("2027-03-10T19:00", "America/Los_Angeles"));

    const offers = answerOf(await hotels.search(TWO_NIGHTS));

    expect(new Set(offers.map(({ refund }) => refund.kind))).toEqual(new Set(["none"]));
  });
});

test("a week and a restart later the prices are the same, and only another seed changes them", async () => {
  const before = await open();
  const [after, reseeded] = [sandboxOn(before.database), sandboxOn(before.database, 2)];
  after.waitUntil(FIRST_OF_MARCH_MS + 7 * DAY_MS);
  const pricesAt = async ({ flights, hotels }: typeof before) => ({
    flights: pricesOf(answerOf(await flights.search(CHICAGO_RETURN))),
    hotels: pricesOf(answerOf(await hotels.search(TWO_NIGHTS))),
  });

  const usual = await pricesAt(before);

  expect(await pricesAt(after)).toEqual(usual);
  expect((await pricesAt(reseeded)).flights).not.toEqual(usual.flights);
  expect((await pricesAt(reseeded)).hotels).not.toEqual(usual.hotels);
});
