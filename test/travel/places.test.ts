import { expect, test } from "vitest";
import { airlineByName, airlineName, allAirlines } from "../../src/travel/airlines.js";
import { isTimeZone } from "../../src/travel/dates.js";
import {
  AIRPORT_SHORT_NAMES,
  METRO_AIRPORTS,
  PORTUGUESE_CITY_NAMES,
} from "../../src/travel/places/names.js";
import {
  allPlaces,
  cityName,
  distanceKm,
  placeByCode,
  placeLabel,
} from "../../src/travel/places/places.js";

test("an airport knows its city, state, time zone and metro", () => {
  expect(placeByCode("ORD")).toMatchObject({
    kind: "airport",
    city: "Chicago",
    region: "IL",
    country: "US",
    timeZone: "America/Chicago",
    airports: ["ORD"],
    size: "large",
    metro: "CHI",
  });
  expect(placeByCode("CNF")).toMatchObject({ city: "Belo Horizonte", region: "MG" });
  expect(placeByCode("CVG")).toMatchObject({ city: "Cincinnati", region: "OH" });
});

test("a city whose code is also an airport's stays distinct from that airport", () => {
  expect(placeByCode("HOU")).toMatchObject({ kind: "airport", airports: ["HOU"], metro: "HOU+" });
  expect(placeByCode("HOU+")).toMatchObject({ kind: "metro", airports: ["IAH", "HOU"] });
});

test("closed airports are left out", () => {
  expect(["TXL", "SXF", "THF"].map(placeByCode)).toEqual([undefined, undefined, undefined]);
});

test("every code in the name tables is an airport", () => {
  const members = [...METRO_AIRPORTS.values()].flatMap((codes) => codes.split(" "));
  const codes = [...members, ...AIRPORT_SHORT_NAMES.keys(), ...PORTUGUESE_CITY_NAMES.keys()];
  expect(codes.filter((code) => placeByCode(code)?.kind !== "airport")).toEqual([]);
});

test("every place has a valid code, a real time zone and a label of its own", () => {
  const places = allPlaces();
  expect(places.length).toBeGreaterThan(3500);
  expect(places.filter(({ code }) => !/^[A-Z]{3}\+?$/.test(code))).toEqual([]);
  expect([...new Set(places.map((place) => place.timeZone))].every(isTimeZone)).toBe(true);
  expect(new Set(places.map(({ code }) => placeLabel(code, "en"))).size).toBe(places.length);
});

test.each([
  ["ORD", "en", "Chicago O'Hare (ORD)"],
  ["BOS", "en", "Boston (BOS)"],
  ["LON", "en", "London, all airports"],
  ["YXU", "en", "London, Ontario (YXU)"],
  ["PWM", "en", "Portland, Maine (PWM)"],
  ["SJO", "en", "San José, Costa Rica (SJO)"],
  ["LON", "pt-BR", "Londres, todos os aeroportos"],
  ["LGW", "pt-BR", "Londres Gatwick (LGW)"],
  ["EWR", "pt-BR", "Newark (EWR)"],
  ["ZZZ", "en", "ZZZ"],
] as const)("%s in %s is labelled %s", (code, language, label) => {
  expect(placeLabel(code, language)).toBe(label);
});

test("only the English London is Londres", () => {
  expect([cityName("LHR", "pt-BR"), cityName("YXU", "pt-BR")]).toEqual(["Londres", "London"]);
});

test("Kennedy is 5,540 km from Heathrow", () => {
  expect(distanceKm(placeByCode("JFK")!, placeByCode("LHR")!)).toBeCloseTo(5540, -1);
});

test("airlines are found by code and by the names that people use", () => {
  expect([airlineName("UA"), airlineName("Z9")]).toEqual(["United Airlines", "Z9"]);
  const names = ["delta airlines", "Jet Blue", "aeromexico", "Gol Linhas Aéreas", "Oceanic"];
  expect(names.map((name) => airlineByName(name)?.code)).toEqual([
    "DL",
    "B6",
    "AM",
    "G3",
    undefined,
  ]);
  expect(allAirlines().filter((airline) => airlineByName(airline.name) !== airline)).toEqual([]);
});
