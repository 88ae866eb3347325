import { expect, test } from "vitest";
import type { TripEvent } from "../../src/trip/events.js";
import type { Part } from "../../src/trip/part.js";
import { queryFor, searchKey } from "../../src/trip/request/shopping-list.js";
import { day, fare, HOUR, NOW, ONE_WAY, room, TestTrip, withTwoHotels } from "./given.js";

const [FLIGHT, HOTEL] = [fare("400"), room("H1", "300")];
const FOUND = { expiresAtMs: NOW + HOUR, counts: { inPolicy: 1, approvable: 0, forbidden: 0 } };
const WITH_HOTEL = { ...ONE_WAY, hotel: { wanted: true, nights: 2 } };

function flightsListed(it = new TestTrip().wishes(WITH_HOTEL)): TestTrip {
  return it.does({ type: "listed", search: it.trip.searches, listingId: "list F1", ...FOUND });
}

function paired({ trip }: TestTrip): TripEvent {
  const withFlight = { ...trip, parts: [FLIGHT] };
  const search = { key: searchKey(withFlight, "H1"), query: queryFor(withFlight, "H1") };
  return {
    type: "paired",
    round: trip.round,
    pair: { flight: FLIGHT.entry, hotel: HOTEL.entry },
    hotels: { listingId: "list H1", ...FOUND, ...search },
  };
}

function offeringPair(): TestTrip {
  const it = flightsListed();
  return it.does(paired(it));
}

function pick(part: Part, hotel?: Part): TripEvent {
  return { type: "pick", part, hotel, missingDetails: [], needsAdmission: false };
}

const another = (part: Part): Part => ({ ...part, entry: { ...part.entry, index: 7 } });

test("one pick and one yes buy the flight and the hotel", () => {
  const it = offeringPair().does(pick(FLIGHT, HOTEL));
  expect(it.state).toBe("reviewing.terms");

  it.clicks("confirm").isPriced().allSucceed();

  expect([it.state, it.live, it.trip.searches]).toEqual(["booked", ["F1", "H1"], 2]);
});

test("a hotel is taken at one click only with the flight that it was judged with", () => {
  expect(offeringPair().send(pick(another(FLIGHT), HOTEL))).toBe(false);
  expect(offeringPair().send(pick(FLIGHT, another(HOTEL)))).toBe(false);
  expect(flightsListed().finds("F1").send(pick(FLIGHT, HOTEL))).toBe(false);
});

test("the pair's flight alone leads to the hotels already found, and another flight to a search", () => {
  expect(offeringPair().does(pick(FLIGHT)).trip.list?.listingId).toBe("list H1");
  expect(offeringPair().does(pick(another(FLIGHT))).state).toBe("searching");
});

test("a pair that was found for an earlier wish is not offered", () => {
  const it = flightsListed();
  const late = paired(it);

  it.wishes({ further: [{ kind: "stops", most: 0 }] });

  expect([it.send(late), it.state]).toEqual([false, "pairing"]);
});

test("a new policy withdraws the pair", () => {
  const it = offeringPair();
  const listings = { "list F1": "new F1", "list H1": "new H1" };

  it.does({ type: "rejudged", round: it.trip.round, version: "2", listings, parts: [] });

  expect(it.trip.list).toEqual(expect.not.objectContaining({ pair: expect.anything() }));
  expect(it.trip.list?.listingId).toBe("new F1");
});

test("going back from the hotels shows the flights alone", () => {
  const it = offeringPair().does(pick(FLIGHT)).clicks("back");

  expect([it.state, it.trip.list?.partId, it.trip.list?.pair]).toEqual([
    "choosing",
    "F1",
    undefined,
  ]);
});

test("no pair is looked for without a hotel, or with two", () => {
  expect(flightsListed(new TestTrip().wishes(ONE_WAY)).state).toBe("choosing");
  expect(flightsListed(withTwoHotels()).state).toBe("choosing");
});

test("a trip that has used half of its searches keeps the rest for what is asked", () => {
  const it = offeringPair();
  for (
    let date = 11;
    flightsListed(it.wishes({ date: day(`2027-03-${date}`) })).state === "pairing";
    date++
  )
    it.does(paired(it));

  expect([it.state, it.trip.searches]).toEqual(["choosing", 11]);
});
