// Which offers a list keeps, given the traveller's wishes.
import { expect, test } from "vitest";
import { money } from "../../src/travel/money.js";
import type { FlightOffer, HotelOffer, Offer } from "../../src/travel/offers.js";
import type { Wishes } from "../../src/travel/proposal.js";
import { readSlice } from "../../src/travel/typed-offers.js";
import type { Wish } from "../../src/travel/wishes.js";
import { KINDS } from "../../src/trip/kinds/kinds.js";
import { BLANK_DRAFT, withWishes } from "../../src/trip/request/draft.js";
import { earlierDayFor } from "../../src/trip/wishes/arrive-by.js";
import type { WishFacts } from "../../src/trip/wishes/filter.js";
import { narrow } from "../../src/trip/wishes/narrow.js";
import { inTermsOf } from "../../src/trip/wishes/same-words.js";
import { day, ONE_WAY, place, TestTrip, usd } from "./given.js";

const FOR_SALE = { supplier: "any", expiresAtMs: 0, total: usd("400") };

function flight(token: string, typed: string, more: Partial<FlightOffer> = {}): FlightOffer {
  const route = {
    origin: "ORD",
    destination: "SFO",
    date: "2027-03-10",
    cabin: "economy",
  } as const;
  const unstated = { bags: null, holdable: false, voidable: false, co2Kg: null };
  return {
    ...FOR_SALE,
    ...unstated,
    kind: "flight",
    token,
    refund: { kind: "none" },
    fareBrand: "Main",
    slices: [readSlice(typed, route)!],
    ...more,
  };
}

function room(token: string, property: object, more: Partial<HotelOffer> = {}): HotelOffer {
  const where = { area: null, place: "SFO", timeZone: "America/Los_Angeles", distanceKm: null };
  return {
    ...FOR_SALE,
    kind: "hotel",
    token,
    refund: { kind: "none" },
    property: { id: token, name: token, stars: null, ...where, ...property },
    room: "Double",
    checkIn: "2027-03-10",
    checkOut: "2027-03-12",
    breakfast: false,
    taxes: null,
    dueAtHotel: null,
    ...more,
  };
}

const FLIGHTS = [
  flight("dawn", "UA1 06:00 08:40", { fareBrand: "Saver" }),
  flight("nine", "AA2 09:00 11:40", { refund: { kind: "free", untilMs: null } }),
  flight("denver", "UA3 ORD 12:00 DEN 13:30, AA4 14:10 SFO 15:50"),
  flight("night", "DL5 23:10 01:50+1"),
];
const ROOMS = [
  room("inn", { stars: 2, amenities: ["parking"] }, { total: usd("300") }),
  room("plaza", { stars: 4, amenities: ["gym"] }, { total: usd("500"), breakfast: true }),
];
const FACTS = { named: null, nearby: null, basicFares: ["Saver"], called: { sealed: ["plaza"] } };

function listed(
  further: Wish[],
  offers: Offer[],
  exceptions: Offer[] = [],
  facts: WishFacts = FACTS,
) {
  const draft = withWishes(BLANK_DRAFT, { ...ONE_WAY, further });
  const items = (some: Offer[]) => some.map((offer) => ({ offer }));
  const filters = KINDS[offers[0]!.kind].filtersFor(draft, facts);
  const { kept, unmet, unchecked } = narrow(filters, items(offers), items(exceptions));
  return {
    kept: kept.map(({ offer }) => offer.token).join(" "),
    unmet: unmet.flatMap(({ filter }) => filter.wishes),
    byException: unmet.some((one) => one.byException),
    unchecked: unchecked.flatMap(({ wishes }) => wishes),
  };
}

const NOT_UNITED: Wish = { kind: "airline", stance: "avoid", code: "UA" };
const NONSTOP: Wish = { kind: "stops", most: 0 };

