import { describe, expect, test } from "vitest";
import { namesLike, regionsNamed, termsOf } from "../../src/travel/places/search.js";
import { allPlaces, placeByCode } from "../../src/travel/places/places.js";
import { whereaboutsOf, type Placing } from "../../src/trip/whereabouts.js";

const OXFORD = "GB-2640729";
const NOTHING = { place: null, slices: [], towns: [], usualOrigin: null };

/** Each journey is like "ORD LHR 03-01", with any connections between, and any landing day after. */
function ticket(tripId: string, ...journeys: string[]): Placing {
  const slices = journeys.map((journey) => {
    const [leaves, lands = leaves] = journey.match(/\d\d-\d\d/g)!;
    const airports = journey.match(/[A-Z]{3}/g)!;
    return {
      flights: [],
      airports,
      departs: `2027-${leaves}T10:00`,
      arrives: `2027-${lands}T18:00`,
    };
  });
  const [startsOn, endsOn] = [slices[0]!.departs.slice(0, 10), slices.at(-1)!.arrives.slice(0, 10)];
  return { ...NOTHING, tripId, startsOn, endsOn, slices };
}

function room(tripId: string, place: string, first: string, last: string): Placing {
  return { ...NOTHING, tripId, place, startsOn: `2027-${first}`, endsOn: `2027-${last}` };
}

function given(orders: Placing[], home: string | null = null) {
  const { stops, noReturn } = whereaboutsOf(orders, home);
  const on = (day: string) => {
    const there = stops.filter(
      ({ from, until }) => from <= `2027-${day}` && until >= `2027-${day}`,
    );
    return [...new Set(there.map(({ code }) => code))].toSorted().join(" ");
  };
  return { on: (...days: string[]) => days.map(on), noReturn: [...noReturn] };
}

describe("where bookings put somebody", () => {
  test("between the way out and back, with connections on both days of an overnight flight", () => {
    const { on, noReturn } = given([ticket("A", "ORD JFK LHR 03-01 03-02", "LHR ORD 05-20")]);
    expect(on("02-28", "03-01", "03-02", "04-25", "05-20", "05-21")).toEqual([
      "",
      "JFK LHR ORD",
      "JFK LHR ORD",
      "LHR",
      "LHR ORD",
      "",
    ]);
    expect(noReturn).toEqual([]);
  });

  test("at each stop of a tour, and at both ends of a gap that no booking covers", () => {
    const { on } = given([ticket("A", "ORD LHR 03-01", "LHR CDG 03-05", "FRA ORD 03-10")]);
    expect(on("03-03", "03-07", "03-11")).toEqual(["LHR", "CDG FRA", ""]);
  });

  test("for thirty days after a one-way flight, or until a later trip leaves from home", () => {
    const out = ticket("A", "ORD LHR 03-01");
    expect(given([out]).on("03-02", "03-31", "04-01")).toEqual(["LHR", "LHR", ""]);
    const then = given([out, ticket("B", "ORD SFO 03-10", "SFO ORD 03-12")], "ORD");
    expect(then.on("03-09", "03-11", "03-13")).toEqual(["LHR", "SFO", ""]);
    expect(then.noReturn).toEqual(["A"]);
  });

  test.each(["ORD", null])("until a way back that was booked apart, with %s as home", (home) => {
    const { on, noReturn } = given(
      [ticket("A", "ORD LHR 03-01"), ticket("B", "LGW MDW 06-01")],
      home,
    );
    expect(on("05-15", "06-02")).toEqual(["LHR", ""]);
    expect(noReturn).toEqual([]);
  });

  test("a side trip takes them elsewhere, and brings them back to the stay", () => {
    const side = ticket("B", "LHR CDG 03-10", "CDG LHR 03-12");
    const open = given([ticket("A", "ORD LHR 03-01"), side]);
    expect(open.on("03-09", "03-11", "04-10", "04-12")).toEqual(["LHR", "CDG", "LHR", ""]);
    expect(open.noReturn).toEqual(["A", "B"]);
    const closed = given([ticket("A", "ORD LHR 03-01", "LHR ORD 03-20"), side]);
    expect(closed.on("03-11", "03-15", "03-21")).toEqual(["CDG", "LHR", ""]);
  });

  test("one way to their own home is not away, by the directory or by their earlier trips", () => {
    const back = ticket("A", "LHR MDW 03-01");
    expect(given([back], "ORD").on("03-01", "03-02")).toEqual(["LHR MDW", ""]);
    expect(given([{ ...back, usualOrigin: "ORD" }]).on("03-02")).toEqual([""]);
    expect(given([{ ...back, usualOrigin: "ORD" }], "LHR").on("03-02")).toEqual(["MDW"]);
  });

  test("a room nearby lengthens a stay with no return, and one far away moves it", () => {
    const out = ticket("A", "ORD LHR 03-01");
    const near = given([out, room("A", OXFORD, "03-01", "03-20")]);
    expect(near.on("04-19", "04-20")).toEqual([`${OXFORD} LHR`, ""]);
    const far = given([out, room("B", "EDI", "03-10", "03-12")]);
    expect(far.on("03-09", "03-11", "03-20")).toEqual(["LHR", "EDI", "EDI"]);
  });

  test("in the town that they flew for, and at both ends of a one-way rental", () => {
    const flights = { ...ticket("A", "ORD LHR 03-01", "LHR ORD 03-05"), towns: [OXFORD] };
    expect(given([flights]).on("03-03")).toEqual([`${OXFORD} LHR`]);
    const car = { ...room("B", "DEN", "03-01", "03-05"), dropOff: "SLC" };
    expect(given([car]).on("03-03", "03-06")).toEqual(["DEN SLC", ""]);
  });

  test("a cancelled way back, or connection, leaves them where they are with no return", () => {
    const flights = ticket("A", "ORD DEN SFO 03-01", "SFO ORD 03-05");
    const stuck = given([{ ...flights, lost: { position: 1, strandedAt: null } }], "ORD");
    expect([stuck.on("03-08"), stuck.noReturn]).toEqual([["SFO"], ["A"]]);
    const midway = given([{ ...flights, lost: { position: 0, strandedAt: "DEN" } }], "ORD");
    expect(midway.on("03-03")).toEqual(["DEN"]);
  });
});

