// A name that works in one reader of places works in all of them.
import { expect, test } from "vitest";
import { readPlace } from "../../src/language/read.js";
import { readAirport } from "../../src/people/import/columns/values.js";
import { keysOfPlace } from "../../src/policy/compile/place-names.js";
import { townNamed } from "../../src/policy/per-diem/towns.js";
import { AIRPORT_ALIASES, CITY_ALIASES, namesOfCity } from "../../src/travel/places/aliases.js";
import { cityOf, countryNamed, resolvePlace } from "../../src/travel/places/resolver.js";
import { allPlaces } from "../../src/travel/places/places.js";

const inChat = (name: string) => readPlace(name, { nowMs: 0, timeZone: "UTC", locale: "en-US" });

test.each([
  ["München", "MUC"],
  ["Muenchen, Deutschland", "MUC"],
  ["Mailand", "MIL"],
  ["Wien", "VIE"],
  ["Lisboa", "LIS"],
  ["København", "CPH"],
  ["Lodz", "LCJ"],
  ["Bombay", "BOM"],
  ["London, UK", "LON"],
  ["London, Ontario", "YXU"],
  ["Heathrow", "LHR"],
  ["London Gatwick Airport", "LGW"],
  ["Portland OR", "PDX"],
  ["Philly", "PHL"],
  ["Chicago (ORD)", "ORD"],
])("%s is %s in chat, a policy, a per-diem look-up and an HR file", (name, code) => {
  expect(inChat(name)).toEqual({ kind: "known", code });
  expect(keysOfPlace(name)[0]).toBe(code);
  expect(townNamed(name, []).code).toBe(code);
  expect(readAirport(name, undefined)).toBe(code);
});

test("whichever large city or alias chat knows, the resolver takes for the same place", () => {
  const cities = allPlaces().filter(({ size }) => size === "large");
  const names = new Set([
    ...cities.map(cityOf).flatMap(namesOfCity),
    ...[...CITY_ALIASES, ...AIRPORT_ALIASES].map(([name]) => name),
  ]);
  const disagreements = [...names].filter((name) => {
    const [read, resolved] = [inChat(name), resolvePlace(name)];
    return (
      read.kind === "known" && !(resolved.kind === "known" && resolved.place.code === read.code)
    );
  });
  expect(names.size).toBeGreaterThan(1_000);
  expect(disagreements).toEqual([]);
});

test("namesakes are never guessed between, and a country settles them", () => {
  expect(resolvePlace("Birmingham").kind).toBe("ambiguous");
  expect(readAirport("San Jose", undefined)).toBeNull();
  expect(readAirport("San Jose", "CR")).toBe("SJO");
});

test("a country goes by its name in many languages, but a part of one is not the whole", () => {
  const names = ["Deutschland", "Alemanha", "U.K.", "Pays-Bas", "England"];
  expect(names.map(countryNamed)).toEqual(["DE", "DE", "GB", "NL", undefined]);
  expect(() => keysOfPlace("Scotland")).toThrow("only a part of a country");
});