test.each<[string, Wish, string]>([
  ["an airline to avoid, on any of its flights", NOT_UNITED, "nine night"],
  ["a preferred airline", { kind: "airline", stance: "prefer", code: "AA" }, "nine"],
  ["a connection to avoid", { kind: "airport", stance: "avoid", code: "DEN" }, "dawn nine night"],
  ["a connection to prefer", { kind: "airport", stance: "prefer", code: "DEN" }, "denver"],
  ["no red-eye", { kind: "red_eye", stance: "avoid" }, "dawn nine denver"],
  ["a red-eye", { kind: "red_eye", stance: "prefer" }, "night"],
  [
    "nothing before nine",
    { kind: "time_to_avoid", of: "departure", from: "00:00", to: "09:00" },
    "nine denver night",
  ],
  ["landing by ten that day", { kind: "arrive_by", time: "10:00", way: "out" }, "dawn"],
  [
    "landing by ten the next day",
    { kind: "arrive_by", time: "10:00", date: "2027-03-11", way: "out" },
    "dawn nine denver night",
  ],
  ["nonstop", NONSTOP, "dawn nine night"],
  ["an hour to connect", { kind: "connection", leastMinutes: 60 }, "dawn nine night"],
  ["a short connection", { kind: "connection", mostMinutes: 60 }, "dawn nine denver night"],
  ["refundable", { kind: "refundable" }, "nine"],
  ["a refundable hotel", { kind: "refundable", part: "hotel" }, "dawn nine denver night"],
  ["no fare that the policy counts as basic", { kind: "no_basic_fare" }, "nine denver night"],
])("flights are narrowed by %s", (_, wish, kept) => {
  expect(listed([wish], FLIGHTS)).toMatchObject({ kept, unmet: [], unchecked: [] });
});

test.each<[string, Wish, string]>([
  ["a limit a night", { kind: "nightly_limit", amount: usd("150") }, "inn"],
  ["a limit in reais", { kind: "nightly_limit", amount: money("1000", "BRL") }, "inn"],
  ["stars", { kind: "stars", least: 4 }, "plaza"],
  ["breakfast", { kind: "amenity", amenity: "breakfast" }, "plaza"],
  ["parking", { kind: "amenity", amenity: "parking" }, "inn"],
  ["a hotel to avoid", { kind: "hotel", stance: "avoid", name: "sealed" }, "inn"],
  ["a preferred hotel", { kind: "hotel", stance: "prefer", name: "sealed" }, "plaza"],
])("rooms are narrowed by %s", (_, wish, kept) => {
  expect(listed([wish], ROOMS)).toMatchObject({ kept, unmet: [], unchecked: [] });
});

test("what is ruled out stays off the list even when nothing is left, and only the wish at fault is named", () => {
  expect(listed([NONSTOP, NOT_UNITED], [FLIGHTS[0]!])).toMatchObject({
    kept: "",
    unmet: [NOT_UNITED],
    byException: false,
  });
});

test("when no one wish is to blame, all that must go are named", () => {
  expect(listed([NONSTOP, NOT_UNITED], [FLIGHTS[2]!]).unmet).toEqual([NONSTOP, NOT_UNITED]);
});

test("an exception is mentioned only if it meets every wish", () => {
  const wishes = [NONSTOP, NOT_UNITED];
  expect(listed(wishes, [FLIGHTS[0]!], [FLIGHTS[1]!]).byException).toBe(true);
  expect(listed(wishes, [FLIGHTS[0]!], [FLIGHTS[2]!]).byException).toBe(false);
});

test("a preference that nothing meets gives way, but never to what is ruled out", () => {
  const emirates: Wish = { kind: "airline", stance: "prefer", code: "EK" };
  expect(listed([emirates, NOT_UNITED], FLIGHTS)).toMatchObject({
    kept: "nine night",
    unmet: [emirates],
  });
});

test("a hotel whose supplier does not say is listed only for want of one that does, and as unchecked", () => {
  const gym: Wish = { kind: "amenity", amenity: "gym" };
  const silent = room("silent", {});
  expect(listed([gym], [silent, ...ROOMS])).toMatchObject({ kept: "plaza", unchecked: [] });
  expect(listed([gym], [silent, ROOMS[0]!])).toMatchObject({ kept: "silent", unchecked: [gym] });
});