describe("places as people type them", () => {
  const AIRPORTS = ["AMS", "DFW", "EDI", "EWR", "LGW", "LHR", "MUC", "PDX", "PWM", "TBS", "YXU"];
  const found = (search: string) => {
    const regions = termsOf(search).flatMap(regionsNamed);
    return AIRPORTS.filter((code) => regions.some(({ holds }) => holds(placeByCode(code)!))).join(
      " ",
    );
  };

  test.each([
    ["UK", "EDI LGW LHR"],
    ["the U.K.", "EDI LGW LHR"],
    ["England", "EDI LGW LHR"],
    ["USA", "DFW EWR PDX PWM"],
    ["the US", "DFW EWR PDX PWM"],
    ["London, UK", "LGW LHR"],
    ["Croydon, UK", "LGW LHR"],
    ["London, Ontario", "YXU"],
    ["Heathrow", "LHR"],
    ["lgw", "LGW"],
    ["Holland", "AMS"],
    ["Texas", "DFW"],
    ["Texas, USA", "DFW"],
    ["München", "MUC"],
    ["New York, NY", "EWR"],
    ["Portland, OR", "PDX"],
    ["Portland", "PDX PWM"],
    ["Georgia", "TBS"],
    ["Portland, OR and Munich", "MUC PDX"],
    ["London, Amsterdam; Texas", "AMS DFW LGW LHR"],
    ["Germany, Holland, and Maine", "AMS MUC PWM"],
    ["LHR AMS", "AMS LHR"],
    ["Paris, Texas", ""],
    ["Amsterdam, New York", "AMS EWR"],
    ["Holland, US", "AMS DFW EWR PDX PWM"],
    ["Holland US", "AMS DFW EWR PDX PWM"],
    ["Lodnon", ""],
    ["Europe", "AMS EDI LGW LHR MUC TBS"],
    ["the EU", "AMS MUC"],
    ["Asia", "TBS"],
    ["North America", "DFW EWR PDX PWM YXU"],
    ["Benelux and the East Coast", "AMS EWR PWM"],
    ["Western Europe", "AMS EDI LGW LHR MUC TBS"],
    ["the south of Germany", "MUC"],
    ["central London", "LGW LHR"],
    ["who is flying through Heathrow", "LHR"],
  ])("%s", (search, codes) => expect(found(search)).toBe(codes));

  test("every airport outside Antarctica is on a continent, and a region says what it holds", () => {
    const continents = termsOf("Europe, Asia, Africa, the Americas, Oceania").flatMap(regionsNamed);
    const left = allPlaces().filter((place) => !continents.some(({ holds }) => holds(place)));
    expect(left.filter(({ country }) => country !== "AQ")).toEqual([]);
    expect(regionsNamed("the Middle East")[0]?.label).toMatch(/Egypt, Iran.*Israel.*Türkiye/);
  });

  test("a country's everyday name is not taken for a small town's", () => {
    expect(["Palestine", "KSA", "Crete"].map((it) => regionsNamed(it)[0]?.label)).toEqual([
      expect.stringMatching(/^Palestine \(Israel, Palestin/),
      "all of Saudi Arabia",
      "all of Greece",
    ]);
    expect(termsOf("Palestine, Texas")).toEqual(["Palestine, Texas"]);
  });

  test("a misspelt country is offered whole", () => {
    const typed = ["Isreal", "Untied Kingdom", "Eurpoe", "who is in the UK next week"];
    expect(typed.map((it) => namesLike(it)[0])).toEqual([
      "Israel",
      "United Kingdom",
      "Europe",
      "UK",
    ]);
  });

  test("a name with a separator in it stays whole, and two countries stay apart", () => {
    expect(termsOf("Trinidad and Tobago or Mexico, Canada,")).toEqual([
      "Trinidad and Tobago",
      "Mexico",
      "Canada",
    ]);
  });
});
