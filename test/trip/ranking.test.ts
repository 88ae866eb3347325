import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { starterPolicy } from "../../src/policy/starter.js";
import type { HotelOffer, Offer } from "../../src/travel/offers.js";
import type { Wish } from "../../src/travel/wishes.js";
import { FIRST_PAGE, type ListView } from "../../src/trip/offers/list-view.js";
import { listingSchema } from "../../src/trip/offers/listing.js";
import { bestForPair, shortlist } from "../../src/trip/offers/shortlist.js";
import { basicFaresAmong } from "../../src/trip/wishes/facts.js";
import { amount, flight, hotel, judge } from "../policy/trips.js";
import { choosing } from "./given.js";

const policy = starterPolicy();
const BASIC = { fareBrand: "Basic Economy", refund: { kind: "none" } } as const;
const STANDARD = { fareBrand: "Main Cabin", refund: { kind: "fee", fee: amount("75") } } as const;
const at = (clock: string, day = "10") => `2027-03-${day}T${clock}`;

/** A nonstop on United at ten in the morning, for 400 USD. */
function fare(facts: Parameters<typeof flight>[0] = {}) {
  return flight({ minutes: [271], departs: at("10:00"), ...STANDARD, ...facts });
}

function roomAt(id: string, perNight: string, more: Partial<HotelOffer & HotelOffer["property"]>) {
  const { stars = 3, distanceKm = 2, ...terms } = more;
  const free = { refund: { kind: "free", untilMs: null }, breakfast: false } as const;
  const offer = hotel({ perNight, nights: 2, ...free, ...terms });
  return { ...offer, property: { ...offer.property, id, stars, distanceKm } };
}

type Given = { view?: Partial<ListView>; wishes?: Wish[]; loyalty?: string[] };

function given(offers: Offer[], { wishes = [], loyalty }: Given = {}) {
  const listing = listingSchema.parse({
    version: 1,
    id: "list",
    kind: offers[0]!.kind,
    entries: offers.map((offer) => ({ offer, verdict: judge(policy, offer) })),
    situation: "",
    silent: [],
    named: null,
    nearby: null,
    summary: null,
    basicFares: basicFaresAmong(offers, policy),
    loyalty,
  });
  const { trip } = choosing();
  return [listing, { ...trip, draft: { ...trip.draft, wishes } }] as const;
}

function listOf(offers: Offer[], facts: Given = {}) {
  return shortlist(...given(offers, facts), { ...FIRST_PAGE, ...facts.view });
}

/** Each row's place among the offers given, with its marks. */
function rows(offers: Offer[], facts?: Given): string[] {
  return listOf(offers, facts).shown.map(({ index, badges }) =>
    [index, ...badges.filter((badge) => badge !== "preferred")].join(" "),
  );
}

describe("the second offer leads the first", () => {
  const later = { departs: at("11:00") };
  test.each<[string, Offer, Offer, Given?]>([
    [
      "a 4h31 nonstop, for 35 USD more than a 7h49 basic fare with a stop",
      fare({ route: "ORD-DEN-SFO", minutes: [200, 209], price: "200", ...BASIC }),
      fare({ price: "235", ...later }),
    ],
    [
      "the same, even when only the basic fare is on a preferred airline",
      fare({ route: "ORD-DEN-SFO", minutes: [200, 209], price: "200", ...BASIC }),
      fare({ price: "235", airline: "AS" }),
    ],
    [
      "a stop that saves 300 USD",
      fare({ price: "550" }),
      fare({ route: "ORD-DEN-SFO", minutes: [150, 150], price: "250", ...later }),
    ],
    [
      "mid-morning, for 30 USD more than 5:00",
      fare({ departs: at("05:00") }),
      fare({ price: "430" }),
    ],
    [
      "by day, for 90 USD more than a red-eye",
      fare({ route: "SFO-ORD", departs: at("23:00") }),
      fare({ route: "SFO-ORD", price: "490" }),
    ],
    ["a preferred airline, for a fifth more", fare({ airline: "AS" }), fare({ price: "480" })],
    ["another airline, at half the price", fare(), fare({ airline: "AS", price: "200" })],
    [
      "the traveller's loyalty programme, for 20 USD more",
      fare(),
      fare({ airline: "DL", price: "420" }),
      { loyalty: ["DL"] },
    ],
    [
      "the cheapest, when that was asked for",
      fare(),
      fare({ route: "ORD-DEN-SFO", minutes: [200, 209], price: "399.99", ...BASIC }),
      { wishes: [{ kind: "priority", by: "price" }] },
    ],
    [
      "the fastest, when that was asked for",
      fare({ price: "200" }),
      fare({ minutes: [270], price: "590", ...later }),
      { wishes: [{ kind: "priority", by: "speed" }] },
    ],
    ["a central hotel", roomAt("a", "150", { distanceKm: 14 }), roomAt("b", "200", {})],
    ["three stars over two", roomAt("a", "120", { stars: 2 }), roomAt("b", "190", {})],
    ["four stars over five", roomAt("a", "260", { stars: 5 }), roomAt("b", "250", { stars: 4 })],
    [
      "free cancellation, for a tenth more",
      roomAt("a", "200", { refund: { kind: "none" } }),
      roomAt("b", "220", {}),
    ],
    ["breakfast, for 12 USD", roomAt("a", "200", {}), roomAt("b", "212", { breakfast: true })],
    [
      "no fee at the desk",
      roomAt("a", "200", { dueAtHotel: amount("60") }),
      roomAt("b", "210", {}),
    ],
  ])("%s", (_, worse, better, facts) => {
    expect(listOf([worse, better], facts).shown.map(({ index }) => index)).toEqual([1, 0]);
  });
});