const BY_EIGHT: Wish = { kind: "arrive_by", time: "08:00", way: "out" };

function movedToTheNinth(): TestTrip {
  const trip = new TestTrip().wishes({ ...ONE_WAY, further: [BY_EIGHT] });
  return trip.does({ type: "landsTooLate", search: 1, ...earlierDayFor(trip.trip, FLIGHTS)! });
}

function searchedDay(trip: TestTrip): unknown {
  const last = trip.effects.findLast((effect) => effect.type === "work");
  return JSON.stringify(last).match(/"date":"([\d-]+)"/)?.[1];
}

test("when nothing lands in time the day before is searched, and only once", () => {
  const trip = movedToTheNinth();
  expect(searchedDay(trip)).toBe("2027-03-09");
  expect(earlierDayFor(trip.trip, FLIGHTS)).toBeUndefined();
});

test.each<[string, Wishes, string]>([
  ["the deadline is taken back", { takenBack: [{ kind: "arrive_by" }] }, "2027-03-10"],
  ["it becomes a later hour", { further: [{ ...BY_EIGHT, time: "18:00" }] }, "2027-03-10"],
  ["the trip moves by a day", { shift: { days: 1, of: "trip" } }, "2027-03-11"],
  ["it gets an earlier day", { further: [{ ...BY_EIGHT, date: "2027-03-03" }] }, "2027-03-03"],
])("a flight that was moved for a deadline is searched afresh when %s", (_, wishes, date) => {
  expect(searchedDay(movedToTheNinth().wishes(wishes))).toBe(date);
});

test("agreeing to leave the day before does not move the deadline with it", () => {
  const trip = movedToTheNinth().wishes({ date: day("2027-03-09") });
  expect(trip.trip.draft.wishes).toEqual([{ ...BY_EIGHT, date: "2027-03-10" }]);
});

test("no day is searched that has passed", () => {
  const { trip } = new TestTrip().wishes({ ...ONE_WAY, further: [BY_EIGHT] });
  const thatDay = { ...trip, nowMs: Date.parse("2027-03-10T10:00Z") };
  expect(earlierDayFor(thatDay, FLIGHTS)).toBeUndefined();
});

test("what is asked for one trip overrides the profile", () => {
  const fromProfile: Wish[] = [
    { ...NOT_UNITED, lasting: true },
    { kind: "airport", stance: "avoid", code: "ORD", lasting: true },
    { kind: "airport", stance: "prefer", code: "LHR", lasting: true },
    { kind: "red_eye", stance: "avoid", lasting: true },
    { ...NONSTOP, lasting: true },
  ];
  const further: Wish[] = [
    { kind: "airline", stance: "prefer", code: "UA" },
    { kind: "red_eye", stance: "prefer", way: "out" },
  ];
  const wishes = { ...ONE_WAY, origin: place("ORD"), further };
  const { trip } = new TestTrip().does({
    type: "wish",
    wishes,
    fromProfile,
    source: { via: "rules" },
  });
  expect(trip.draft.wishes).toEqual([{ ...NONSTOP, lasting: true }, ...further]);
});

test("a hotel is found again by its words, and what is taken back leaves no words behind", () => {
  const sealed: Record<string, string> = { one: "the Hilton", two: "The hilton" };
  const words = (digest: string): string => sealed[digest] ?? "";
  const standing: Wish[] = [{ kind: "hotel", stance: "avoid", name: "one" }];
  const further: Wish[] = [{ kind: "hotel", stance: "prefer", name: "two" }];
  const takenBack = ["Hilton", "Marriott"].map((about) => ({ kind: "hotel" as const, about }));

  expect(inTermsOf(standing, { further, takenBack }, words)).toEqual({
    further: [{ kind: "hotel", stance: "prefer", name: "one" }],
    takenBack: [{ kind: "hotel", about: "one" }],
  });
});