describe("rows", () => {
  const slow = { route: "ORD-DEN-SFO", minutes: [200, 209] };
  const offers = [
    fare({ ...slow, ...BASIC, price: "250" }),
    fare({ ...slow, price: "300" }),
    fare({ ...BASIC, price: "340" }),
    fare(),
    fare({ departs: at("15:00"), minutes: [255], price: "520" }),
  ];

  test("an itinerary has one row, at its best fare, and the cheapest at the fare that makes it so", () => {
    expect(rows(offers)).toEqual(["3 best", "0 cheapest", "4 fastest"]);
  });

  test("its other fares are behind it, by price", () => {
    expect(rows(offers, { view: { faresOf: 3 } })).toEqual(["2 cheapest", "3 best"]);
  });

  test("no row is called the cheapest when a lower fare is behind the best", () => {
    expect(rows(offers.slice(2))).toEqual(["1 best has_cheapest", "2 fastest"]);
    expect(listOf(offers.slice(2)).marked.cheapest?.index).toBe(0);
  });

  test("a view of an offer that is not on the list shows the whole list", () => {
    expect(listOf(offers, { view: { faresOf: 99 } }).level).toBe("itineraries");
  });

  test("on any list, rows are distinct, hide no offer, and their marks are true", () => {
    const anyFare = fc
      .record({
        hour: fc.integer({ min: 10, max: 21 }),
        dollars: fc.integer({ min: 100, max: 590 }),
        isBasic: fc.boolean(),
      })
      .map(({ hour, dollars, isBasic }) =>
        fare({
          departs: at(`${hour}:00`),
          minutes: [240 + ((hour * 37) % 90)],
          airline: hour % 3 === 0 ? "AS" : "UA",
          price: String(dollars),
          ...(isBasic && BASIC),
        }),
      );
    const property = fc.property(fc.array(anyFare, { minLength: 2, maxLength: 25 }), (fares) => {
      const list = listOf(fares);
      const marked = (...names: string[]) =>
        list.shown.filter(({ badges }) => badges.some((badge) => names.includes(badge)));
      fc.pre(list.rows.length > 1);

      const departures = fares.map(({ slices }) => slices[0].segments[0].departs.localTime);
      expect(list.rows).toHaveLength(new Set(departures).size);
      expect(list.rows.flatMap((row) => [row, ...row.behind])).toHaveLength(fares.length);
      expect(marked("best")).toEqual([list.shown[0]]);
      expect(marked("cheapest", "has_cheapest")).toHaveLength(1);
      const lowest = Math.min(...fares.map(({ total }) => total.amountMinorUnits));
      for (const { offer } of marked("cheapest")) expect(offer.total.amountMinorUnits).toBe(lowest);
      const minutes = fares.map(({ slices }) => slices[0].durationMinutes);
      expect(marked("fastest").map(({ index }) => minutes[index])).toEqual([Math.min(...minutes)]);
    });
    fc.assert(property, { seed: 16, numRuns: 60 });
  });
});

describe("each way separately", () => {
  const trip = (out: string, back: string, price: string) =>
    fare({ departs: at(out), returns: at(back, "12"), price });
  const offers = [
    trip("09:00", "05:00", "380"),
    trip("09:00", "12:00", "400"),
    trip("14:00", "12:00", "450"),
  ];

  test("each outbound is listed once, at its lowest total", () => {
    expect(rows(offers, { view: { outbound: "open" } })).toEqual(["0 best cheapest", "2"]);
  });

  test("then only the returns that are sold with it", () => {
    expect(rows(offers, { view: { outbound: 0 } })).toEqual(["1 best", "0 cheapest"]);
    expect(rows(offers, { view: { outbound: 2 } })).toEqual(["2"]);
  });

  test("is offered only where some outbound has a choice of returns", () => {
    const splits = [offers, offers.slice(1), [fare()]].map((some) => listOf(some).canSplit);

    expect(splits).toEqual([true, false, false]);
  });
});

test("nothing is paired that needs approval, or that a wish gave way for", () => {
  const wishes: Wish[] = [{ kind: "airline", stance: "prefer", code: "DL" }];

  expect(bestForPair(...given([fare()]))?.index).toBe(0);
  expect(bestForPair(...given([fare({ price: "900" })]))).toBeUndefined();
  expect(bestForPair(...given([fare()], { wishes }))).toBeUndefined();
});
